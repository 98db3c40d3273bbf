import { JWT_KIND, PRIVATE_KEY } from '../text/key-forms';
import { forEachNamedValue } from '../text/named-values';
import { isRandom, isRealJwt, isRealKey, isRealPassword, realKeysIn } from '../text/real-secrets';
import { isScrubbed, percentDecoded } from '../text/tokens';
import { deniesCredential, promiseOf, type Site } from './names';

/** A credential, with its place in a text. */
export interface Credential {
  /** Such as `GitHub token` or `password`. */
  readonly kind: string;
  /** The name that gave it away, where its form did not. */
  readonly name?: string | undefined;
  readonly start: number;
  readonly end: number;
  /** Whether it is a key that stays good until someone revokes it: one of a vendor's form, or a private key. */
  readonly isLasting: boolean;
  /** The password or key inside Basic credentials. */
  readonly inner?: string;
}

/** Under a name such as `token`, a shorter value is as often an id. */
const SHORTEST_TOKEN = 20;
/** The smallest private key, Ed25519's, takes one line of 64 characters. Examples are cut shorter. */
const SHORTEST_PRIVATE_KEY = 60;

const SCHEME = /^([A-Za-z][\w-]*) +(\S+)$/;
/** These sign one request with a key that they do not show. */
const SIGNING_SCHEME = /^(?:AWS|SharedKey|HMAC|Signature|Digest|Hawk|NTLM|Negotiate)/i;
const AFTER_SCHEME = /\b(?:Bearer|Basic) +[\w.~+/=-]{16,}/g;
const URL_PASSWORD = /(?<=[a-z]:\/\/[^\s/:@"]{0,100}:)[^\s/"@]{1,500}(?=@[\w[])/g;
const COOKIE = /(?<=^|[;,\s])([^=;,\s]+)="?([^;,\s"]+)/g;
/** Most texts have no such word before a sign, and are spared the search for named values. */
const MAY_NAME = /(?:token|secret|key|pass|pwd|auth|cookie|credential|assertion|jwt|appid)[^]{0,40}?(?:[=:>\n]|%3)/i;

/** The credentials in a value, by its name, by their forms, and by the names that its text gives them. */
export function credentialsIn(text: string, name: string, site: Site): Credential[] {
  const byForm = formsIn(text, name, site);
  const found = [...namedIn(text, 0, name, site), ...byForm];
  if (text.includes('://'))
    for (const { index, 0: password } of text.matchAll(URL_PASSWORD))
      if (isRealPassword(percentDecoded(password))) found.push(stretch('password in a URL', index, password));
  if (/B(?:earer|asic) /.test(text))
    for (const { index, 0: header } of text.matchAll(AFTER_SCHEME))
      found.push(...namedIn(header, index, 'authorization', 'other'));
  if (MAY_NAME.test(text)) {
    const query = text.indexOf('?');
    forEachNamedValue(text, (inner, value, start) => {
      // An ARN names a secret so, and shows nothing of it.
      if (text.endsWith(`:${inner}:`, start)) return false;
      const isInQuery = query >= 0 && /[?&;]$/.test(text.slice(query, Math.max(0, start - inner.length - 1)));
      const named = namedIn(value.trimEnd(), start, inner, !isInQuery ? 'other' : site === 'query' ? site : 'link');
      found.push(...named);
      return named.length > 0;
    });
  }
  return found.length > 1 ? merged(found) : found;
}

