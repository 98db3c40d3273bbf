import { memberOf, scalarText, type Value } from '../json/value';
import { commonDistance, wholeDistance } from '../recording/distances';
import type { Field } from '../recording/field';
import { named } from '../recording/names';
import { predates } from '../recording/offsets';
import type { Recording } from '../recording/recording';
import { isInQuery, timeOf } from '../recording/surroundings';
import { findSignedUrls } from '../rules/signed-urls';
import { afterLead } from '../text/patterns';
import { Ms, readTime } from '../text/times';
import { looksRandom, wordPattern } from '../text/tokens';
import { asToken, masked, namedPiece, type Sign, type Signal } from './signal';

/** A session lasts up to three months. A token that is good for longer is somebody's API key. */
const LONGEST_LIFE = 100 * Ms.Day;
/** A scheme shows in the first few parameters, and `SIGNED_REQUEST` need not search a long token for it. */
const SCHEME_WITHIN = 400;
const SIGNED_REQUEST = /^(?:AWS4-|AWS |SharedKey|OAuth .*nonce|Digest .*nonce|HMAC|Signature )/i;
const FOR_ONE_SITTING = /^(?:sessionid|scrollid|nexttoken|synctoken)$/;
const BESIDE_ISSUED = ['expiresin', 'expiresat', 'expireson', 'expiration', 'expires', 'issuedat', 'tokentype'];
const URL_SIGNATURES = ['signature', 'sig', 'sign', 'hmac', 'token'];
const URL_EXPIRIES = ['expires', 'expiresat', 'expiry', 'expire', 'exp', 'timestamp'];
const QUERY = /\?[^\s"'<>?]+/g;
const SIGNATURE_TEXT = String.raw`[\w%~+/=-]+`;
const SIGNATURE = new RegExp(`[?&;](${URL_SIGNATURES.join('|')})=(${SIGNATURE_TEXT})`, 'i');
const EXPIRY = /[?&;](expires|expires_at|expiry|expire|exp|timestamp)=(1\d{9}(?:\d{3})?)\b/i;
const EXPIRING_URL = 'it is part of a URL with a signature that expires';

const isTokenName = named(
  wordPattern(
    '^(access|refresh|id|session|security|auth|oauth|bearer|next) token$',
    '^(jwt|jwt token|token|secret access key|oauth signature|session id|scroll id)$',
  ),
  wordPattern('authorization$|jwt|(security|session|auth|access|subject|sync) token$|signature( \\d+)?$'),
);

/** A token that is issued or signed anew. A lasting API key is not one, and nor is what a token permits. */
export const token: Signal = {
  kind: 'token',
  summary: 'short-lived token or signature',
  names: (name) => isTokenName(name) || [...URL_SIGNATURES, ...URL_EXPIRIES, 'iat', 'nbf'].includes(name.plain),
  provesRecording: true,
  isPassedOn: true,
  detect(field, recording) {
    const jwt = [field.parent, field.parent?.parent].find((holder) => holder?.value.format === 'jwt');
    if (jwt) return inJwt(field, jwt.value, recording);
    const sign = isInQuery(field) ? inQuery(field, recording) : undefined;
    return sign ?? (isTokenName(field.name) ? whole(field, recording) : undefined);
  },
  detectPieces({ text }, recording) {
    if (!SIGNATURE.test(text) || findSignedUrls(text, recording.schemes).length > 0) return [];
    return [...text.matchAll(QUERY)].flatMap(({ index, 0: query }) => {
      const [signature, expiry] = [SIGNATURE.exec(query), EXPIRY.exec(query)];
      if (!signature || !expiry || !looksRandom(signature[2])) return [];
      return [signature, expiry].map((found) => {
        const end = index + found.index + found[0].length;
        const regex = afterLead(`${found[1]}=`) + (found === expiry ? '\\d+\\b' : SIGNATURE_TEXT);
        return namedPiece('it holds a URL with a signature that expires', regex, end - found[2].length, end);
      });
    });
  },
};

function whole({ text, name, owner }: Field, recording: Recording): Sign | undefined {
  if (!looksRandom(text)) return undefined;
  if (SIGNED_REQUEST.test(text.slice(0, SCHEME_WITHIN)) || name.plain.includes('signature'))
    return masked('it signs this one request');
  if (FOR_ONE_SITTING.test(name.plain))
    return recording.isResponse ? asToken('the server hands it out for one session or listing') : undefined;
  return owner?.member(...BESIDE_ISSUED) ? asToken('it is a credential that was issued for a limited time') : undefined;
}

/** Whether a parameter is in a query that has a signature beside an expiry, though it is of no known scheme. */
export function isSignedQuery({ owner }: Field): boolean {
  const [signature, expiry] = [URL_SIGNATURES, URL_EXPIRIES].map((names) => scalarText(owner?.member(...names)));
  return looksRandom(signature) && readTime(expiry) !== undefined;
}

/** The other parameters of such a query may be content. */
function inQuery(field: Field, recording: Recording): Sign | undefined {
  const { name } = field;
  if (!isSignedQuery(field)) return undefined;
  if (URL_EXPIRIES.includes(name.plain)) {
    const offset = recording.offsetOf(timeOf(field));
    return { reason: EXPIRING_URL, effect: (offset && wholeDistance(offset, recording)) ?? { kind: 'times' } };
  }
  return URL_SIGNATURES.includes(name.plain) ? masked(EXPIRING_URL) : undefined;
}

function inJwt({ step, text, parent }: Field, jwt: Value, recording: Recording): Sign | undefined {
  if (isLasting(memberOf(jwt, 'claims'), recording)) return undefined;
  const reason = 'it is part of a JSON Web Token, which is issued anew';
  if (step === 'signature') return masked(reason);
  const time = readTime(text);
  if (time === undefined) return undefined;
  const clock = parent?.at('iat');
  const issued = readTime(clock?.text ?? '');
  if (step === 'iat') return { reason, effect: { kind: 'clock' } };
  // With no time of issue, the recording's own clock has the say.
  if (issued === undefined) return recording.hasClock ? undefined : { reason, effect: { kind: 'times' } };
  const sinceIssue = { offsetOf: (moment: number) => ({ length: moment - issued }) };
  const offset = { time, length: time - issued, source: '' };
  return { reason, effect: wholeDistance(offset, sinceIssue) ?? commonDistance(offset, offset), clock };
}

/** Some services give out a JSON Web Token as an API key: it has no expiry, a far one, or was issued long before. */
function isLasting(claims: Value | undefined, recording: Recording): boolean {
  const [issued, expires] = ['iat', 'exp'].map((claim) => readTime(scalarText(memberOf(claims, claim))));
  if (issued === undefined) return expires === undefined || predates(recording.offsetOf(expires));
  if (recording.hasHttpClock) return predates(recording.offsetOf(issued));
  return expires === undefined || expires - issued > LONGEST_LIFE;
}
