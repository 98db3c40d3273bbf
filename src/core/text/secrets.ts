import { keysIn, PRIVATE_KEY } from './key-forms';
import { forEachNamedValue } from './named-values';
import { COOKIE_ATTRIBUTE, secrecyOf } from './secret-names';

/** Shorter text, such as `pw=ab`, has no room for a name and a real secret, and is spared the search. */
const SHORTEST_HOLDER = 6;
/** From this length a secret can spare its first units, which tell it from another, and a doubtful value may be a key. */
const LONG_SECRET = 16;
const SHOWN_UNITS = 4;
/** A word with a number in it switches between letters and digits twice at most. */
const FEWEST_SWITCHES = 3;

// The upper bounds in these patterns keep a search linear in a long text.
const STAND_IN =
  /^(?:<[^<>]*>|<<[^<>]*>>|\[[A-Z_ ]+\]|\*+|REDACTED(?:_[A-Z\d_]{1,60})?|FILTERED|CLEARED|true|false|null)?$/;
const SCHEME = /^(?:Bearer|Basic|Digest|Token|OAuth|Negotiate|NTLM|ApiKey|AWS4-HMAC-SHA256|AWS|SharedKey) +/i;

const AFTER_SCHEME = /\b(Bearer(?: +|%20|\+)|Basic +|token +)([\w.~+/=-]{8,})/g;
const USER_INFO =
  /(:\/\/[^\s/:@"]{0,100}:|:\/\/(?=[\w-]{16,}:?@)|(?<= )(?:-u|--user) [^\s:]{1,100}:)([^\s/"]{1,500}(?=@)|(?<=(?:-u|--user) \S{1,101})\S+)/g;
const IN_ADDRESS =
  /(hooks\.slack\.com\/services\/\w+\/\w+\/|\/webhooks?\/\d+\/|\/bot\d+:|\/(?:[a-z]*[_-]?(?:token|secret|key|password)s?|reset|invite|verify|confirm)\/(?=[\w-]{0,60}\d))([\w-]{16,})/gi;

/** A string with its secrets shortened: all of it if its name says so, or else those that it holds. */
export function shortenString(name: string, text: string): string {
  const whole = shortenNamed(name, text);
  if (whole !== undefined || text.length < SHORTEST_HOLDER) return whole ?? text;
  const shortened = shortenPairs(text.replace(PRIVATE_KEY, '$1…$3'))
    .replace(AFTER_SCHEME, (all, scheme: string, token: string) =>
      /^.[a-z-]*\.?$/.test(token) ? all : scheme + stub(token),
    )
    .replace(USER_INFO, '$1…')
    .replace(IN_ADDRESS, (_, address: string, token: string) => address + stub(token));
  return shortenKeys(shortened);
}

/** Whether a text holds a secret that needs no name beside it to be known for one. */
export function holdsSecret(text: string): boolean {
  return shortenString('', text) !== text;
}

/** Enough to tell two long secrets apart, and nothing of a short one. */
export function stub(secret: string): string {
  if (STAND_IN.test(secret) || secret.endsWith('…')) return secret;
  return `${secret.length < LONG_SECRET ? '' : secret.slice(0, SHOWN_UNITS)}…`;
}

function shortenKeys(text: string): string {
  let shortened = '';
  let done = 0;
  // Words may start as a key does, but have no digit and no capital.
  for (const { start, end } of keysIn(text).filter(({ tail }) => /[\dA-Z]/.test(tail))) {
    shortened += text.slice(done, start) + stub(text.slice(start, end));
    done = end;
  }
  return shortened + text.slice(done);
}

function shortenNamed(name: string, text: string): string | undefined {
  const secrecy = STAND_IN.test(text) ? undefined : secrecyOf(name);
  if (secrecy === undefined) return undefined;
  if (secrecy === 'password') return '…';
  if (secrecy === 'cookie') return /=[^=]/.test(text) ? shortenCookies(text) : stub(text);
  if (secrecy === 'doubtful') return looksLikeKey(text) ? stub(text) : undefined;
  const scheme = SCHEME.exec(text)?.[0] ?? '';
  return scheme + stub(text.slice(scheme.length));
}

function shortenCookies(text: string): string {
  return text.replace(/(?<=^|[;,\s])([^=;,\s]+)=((?:[^;,]|,(?! ?[\w.-]+=))*)/g, (all, name: string, value: string) =>
    COOKIE_ATTRIBUTE.test(name) ? all : `${name}=${stub(value)}`,
  );
}

function shortenPairs(text: string): string {
  let shortened = '';
  let done = 0;
  forEachNamedValue(text, (name, value, start) => {
    const short = shortenNamed(name, value);
    if (short === undefined) return false;
    shortened += text.slice(done, start) + short;
    done = start + value.length;
    return true;
  });
  return shortened + text.slice(done);
}

function looksLikeKey(text: string): boolean {
  if (text.length < LONG_SECRET || !/^[\w+/=%.~-]+$/.test(text)) return false;
  return (text.match(/\d[A-Za-z]|[A-Za-z]\d/g)?.length ?? 0) >= FEWEST_SWITCHES;
}
