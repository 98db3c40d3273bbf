import { isUuid } from './id-forms';
import { JWT_KIND, type Key, keysIn } from './key-forms';
import { readTime } from './times';
import { isAddress, isScrubbed, looksRandom } from './tokens';
import { isWords } from './words';

/** 96 random bits in base64. Hardly an API issues less, and ids and codes are often shorter. */
const SHORTEST_KEY = 16;
/** What sites ask of a password. A shorter one is a test's own. */
export const SHORTEST_SECRET = 8;
/** With nothing but letters, a shorter password cannot be told from a name. */
const SHORTEST_IN_LETTERS = 12;
/** Sixteen random hex digits have fewer different ones about once in ten thousand. */
const FEWEST_DISTINCT = 6;
/** A run this long may spell `fake` by chance, so words in it say nothing. */
const LONG_RUN = /[A-Za-z\d]{40,}/g;

const STAND_IN = /^(?:\$\w+|%\w|[$#%]?[<{[(].*[>}\])]s?|%\w+%|__\w+__)$|\*{3}|…|\.{3}|•/;
/** What people type: `123456`, `a1b2c3d4`, or one character eight times. */
const TYPED = /012345|123456|234567|abcdef(?:g|\d{3})|a1b2c3|1a2b3c|abc123|qwerty|asdfg|deadbeef|(\w)\1{7}/i;
const REPEATED = /^(?:[A-Za-z]+[_-])*(.{1,12})\1{2,}$/;
const TEST_PASSWORD =
  /p[a@4][s$5]{2}(?:w[o0]?r?d|\b|\d|phrase)|s[e3]cr[e3]t|change_?me|hunter2|letmein|test|admin|sample|wrong|invalid|your|foo|1234/i;
const PASSWORD_HASH =
  /^(?:\$(?:\d\w?|argon2\w*|scrypt|pbkdf2[\w-]*|apr1|[PHy])\$|(?:pbkdf2|bcrypt|scrypt|argon2|md5|sha\d*)[\w-]*[$:]|\{[A-Z\d-]+\})/;
/** Keys that vendors mean for browsers, ids that they call tokens, and the secrets that only finish one payment. */
const PUBLISHABLE =
  /^(?:pk[_.-]|pub(?:lic|key)?[_-]|phc_|sb_publishable_|\w{0,2}tok_|(?:ctoken|iauth|pm|card)_|[a-z]{2,6}_\w+_secret_|ssh-|6L[\w-]{38}$)/;
const NO_CREDENTIAL = /^(?:arn:|urn:|projects\/|.*4_request$|[\w.+-]+@[\w-]+\.[a-z.]+$)/;

/** Whether a text is random enough to be a key, and is neither a placeholder nor meant to be public. */
export function isRealKey(text: string): boolean {
  if (text.length < SHORTEST_KEY || /\s/.test(text) || isAddress(text) !== isSlashedBase64(text)) return false;
  return !PUBLISHABLE.test(text) && !NO_CREDENTIAL.test(text) && readTime(text) === undefined && isRandom(text);
}

/** Whether a text could be somebody's password, and is not what a test, a form or a server writes in the place of one. */
export function isRealPassword(text: string): boolean {
  if (text.length < SHORTEST_SECRET || /\s/.test(text) || PASSWORD_HASH.test(text)) return false;
  if (isRealKey(text)) return true;
  if (isStandIn(text) || TEST_PASSWORD.test(text) || isAddress(text) || NO_CREDENTIAL.test(text)) return false;
  if (!/[A-Za-z]/.test(text) || readTime(text) !== undefined || new Set(text).size < FEWEST_DISTINCT) return false;
  // Code and prose put calls, paths and other words after that name.
  if (/^[ -~]+$/.test(text) && isWords(text.replace(/(?<=[a-z]{4})\(.*/, ''))) return false;
  if (/[^\p{L}\p{M}_.:-]/u.test(text.replace(/\D+[_.-]\d\d?$/, 'x'))) return true;
  return text.length >= SHORTEST_IN_LETTERS && !isWords(text, true);
}

/** Whether a machine made a text up, and nobody typed it in the place of a key. */
export function isRandom(text: string): boolean {
  if (isStandIn(text) || new Set(text.slice(-SHORTEST_KEY * 4)).size < FEWEST_DISTINCT) return false;
  const runs = text.match(/[A-Za-z\d]+/g) ?? [];
  const randomLength = runs.filter(isRandomRun).join('').length;
  const isMostlyRandom = 2 * randomLength >= Math.min(runs.join('').length, 2 * SHORTEST_KEY);
  return (isMostlyRandom || isUuid(text.slice(-36))) && !spellsStandIn(text);
}

/** The keys in a text that are neither examples nor chance, with no name to tell by. */
export function realKeysIn(text: string): Key[] {
  return keysIn(text).filter((key) => {
    if (isInsideBase64(text, key.start)) return false;
    if (key.kind === JWT_KIND) return isRealJwt(text.slice(key.start, key.end)) && !text.endsWith('pk.', key.start);
    // In a signature, an AWS key's id only says who signed.
    if (key.kind.startsWith('AWS')) return !isStandIn(key.tail) && !isWords(key.tail) && !isSigner(text, key);
    return isRandom(key.tail) && !isStandIn(text.slice(key.start, key.end + '...'.length));
  });
}

/** Whether a value, after any scheme, is a key that a vendor issued to last. */
export function isLastingKey(text: string): boolean {
  return realKeysIn(text).some(
    ({ kind, start, end }) => kind !== JWT_KIND && end === text.length && /^(?:\w+ )?$/.test(text.slice(0, start)),
  );
}

function isStandIn(text: string): boolean {
  if (STAND_IN.test(text) || TYPED.test(text) || REPEATED.test(text)) return true;
  // One such sign may be part of a password.
  return isScrubbed(text.replace(LONG_RUN, '').replace(/[<>{}*]/g, ''));
}

function isRandomRun(run: string): boolean {
  if (/^\d+$/.test(run)) return false;
  // A word may have one number in it, as `oauth2client` has.
  const words = run.replace(/\d+/, ' ');
  return !isWords(words, true) || (/^[\da-f]+$/i.test(run) && /\d/.test(run));
}

/** Base64 starts with a slash once in 64 times, and then has capitals, which few paths have. */
function isSlashedBase64(text: string): boolean {
  return (
    /^\/[A-Za-z\d+/]+=*$/.test(text) && /[A-Z]/.test(text) && !text.split('/').some((step) => /^[a-z]{4,}$/.test(step))
  );
}

/** People also write a placeholder in base64, where a key has to be that. */
function spellsStandIn(text: string): boolean {
  const inside = /^[A-Za-z\d+/]+=*$/.test(text) ? Buffer.from(text, 'base64').toString('latin1') : '';
  return /^[ -~]+$/.test(inside) && !inside.match(/[A-Za-z\d]{8,}/g)?.some(isRandomRun);
}

/** A short prefix turns up by chance in a long stretch of base64. */
function isInsideBase64(text: string, start: number): boolean {
  const before = /[\w+/-]{24}$/.exec(text.slice(Math.max(0, start - 24), start))?.[0] ?? '';
  return (
    /[A-Z].*[A-Z]/.test(before) &&
    /[a-z]/.test(before) &&
    looksRandom(before) &&
    !/^[\dA-Z/]+\/$/.test(before.slice(-10))
  );
}

function isSigner(text: string, { start, end }: Key): boolean {
  return /^(?:\/|%2F)\d{8}|^:[\w+/]{27}=/.test(text.slice(end, end + 30)) || text.endsWith('AccessKeyId=', start);
}

/** One with no signature opens nothing. Supabase's for the role `anon` is public, and examples have a typed subject. */
export function isRealJwt(token: string): boolean {
  const parts = token.split('.');
  const claims = Buffer.from(parts[1], 'base64url').toString();
  return isRealKey(parts.at(-1) ?? '') && !/"role": ?"anon"|"sub": ?"1234567890"/.test(claims);
}
