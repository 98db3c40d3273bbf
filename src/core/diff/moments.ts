const MONTHS = 'JanFebMarAprMayJunJulAugSepOctNovDec';
const ISO = /^(\d{4})[-/]?(\d\d)[-/]?(\d\d)[T ](\d\d):?(\d\d):?(\d\d(?:[.,]\d+)?)? ?(?:Z|UTC|GMT|([+-])(\d\d):?(\d\d)?)?$/;
const HTTP = /^(?:[A-Z][a-z]+,? )?(\d\d?)[ -]([A-Z][a-z]{2})[ -](\d{4}) (\d\d):(\d\d):(\d\d)(?: [A-Z]{1,4}| [+-]\d{4})?$/;
const DAY_FIRST = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4}),? (\d\d?):(\d\d):(\d\d)(?: [AP]M)?$/;
const EPOCH = /^(?:\/Date\()?([12]\d{9})(?:\.?(\d{3})\d{0,6}|\.\d\d?)?(?:\)\/)?$/;

/** The regexes of the times that are recognised inside longer text. */
export const TIMES_IN_TEXT: readonly string[] = [
  String.raw`\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?`,
  String.raw`[A-Z][a-z]{2}, \d\d[ -][A-Z][a-z]{2}[ -]\d{4} \d\d:\d\d:\d\d GMT`,
];

/** A time of day on some date. */
export interface Moment {
  /** Since 1970. A time with no zone is read as UTC. */
  readonly seconds: number;
  /** Whether it is a bare number, which an amount or an id could be as well. */
  readonly bare: boolean;
}

/** The moment that a text spells, if any. A date alone is none. */
export function momentOf(text: string): Moment | undefined {
  if (text.length < 10 || text.length > 40) return undefined;
  const epoch = EPOCH.exec(text);
  if (epoch) return { seconds: Number(epoch[1]) + Number(epoch.at(2) ?? 0) / 1000, bare: !text.startsWith('/') };
  const iso = ISO.exec(text);
  if (iso) {
    const zone = (iso[7] === '-' ? -60 : 60) * (60 * Number(iso.at(8) ?? 0) + Number(iso.at(9) ?? 0));
    return momentAt([iso[1], iso[2], iso[3], iso[4], iso[5], iso.at(6)?.replace(',', '.') ?? 0], zone);
  }
  const http = HTTP.exec(text);
  if (http) return momentAt([http[3], MONTHS.indexOf(http[2]) / 3 + 1, http[1], ...http.slice(4)], 0);
  const local = DAY_FIRST.exec(text);
  return local ? momentAt([local[3], local[2], local[1], ...local.slice(4)], 0) : undefined;
}

function momentAt(fields: readonly (string | number)[], zone: number): Moment {
  const [year, month, day, hour, minute, second] = fields.map(Number);
  return { seconds: Date.UTC(year, month - 1, day, hour, minute) / 1000 + second - zone, bare: false };
}
