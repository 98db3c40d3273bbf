import { canonicalNumber } from '../core/json/numbers';

/** The column types whose values text can spell in more than one way. */
export type Spelling = 'timestamp' | 'time' | 'uuid' | 'float';

const NORMAL_INSTANT = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d*[1-9])?Z$/;
const DAY = /(\d{4}|\+?\d{5,6}(?=-))-?(\d\d)-?(\d\d)/.source;
const CLOCK = /(\d\d):?(\d\d)(?::?(\d\d)(?:[.,](\d+))?)?/.source;
const ZONE = /(?: ?(?:Z|UTC|([+-])([01]\d|2[0-3])(?::?([0-5]\d)(?::?([0-5]\d))?)?))?/.source;
const INSTANT = new RegExp(`^${DAY}[T ]${CLOCK}${ZONE}$`, 'i');
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
// Below this a 32-bit float loses precision, so even one digit may be enough to spell it.
const SMALLEST_NORMAL_FLOAT = 2 ** -126;

/** For each type, the one spelling of the value that a text spells. Text that spells no such value stays as it is. */
export const RESPELL: Readonly<Record<Spelling, (text: string) => string>> = {
  timestamp: (text) => (NORMAL_INSTANT.test(text) ? text : (instantInUtc(text) ?? text)),
  time: (text) => (text[2] === ':' ? instantInUtc(`2000-01-02T${text}`)?.slice(11, -1) : undefined) ?? text,
  uuid: (text) => (UUID.test(text) ? text.toLowerCase() : text),
  float: narrowedFloat,
};

/** The fraction is only ever handled as digits, so no precision is too fine. No zone means UTC. */
function instantInUtc(text: string): string | undefined {
  const found: (string | undefined)[] | null = INSTANT.exec(text);
  if (!found) return undefined;
  const [, year = '', month = '', day = '', hour = '', minute = '', second = '00', digits = '', sign] = found;
  let last = digits.length;
  while (digits[last - 1] === '0') last--;
  const fraction = last > 0 ? `.${digits.slice(0, last)}` : '';
  const offset = sign ? 3600 * Number(found[9]) + 60 * Number(found[10] ?? 0) + Number(found[11] ?? 0) : 0;
  if (offset === 0 && year.length === 4) return `${year}-${month}-${day}T${hour}:${minute}:${second}${fraction}Z`;

  const date = new Date(0);
  date.setUTCFullYear(Number(year), Number(month) - 1, Number(day));
  // A date would roll 30 February over into March, and so make it equal to a real day.
  if (date.getUTCMonth() !== Number(month) - 1 || hour > '23' || minute > '59' || second > '59') return undefined;
  date.setUTCHours(Number(hour), Number(minute), Number(second) + (sign === '-' ? offset : -offset));
  if (Number.isNaN(date.getTime())) return undefined;
  return `${date.toISOString().slice(0, -5).replace(/^\+0*/, '')}${fraction}Z`;
}

/** A 32-bit float that was written out as a double, such as 0.10000000149011612, in its own shortest spelling. */
function narrowedFloat(spelling: string): string {
  const value = Number(spelling);
  if (Math.fround(value) !== value) return spelling;
  const widened = String(value);
  if (widened !== spelling && widened !== canonicalNumber(spelling)) return spelling;
  // Six digits or fewer always survive a normal float, so asking for six finds those too.
  for (let digits = Math.abs(value) < SMALLEST_NORMAL_FLOAT ? 1 : 6; ; digits++) {
    const shortest = nearestDecimals(value, digits).find((decimal) => Math.fround(decimal) === value);
    if (shortest !== undefined) return String(shortest);
  }
}

/** The decimals of so many digits that may stand for a float, best first: a tie goes to the even one. */
function nearestDecimals(value: number, digits: number): number[] {
  const nearest = Number(value.toPrecision(digits));
  const longer = value.toExponential(digits);
  if (!/[02468]\.?5e/.test(longer) || Number(longer) !== value) return [nearest];
  return [Number(longer.replace('5e', 'e')), nearest];
}
