import { bytesAsString, RESERVED, unreserved } from '../../json/value';

// PyYAML's rules, which fit what recorders write: `no` is false, and `n`, `1e3` and `089` are strings.
const NULL = /^(?:~|null|Null|NULL|)$/;
const TRUE = /^(?:yes|Yes|YES|true|True|TRUE|on|On|ON)$/;
const FALSE = /^(?:no|No|NO|false|False|FALSE|off|Off|OFF)$/;
const INTEGER = /^([-+]?)(0b_*[01][01_]*|0x_*[\da-fA-F][\da-fA-F_]*|0[0-7_]*|[1-9][\d_]*)$/;
const FLOAT = /^(?:[-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)(?:[eE][-+]\d+)?$/;
const BASE_60 = /^([-+]?)([1-9][\d_]*(?::[0-5]?\d)+|\d[\d_]*(?::[0-5]?\d)+(?=\.))(\.[\d_]*)?$/;
const NOT_FINITE = /^(?:[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/;
const DECIMAL = /^([-+]?)0*(?=\.?\d|$)(\d*)(?:\.(\d*))?([eE][-+]?\d+)?$/;
const BASE64 = /^(?:[A-Za-z\d+/]*={0,2})$/;
const MAY_BE_NUMBER = /^[-+.\d]/;
/** The length of `false`: longer text is spared the search for a word. */
const LONGEST_WORD = 5;

/** What each known tag makes of a scalar, as JSON; `undefined` where the text does not fit the tag. */
export const SCALAR_TAGS: ReadonlyMap<string, (text: string) => string | undefined> = new Map([
  ...['!', '!!str', '!!timestamp', '!!python/str', '!!python/unicode'].map((tag) => [tag, stringJson] as const),
  ...['!!binary', '!binary', '!!python/bytes'].map((tag) => [tag, binaryJson] as const),
  ...['!!int', '!!python/int', '!!python/long'].map((tag) => [tag, numberJson] as const),
  ['!!float', (text: string): string | undefined => decimalJson(text) ?? numberJson(text)],
  ['!!bool', (text: string): string | undefined => (NULL.test(text) ? undefined : wordJson(text))],
  ['!!null', (text: string): string | undefined => (NULL.test(text) ? 'null' : undefined)],
]);

/** A string, as JSON. */
export function stringJson(text: string): string {
  return JSON.stringify(unreserved(text));
}

/** What a scalar with no quotes and no tag means, as JSON. Every digit is kept. */
export function plainJson(text: string): string {
  return wordJson(text) ?? (MAY_BE_NUMBER.test(text) ? numberJson(text) : undefined) ?? stringJson(text);
}

function wordJson(text: string): string | undefined {
  if (text.length > LONGEST_WORD) return undefined;
  return NULL.test(text) ? 'null' : TRUE.test(text) ? 'true' : FALSE.test(text) ? 'false' : undefined;
}

function numberJson(text: string): string | undefined {
  const bare = (digits: string): string => digits.replaceAll('_', '');
  const integer = INTEGER.exec(text);
  if (integer) {
    const digits = bare(integer[2]);
    const decimal = /^0./.test(digits) ? BigInt(digits.replace(/^0(?=\d)/, '0o')).toString() : digits;
    return integer[1].replace('+', '') + decimal;
  }
  if (FLOAT.test(text)) return decimalJson(bare(text));
  if (NOT_FINITE.test(text)) return JSON.stringify(RESERVED + text.toLowerCase().replace('+', ''));
  const parts = BASE_60.exec(text);
  if (!parts) return undefined;
  const whole = parts[2].split(':').reduce((sum, place) => sum * 60n + BigInt(bare(place)), 0n);
  return decimalJson(`${parts[1]}${String(whole)}${bare(parts.at(3) ?? '')}`);
}

function decimalJson(text: string): string | undefined {
  const parts = /\d/.test(text) ? DECIMAL.exec(text) : null;
  if (!parts) return undefined;
  const fraction = parts.at(3) ? `.${parts[3]}` : '';
  return parts[1].replace('+', '') + (parts[2] || '0') + fraction + (parts.at(4) ?? '');
}

function binaryJson(text: string): string | undefined {
  const packed = text.replace(/\s+/g, '');
  const isWhole = BASE64.test(packed) && packed.replace(/=+$/, '').length % 4 !== 1;
  return isWhole ? JSON.stringify(bytesAsString(Buffer.from(packed, 'base64'))) : undefined;
}
