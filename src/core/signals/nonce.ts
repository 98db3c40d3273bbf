import type { Name } from '../recording/names';
import { isPlausibleId, wordPattern } from '../text/tokens';
import { LONGEST_TOKEN } from './creation';
import { asToken, masked, namedPiece, piecesNamed, type Signal } from './signal';

const NAME = wordPattern(
  'nonce$|idempotency (key|token)$|^jti$',
  '(csrf|xsrf|authenticity|verification) token$|^client (request )?token$',
);
/** A client opens a WebSocket with a random key, and the server answers with a hash of it. */
const HANDSHAKE = /^secwebsocket(?:key|accept)$/;
const MAY_HOLD_ONE = /nonce|oauth_signature|boundary=/i;
/** A shorter value would soon come up again, so it is a counter or an example. */
const SHORTEST = 8;
const IN_POLICY = new RegExp(`'nonce-([\\w+/=-]{${SHORTEST},${LONGEST_TOKEN}})`, 'g');
/** Libraries make a callback's name unique with the time or a random number, of nine digits or more. */
const NEW_CALLBACK = /^\w*\d{9}\w*$/;
/** In a cipher's test vector or on a ledger, a nonce is data. */
const BESIDE_LASTING_NONCE = ['key', 'ciphertext', 'plaintext', 'aad', 'gas', 'gaslimit', 'balance', 'difficulty'];
const IN_TEXT = 'it holds a value that is used once';

/** A value that is made to be used once: a nonce, an idempotency key, a CSRF token or a multipart boundary. */
export const nonce: Signal = {
  kind: 'nonce',
  summary: 'used once',
  names: ({ words, plain }) => NAME.test(words) || plain === 'callback' || HANDSHAKE.test(plain),
  provesRecording: true,
  isPassedOn: true,
  isData: ({ name, text, owner }) =>
    name.plain === 'nonce' && (text.startsWith('0x') || owner?.member(...BESIDE_LASTING_NONCE) !== undefined),
  detect({ name, text }, recording) {
    if (name.plain === 'callback')
      return NEW_CALLBACK.test(text) ? masked('it is a JSONP callback, which is named anew') : undefined;
    if (HANDSHAKE.test(name.plain))
      return /^[A-Za-z\d+/]{22,27}=+$/.test(text) ? masked('it is made anew for each WebSocket') : undefined;
    if (name.plain === 'jti' && !recording.isRecorded) return undefined;
    if (text.length < SHORTEST || !isPlausibleId(text)) return undefined;
    const isToken = /(?:csrf|xsrf|authenticity|verification)token$/.test(name.plain) && !/\s/.test(text);
    return (isToken ? asToken : masked)('its name and value are those of a nonce');
  },
  detectPieces({ text }, recording) {
    if (!MAY_HOLD_ONE.test(text) || !recording.isRecorded) return [];
    const inPolicy = [...text.matchAll(IN_POLICY)].map(({ index, 0: whole, 1: value }) =>
      namedPiece(IN_TEXT, "(?<='nonce-)[^']+", index + whole.length - value.length, index + whole.length),
    );
    return [...piecesNamed(text, isUsedOnce, IN_TEXT), ...inPolicy];
  },
};

function isUsedOnce({ words, plain }: Name): boolean {
  return NAME.test(words) || plain === 'oauthsignature' || plain === 'boundary';
}
