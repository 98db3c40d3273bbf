import { oncePerObject, remembering } from '../json/collections';
import { type Path, scalarText, type Value } from '../json/value';
import { wordsOf } from './tokens';

const AFTERWORD = String.raw`(?: (?:\d+|v\d|base|value|string|binary|data|b64|base64|hex|pem|old|new|enc|encrypted|plain))*$`;
const PASSWORD_NAME = new RegExp(
  String.raw`(?:password|passwd|passphrase|passcode|\bpwd?|\bpass|\bpin|\bcv[cv]|\botp)(?: confirm\w*| hash| digest| again)?${AFTERWORD}`,
);
const SECRET_WORDS = [
  'token|secret|signature|credential|authorization|authentication',
  '\\b(?:sig|hmac|jwt|auth|bearer|csrf|xsrf|sid|assertion|mnemonic|saml response)',
  '(?:api|access|secret|private|signing|encryption|license|subscription|storage|shared|admin|session) ?key(?: id)?',
  '(?:account|auth|client|master|app|functions|consumer|service|deploy|write|primary|secondary) ?key',
  'sess(?:ion)? ?(?:id|key)|connection string|code verifier|recovery codes?|backup codes?',
];
const SECRET_NAME = new RegExp(`(?:${SECRET_WORDS.join('|')})${AFTERWORD}`);
const DOUBTFUL_NAME =
  /(?:\bkeys?|tokens|secrets|credentials|signatures|passwords|\bsessions?|\bcode|\bappid|\b(?:oh|hm|s|t))$/;
const VAULT_NAME =
  /(?:^| )(?:secrets|credentials|passwords|api ?keys|(?:access|refresh|api|auth) tokens)$|^string data$/;
const COOKIE_NAME = /cookies?2?$/;
/** Members that describe a secret, and are none. */
const DESCRIPTION =
  /(?:^| )(?:name|type|kind|id|url|uri|region|expir\w+|expires in|at|scopes?|description|format|title|httponly|http only|secure|size|alg|typ|iat|exp|nbf|iss|aud|sub|scheme|method|provider|status|user|username|login|email)$/;

/** The flags of a cookie. */
export const COOKIE_ATTRIBUTE = /^(?:path|domain|expires|max-age|samesite|priority|version|comment)$/i;

/** What a name says of its value. A doubtful name is as often harmless, so the value has to look the part. */
export type Secrecy = 'password' | 'cookie' | 'secret' | 'doubtful' | undefined;

/** What a name, wherever it is written, says of its value. */
export const secrecyOf = remembering((name): Secrecy => {
  const words = wordsOf(name);
  if (PASSWORD_NAME.test(words)) return 'password';
  if (COOKIE_NAME.test(words)) return 'cookie';
  if (SECRET_NAME.test(words)) return 'secret';
  return DOUBTFUL_NAME.test(words) ? 'doubtful' : undefined;
});

/** Whether a name announces a secret beyond doubt. */
export function isSecretName(name: string): boolean {
  return (secrecyOf(name) ?? 'doubtful') !== 'doubtful';
}

/** Whether an object of this name may hold secrets, as its values or as its keys. */
export function isSecretHolder(name: string): boolean {
  return secrecyOf(name) !== undefined;
}

/** Whether all that is listed under this name is a secret, as under `api_keys`. */
export function isVaultName(name: string): boolean {
  return VAULT_NAME.test(wordsOf(name));
}

/** Whether a member only describes the secret beside or above it. */
export function describesSecret(name: string): boolean {
  return DESCRIPTION.test(wordsOf(name)) || COOKIE_ATTRIBUTE.test(name);
}

/** The name that says what a value is: its own, unless it lies below that of a secret, as in `password.old`. */
export function tellingName(path: Path): string {
  const names = path.filter((step) => typeof step === 'string');
  const last = names.at(-1) ?? '';
  if (isSecretName(last) || describesSecret(last)) return last;
  const holder = names.findLast((name) => isSecretName(name) || isVaultName(name));
  if (holder === undefined) return /^(?:values?|#text)$/i.test(last) ? (names.at(-2) ?? last) : last;
  const isItsValue = /^(?:equalTo|values?)$/.test(last) && holder === names.at(-2);
  const isOneSecret = isItsValue && isSecretName(holder) && !holder.endsWith('s');
  return isOneSecret || secrecyOf(holder) === 'password' ? holder : 'secret';
}

/** A name, or the path of a parameter. */
const LABEL = /^[\w ./:[\]-]+$/;
const LABEL_KEY = /^@?(?:\w*(?:name|key)|id|field|label|param(?:eter)?|variable|path|header)$/i;
const VALUE_KEY = /^(?:@?\w*values?|#text|val|data|content|default)$/i;

/** Whether a member may hold the value that a label beside it names, as in `{ Name, Value }`. */
export function isValueKey(key: string): boolean {
  return VALUE_KEY.test(key);
}

/** The name of a secret that a record gives to its value. */
export function labelIn(record: Value): string | undefined {
  return record.type === 'object' ? searchedForLabel(record).label : undefined;
}

/** A record is searched once, however many of its members are shown. */
const searchedForLabel = oncePerObject((record: Value): { readonly label?: string } => {
  for (let at = 0; at < record.size; at++) {
    const isSecure =
      /^type$/i.test(record.key(at)) && /^(?:secure ?string|secret|password)$/i.test(scalarText(record.child(at)));
    const label = isSecure ? 'password' : LABEL_KEY.test(record.key(at)) ? asLabel(record.child(at)) : undefined;
    if (label !== undefined) return { label };
  }
  return {};
});

/** A value's text, if that is the name of a secret. */
export function asLabel(value: Value): string | undefined {
  const name = value.type === 'string' ? value.text() : '';
  return LABEL.test(name) && isSecretName(name) ? name : undefined;
}
