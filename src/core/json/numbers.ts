import { Ascii } from './tape';

const NUMBER = /^(-?)(\d+)(?:\.(\d+))?(?:[eE]([+-]?\d+))?$/;

/** ECMAScript, and so RFC 8785, writes an exponent past so many digits before the point, or places to the first digit. */
export const MOST_WHOLE_DIGITS = 21;
export const MOST_PLACES = 6;

/** An exact decimal: `0.digits × 10^point`. `digits` has no zero at either end, and is empty for zero. */
export interface Decimal {
  readonly negative: boolean;
  readonly digits: string;
  readonly point: bigint;
}

/** The exact value of a JSON number. */
export function parseDecimal(spelling: string): Decimal {
  const [, sign, whole, fraction = '', exponent = '0'] = NUMBER.exec(spelling) as (string | undefined)[] as string[];
  const all = whole + fraction;
  let first = 0;
  let last = all.length;
  while (first < last && all[first] === '0') first++;
  while (first < last && all[last - 1] === '0') last--;
  if (first === last) return { negative: false, digits: '', point: 0n };
  return {
    negative: sign === '-',
    digits: all.slice(first, last),
    point: BigInt(exponent) + BigInt(whole.length - first),
  };
}

/** A JSON number with every digit, laid out as ECMAScript lays numbers out. */
export function canonicalNumber(spelling: string): string {
  const { negative, digits, point } = parseDecimal(spelling);
  if (digits === '') return '0';
  const sign = negative ? '-' : '';
  if (point > MOST_WHOLE_DIGITS || point <= -MOST_PLACES) {
    const fraction = digits.length > 1 ? `.${digits.slice(1)}` : '';
    return `${sign}${digits[0]}${fraction}e${point > 0n ? '+' : ''}${point - 1n}`;
  }
  const whole = Number(point);
  if (whole <= 0) return `${sign}0.${'0'.repeat(-whole)}${digits}`;
  if (whole >= digits.length) return sign + digits.padEnd(whole, '0');
  return `${sign}${digits.slice(0, whole)}.${digits.slice(whole)}`;
}

/** For a short number such as `12.50` or `3.0`, where its canonical spelling ends in the source; else 0. */
export function endWithoutPadding(bytes: Uint8Array, start: number, end: number): number {
  let dot = 0;
  for (let at = start; at < end; at++) {
    if (bytes[at] === Ascii.Dot) dot = at;
    else if (bytes[at] > Ascii.Nine) return 0;
  }
  const belowOne = bytes[bytes[start] === Ascii.Minus ? start + 1 : start] === Ascii.Zero;
  if (dot === 0 || dot - start > MOST_WHOLE_DIGITS || (belowOne && end - dot > MOST_PLACES + 1)) return 0;
  while (bytes[end - 1] === Ascii.Zero) end--;
  if (end > dot + 1) return end;
  return belowOne && bytes[start] === Ascii.Minus ? 0 : dot;
}
