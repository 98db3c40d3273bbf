import type { Path } from '../json/value';
import { wordsOf } from './words';

const PASSWORD_NAME =
  /(?:password|passwd|passphrase|passcode|\bpwd|\bpass|\bpin|\bcv[cv]|\botp)(?: confirmation| hash)?$/;
const SECRET_WORDS = [
  'token|secret|signature|credential|authorization|authentication',
  '\\b(?:sig|hmac|jwt|auth|bearer|csrf|xsrf|sid|assertion)',
  '(?:api|access|secret|private|signing|encryption|license|subscription) ?key(?: id)?',
  '(?:account|auth|client|master|app|functions) ?key',
  'sess(?:ion)? ?(?:id|key)|secret (?:string|value|binary)|connection string|code verifier',
];
const SECRET_NAME = new RegExp(`(?:${SECRET_WORDS.join('|')})(?: \\d+| v\\d)?$`);
/** These names are as often harmless, so the value has to look the part. */
const DOUBTFUL_NAME = /(?:\bkeys?|tokens|secrets|credentials|signatures|passwords|\bsession|\bcode|\b(?:oh|hm|s|t))$/;
const VAULT_NAME = /^(?:secrets?|credentials|passwords|api_?keys)$/i;
const COOKIE_NAME = /cookies?2?$/;
const COOKIE_ATTRIBUTE = /^(?:path|domain|expires|max-age|samesite|priority|version)$/i;
const SCRUBBED = /^(?:<[^<>]*>|<<[^<>]*>>|\[[A-Z_ ]+\]|\*+|REDACTED|FILTERED|CLEARED|true|false|null)?$/;
const SCHEME = /^(?:Bearer|Basic|Digest|Token|OAuth|Negotiate|NTLM|ApiKey|AWS4-HMAC-SHA256|AWS|SharedKey) +/i;

const PRIVATE_KEY = /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----)[^]*?(?=-----END|$)/g;
const AFTER_SCHEME = /\b(Bearer +|Basic +|token +)([\w.~+/=-]{8,})/g;
const USER_INFO = /(:\/\/[^\s/:@"]{0,100}:)([^\s/@"]{1,500})(?=@)/g;
const WEBHOOK =
  /(hooks\.slack\.com\/services\/\w+\/\w+\/|discord(?:app)?\.com\/api\/webhooks\/\d+\/|\/bot\d+:)([\w-]{16,})/g;