/** The credentials that need no name. */
export function formsIn(text: string, name = '', site: Site = 'other'): Credential[] {
  const keys = realKeysIn(text)
    .filter(({ kind, start }) => kind !== JWT_KIND || !isOtherJwt(text, start, name, site))
    .map(({ kind, start, end }): Credential => ({ kind, start, end, isLasting: kind !== JWT_KIND }));
  if (!text.includes('PRIVATE KEY')) return keys;
  for (const { index, 0: whole, 2: content } of text.matchAll(PRIVATE_KEY)) {
    const lines = content.match(/[A-Za-z\d+/]{16,}=*/g) ?? [];
    const material = lines.join('');
    if (material.length < SHORTEST_PRIVATE_KEY || !lines.some(isRandom) || /\.{3}|…/.test(content)) continue;
    // One that is cut off ends with its last line.
    const last = lines[lines.length - 1];
    const length = whole.endsWith('-----') ? whole.length : whole.lastIndexOf(last) + last.length;
    keys.push({ kind: 'private key', start: index, end: index + length, isLasting: true });
  }
  return keys;
}

/** Cursors, signed payloads and the signatures of links have that form too. */
function isOtherJwt(text: string, start: number, name: string, site: Site): boolean {
  const [, mark, inner] = /([?&;]?)([\w.-]+)["']?[=:] ?["']?$/.exec(text.slice(Math.max(0, start - 60), start)) ?? [];
  const [own, where] = inner ? [inner, mark && site !== 'query' ? 'link' : 'other'] : [name, site];
  return deniesCredential(own) || (where === 'link' && promiseOf(own, where) === undefined);
}

/** The credentials that a name gives away in its value, which starts at `at` in its text. */
function namedIn(value: string, at: number, name: string, site: Site): Credential[] {
  const promised = promiseOf(name, site);
  if (promised === undefined) return [];
  if (promised === 'cookies')
    return [...value.matchAll(COOKIE)].flatMap(({ index, 0: whole, 1: cookie, 2: content }) =>
      namedIn(content, at + index + whole.length - content.length, cookie, 'cookie'),
    );
  if (promised === 'password') return isRealPassword(value) ? [{ ...stretch('password', at, value), name }] : [];
  const [, scheme = '', token = value] = SCHEME.exec(value) ?? [];
  const start = at + value.length - token.length;
  if (/^basic$/i.test(scheme)) {
    const inner = secretOfBasic(token);
    return inner === undefined ? [] : [{ ...stretch('password for Basic authentication', start, token), name, inner }];
  }
  // Parameters after a scheme are searched by their own names.
  if (SIGNING_SCHEME.test(scheme) || /=["']|^[a-z_]+=\w/i.test(token)) return [];
  const isLongEnough = promised === 'key' || scheme !== '' || token.length >= SHORTEST_TOKEN;
  const isReal = /^eyJ[\w-]+\./.test(token)
    ? isRealJwt(token)
    : isRealKey(site === 'cookie' ? percentDecoded(token) : token);
  if (!isLongEnough || !isReal) return [];
  const kind =
    site === 'cookie' ? 'session cookie' : /secret/i.test(name) ? 'secret' : /key/i.test(name) ? 'key' : 'token';
  return [{ ...stretch(kind, start, token), name }];
}

/** Many APIs take a key in the user's place. */
function secretOfBasic(token: string): string | undefined {
  const text = Buffer.from(token, 'base64').toString();
  const [, user = text, password = ''] = /^([^:]*):(.*)$/.exec(text) ?? [];
  if (text.includes('\ufffd')) return isRealKey(token) ? token : undefined;
  if (isRealPassword(password)) return password;
  return isRealKey(user) && !isScrubbed(password) ? user : undefined;
}

function stretch(kind: string, start: number, { length }: string): Credential {
  return { kind, start, end: start + length, isLasting: false };
}

/** Stretches that overlap are one credential, and a vendor's form says best what that is. */
function merged(found: readonly Credential[]): Credential[] {
  const all: Credential[] = [];
  for (const next of found.toSorted((a, b) => a.start - b.start)) {
    const last = all.at(-1);
    if (!last || next.start >= last.end) all.push(next);
    else {
      const known = next.isLasting && !last.isLasting ? next : last;
      all[all.length - 1] = { ...known, start: last.start, end: Math.max(last.end, next.end) };
    }
  }
  return all;
}
