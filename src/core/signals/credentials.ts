import { Ms, readTime } from '../text/times';
import { isPlausibleId, looksRandom } from '../text/tokens';
import type { Field } from './evidence/field';
import type { Recording } from './evidence/recording';
import { byName, type Finding } from './finding';

const JWT = /\beyJ[\w-]{8,}\.(eyJ[\w-]*)/;
const LONGEST_JWT = 8000;
const LONGEST_LIFE = 100 * Ms.Day;
const SIGNED_REQUEST = /^(?:AWS4-|AWS |SharedKey|OAuth .*nonce|Digest .*nonce|HMAC|Signature )/i;
const FOR_ONE_SITTING = /^(?:sessionid|scrollid|nexttoken|synctoken)$/;
const BESIDE_ISSUED = ['expiresin', 'expiresat', 'expireson', 'expiration', 'expires', 'issuedat', 'tokentype'];
/** In a cipher's test vector or on a ledger, a nonce is data. */
const BESIDE_LASTING_NONCE = ['key', 'ciphertext', 'plaintext', 'aad', 'gas', 'gaslimit', 'balance', 'difficulty'];

/** A value that is made to be used once. */
export function nonce({ text, owner, name }: Field): Finding | undefined {
  if (text.length < 8 || !isPlausibleId(text)) return undefined;
  if (name.plain === 'nonce' && (text.startsWith('0x') || owner?.member(...BESIDE_LASTING_NONCE))) return undefined;
  return byName('nonce', 'its name and value are those of a nonce');
}

/** A token that is issued or signed anew. A lasting API key is not one. */
export function credential(field: Field, recording: Recording): Finding | undefined {
  const { text, name } = field;
  if (!looksRandom(text)) return undefined;
  const claims = JWT.exec(text.slice(0, LONGEST_JWT))?.[1];
  if (claims !== undefined) {
    return isLasting(claims, recording) ? undefined : byName('token', 'it is a JSON Web Token, which is issued anew');
  }
  if (SIGNED_REQUEST.test(text.slice(0, 400)) || name.plain.includes('signature')) {
    return byName('token', 'it signs this one request');
  }
  if (FOR_ONE_SITTING.test(name.plain)) {
    return recording.isResponse ? byName('token', 'the server hands it out for one session or listing') : undefined;
  }
  if (!field.owner?.member(...BESIDE_ISSUED)) return undefined;
  return byName('token', 'it is a credential that was issued for a limited time');
}

/** Some services give out a JSON Web Token as an API key: it has no expiry, a far one, or was issued long before. */
function isLasting(encodedClaims: string, { clock, hasHttpClock }: Recording): boolean {
  const claims = Buffer.from(encodedClaims, 'base64url').toString('latin1');
  const [issued, expires] = [/"iat": ?(\d+)/, /"exp": ?(\d+)/].map((claim) => readTime(claim.exec(claims)?.[1] ?? ''));
  if (issued === undefined) return false;
  if (hasHttpClock) return (clock.offsetOf(issued)?.length ?? 0) < -Ms.Day;
  return expires === undefined || expires - issued > LONGEST_LIFE;
}