const KEY_PREFIXES = [
  'gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-|[sr]k_(?:live|test)_|whsec_|sk-',
  'npm_|pypi-|hf_|gsk_|shp(?:at|ss|ca)_|dop_v1_|ya29\\.|AIza|SG\\.',
];
const KEY_SHAPES = [
  String.raw`eyJ[\w-]{8,2000}\.[\w.-]+`,
  String.raw`(?:${KEY_PREFIXES.join('|')})(?=[\w.-]{0,80}[\dA-Z])[\w.-]{16,}`,
  String.raw`A[KS]IA[A-Z\d]{16}`,
];
const KNOWN_KEY = new RegExp(`(?<![A-Za-z\\d])(?:${KEY_SHAPES.join('|')})`, 'g');
/** The start of `name=value`, `"name": "value"`, `Name: value` or `<Name>value`, however it is escaped. */
const NAMED = /(?<![\w.-])([\w.-]{1,60})(\]?=(?:\\*["'])?|%3[Dd]|\\*["'] ?: ?(?:\[ ?)?\\*["']|: |>)/g;
const UNTIL_QUOTE = /[^"]*?(?=\\{0,8}"|$)/y;
const UNTIL_APOSTROPHE = /[^']*/y;
const UNTIL_LINE_END = /[^\r\n"]*/y;
const UNTIL_TAG = /[^<]*/y;
const KEY_SIZED = /[\w+/=%.~-]{0,512}/y;
const UNTIL_SEPARATOR = /[^\s&;,"'<>)\\]*/y;

/** The name that says what a value is: its own, or its holder's where its own is only `value`. */
export function tellingName(path: Path): string {
  const names = path.filter((step) => typeof step === 'string');
  const last = names.at(-1) ?? '';
  const holder = names.at(-2) ?? '';
  const inJar =
    COOKIE_NAME.test(wordsOf(holder)) && !/^(?:name|httponly|secure|size)$/i.test(last) && !COOKIE_ATTRIBUTE.test(last);
  const inVault = VAULT_NAME.test(holder) && !/(?:name|type|id|url|region|expir\w+|_at|At)$/i.test(last);
  return inJar || inVault ? 'secret' : /^values?$/i.test(last) && holder !== '' ? holder : last;
}

/** Whether even a number under this name is a secret. */
export function isPasswordName(name: string): boolean {
  return PASSWORD_NAME.test(wordsOf(name));
}

/** Whether this name, wherever it is written, announces a secret. */
export function isSecretName(name: string): boolean {
  const words = wordsOf(name);
  return PASSWORD_NAME.test(words) || SECRET_NAME.test(words) || COOKIE_NAME.test(words);
}

/** A string with its secrets shortened: all of it if its name says so, or else those that it holds. */
export function shortenString(name: string, text: string): string {
  const whole = shortenNamed(name, text);
  if (whole !== undefined || text.length < 6) return whole ?? text;
  return shortenPairs(text.replace(PRIVATE_KEY, '$1…'))
    .replace(AFTER_SCHEME, (all, scheme: string, token: string) =>
      /^.[a-z-]*\.?$/.test(token) ? all : scheme + stub(token),
    )
    .replace(USER_INFO, '$1…')
    .replace(WEBHOOK, (_, address: string, token: string) => address + stub(token))
    .replace(KNOWN_KEY, stub);
}

function shortenNamed(name: string, text: string): string | undefined {
  const words = wordsOf(name);
  if (SCRUBBED.test(text)) return undefined;
  if (PASSWORD_NAME.test(words)) return '…';
  if (COOKIE_NAME.test(words)) return text.includes('=') ? shortenCookies(text) : stub(text);
  if (!SECRET_NAME.test(words)) return DOUBTFUL_NAME.test(words) && looksLikeKey(text) ? stub(text) : undefined;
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
  for (const { index, 0: opening, 1: name, 2: sign } of text.matchAll(NAMED)) {
    const start = index + opening.length;
    if (index < done || !(isSecretName(name) || DOUBTFUL_NAME.test(wordsOf(name)))) continue;
    const extent = isSecretName(name) ? extentAfter(name, sign) : KEY_SIZED;
    extent.lastIndex = start;
    const value = extent.exec(text)?.[0] ?? '';
    // After a colon comes prose as often as a secret.
    const short =
      sign === ': ' && !isPasswordName(name) && /^[A-Za-z]?[a-z]*\.?$/.test(value)
        ? undefined
        : shortenNamed(name, value);
    if (short === undefined) continue;
    shortened += text.slice(done, start) + short;
    done = start + value.length;
  }
  return shortened + text.slice(done);
}

function extentAfter(name: string, sign: string): RegExp {
  if (sign.endsWith('"')) return UNTIL_QUOTE;
  if (sign.endsWith("'")) return UNTIL_APOSTROPHE;
  if (sign === '>') return UNTIL_TAG;
  return sign === ': ' && /(?:authorization|cookie)$/i.test(name) ? UNTIL_LINE_END : UNTIL_SEPARATOR;
}

function looksLikeKey(text: string): boolean {
  return /^[\w+/=%.~-]{16,}$/.test(text) && (text.match(/\d[A-Za-z]|[A-Za-z]\d/g)?.length ?? 0) >= 3;
}

/** Enough to tell two long secrets apart, and nothing of a short one. */
function stub(secret: string): string {
  if (SCRUBBED.test(secret) || secret.endsWith('…')) return secret;
  return `${secret.length < 16 ? '' : secret.slice(0, 4)}…`;
}
