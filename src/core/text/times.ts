// What this file reads as a time enters fingerprints, so changing that takes a new lock version.
import { lastAtMost } from '../json/collections';
import { Ascii } from '../json/tape';

/** Lengths of time, in milliseconds. */
export const enum Ms {
  Second = 1000,
  Minute = 60_000,
  Hour = 3_600_000,
  Day = 86_400_000,
}

// Scrubbers freeze clocks at 1970 or 2000, and "never" is written as a far year.
const EARLIEST = Date.UTC(2001, 8, 10);
const LATEST = Date.UTC(2090, 0, 1);
/** A day, or seconds since 1970. */
const SHORTEST_TIME = 10;
/** Room for a zone's name after the longest spelling. More is prose that starts with a time. */
const LONGEST_TIME = 64;
const LAST_CAPITAL = 0x5a;
const MONTHS = 'janfebmaraprmayjunjulaugsepoctnovdec';
const YEAR_ONE_TO_1970_SECONDS = 62_135_596_800;

const UTC_TIME = /^\d{4}-[01]\d-[0-3]\dT\d\d:\d\d:\d\d(?:\.\d+)?Z$/;
const MAY_BE_SPELT = /\d:\d\d|^\d{4}[-/.]\d\d[-/.]\d\d$|^20\d{6}[T_-]?\d{6}/;
const EPOCH = /^[12]\d{9}(?:\d{3}){0,3}(?:\.\d+)?$/;
const DOT_NET = /^\/Date\((\d{13})[+\d-]*\)\/$/;
const GO_BINARY = /^AQAAAA[\w+/]{14}$/;
const DAY_ONLY = /^\d{4}-\d\d-\d\d$/;
const EPOCH_UNITS = ['seconds', 'milliseconds', 'microseconds', 'nanoseconds'];
const OTHER_NOTATIONS = [
  ['year first', /^\d{4}[-/.]/],
  ['compact', /^\d{8}/],
  ['HTTP date', /^(?:[A-Z][a-z]+,? )?\d\d?[ -][A-Z]/],
  ['year last', /^\d\d?[-/.]/],
  ['.NET', /^\//],
] as const;
const ZONE = /([+-])(\d\d):?(\d\d)?(?: [A-Z]+| \(.*\)| m=\S+|\[.*\])?$/;
const HOURS = String.raw`(?<h>\d\d?):(?<min>\d\d)(?::(?<s>\d\d))?`;
const WEEKDAY = '(?:[A-Z][a-z]{2,8},? )?';
const MONTH = '(?<m>[A-Z][a-z]{2})[a-z]{0,6}';
const REST = String.raw`(?<rest>(?:[.,]\d+)? ?(?:[AP]M)? ?(?:Z|[A-Z]{3,4})? ?(?:[+-]\d.*)?)$`;
const SPELLINGS = [
  String.raw`(?<y>\d{4})[-/.](?<m>\d\d)[-/.](?<d>\d\d)(?:[T ]${HOURS})?`,
  String.raw`${WEEKDAY}(?<d>\d\d?)[ -]${MONTH}[ -](?<y>\d{4}|\d\d),? ${HOURS}`,
  String.raw`${WEEKDAY}${MONTH} (?<d>\d\d?),? (?<y>\d{4}),? (?:at )?${HOURS}`,
  String.raw`${WEEKDAY}${MONTH} +(?<d>\d\d?) ${HOURS}(?: \S{3,5})? (?<y>\d{4})`,
  String.raw`(?<m>\d\d?)/(?<d>\d\d?)/(?<y>\d{4}),? ${HOURS}`,
  String.raw`(?<d>\d\d?)[-.](?<m>\d\d?)[-.](?<y>\d{4}),? ${HOURS}`,
  String.raw`(?<y>20\d\d)(?<m>\d\d)(?<d>\d\d)[T_-]?(?<h>\d\d)(?<min>\d\d)(?<s>\d\d)(?:\d{3}){0,2}`,
].map((spelling) => new RegExp(`^${spelling}${REST}`));

/** Several rules and signals ask about one value in turn, and the exchanges of one file often share their date. */
let lastRead = { text: '', time: NaN };

/** The moment that a text spells, in milliseconds since 1970. A time with no zone is read as UTC. */
export function readTime(text: string): number | undefined {
  if (text.length < SHORTEST_TIME || text.length > LONGEST_TIME || text.charCodeAt(0) > LAST_CAPITAL) return undefined;
  if (text !== lastRead.text) lastRead = { text, time: readAnyTime(text) };
  const { time } = lastRead;
  return time >= EARLIEST && time < LATEST ? time : undefined;
}

/** How a time is written, in a word or two. A fraction of a second and the zone's offset make no difference. */
export function notationOf(time: string): string {
  if (EPOCH.test(time)) return `epoch ${EPOCH_UNITS[(time.split('.')[0].length - 10) / 3]}`;
  if (isDayOnly(time)) return 'day';
  if (/^\d{4}-\d\d-\d\dT/.test(time)) return /Z|:\d\d(?:[.,]\d+)?[+-]/.test(time) ? 'ISO' : 'ISO with no zone';
  return OTHER_NOTATIONS.find(([, start]) => start.test(time))?.[0] ?? 'other';
}

/** The digits of a time past its second, which `readTime` leaves out; empty where they are all zero. */
export function fractionOf(time: string): string {
  return /(?::\d\d[.,]|^\d{10}\.?)(\d*[1-9])/.exec(time)?.[1] ?? '';
}

/** A length of time such as `90s`, `5m`, `2h` or `14d`, in milliseconds. */
export function readLength(text: string): number | undefined {
  const found = /^(\d{1,6})([smhd])$/.exec(text);
  return found ? Number(found[1]) * [Ms.Second, Ms.Minute, Ms.Hour, Ms.Day]['smhd'.indexOf(found[2])] : undefined;
}

/** The least and the most that a length of time can be, in milliseconds. */
export type Extent = readonly [least: number, most: number];

/** As `readLength`, with months and years too: `1mo` is 28 to 31 days, and `1y` 365 or 366. */
export function readDistance(text: string): Extent | undefined {
  const found = /^(\d{1,3})(mo|y)$/.exec(text);
  if (!found) {
    const length = readLength(text);
    return length === undefined ? undefined : [length, length];
  }
  const count = Number(found[1]);
  const [least, most] = found[2] === 'mo' ? [28, 31] : [365, 366];
  return [count * least * Ms.Day, count * most * Ms.Day];
}

/** Whether a time names a day and no moment in it. */
export function isDayOnly(text: string): boolean {
  return text.length === 10 && DAY_ONLY.test(text);
}

/** Whether a time is a bare count of seconds or finer, which an id or an amount can look like. */
export function isEpoch(text: string): boolean {
  return EPOCH.test(text);
}

/** A length of time in a few words: `3 s`, `2 h`. A unit starts where rounding to it loses little. */
export function describeLength(length: number): string {
  const size = Math.abs(length);
  if (size < 2 * Ms.Minute) return `${Math.round(size / Ms.Second)} s`;
  if (size < Ms.Hour - Ms.Minute) return `${Math.round(size / Ms.Minute)} min`;
  return size < 2 * Ms.Day ? `${Math.round(size / Ms.Hour)} h` : `${Math.round(size / Ms.Day)} days`;
}

function readAnyTime(text: string): number {
  if (UTC_TIME.test(text)) return readUtcTime(text);
  if (EPOCH.test(text)) return Number(text.slice(0, 10)) * Ms.Second;
  if (text[0] === '/') return Number(DOT_NET.exec(text)?.[1]);
  if (GO_BINARY.test(text))
    return (Buffer.from(text, 'base64').readUIntBE(3, 6) - YEAR_ONE_TO_1970_SECONDS) * Ms.Second;
  if (!MAY_BE_SPELT.test(text)) return NaN;
  for (const spelling of SPELLINGS) {
    const parts = spelling.exec(text)?.groups;
    if (parts) return fromParts(parts);
  }
  return NaN;
}

/** The commonest spelling by far, read without a capture. */
function readUtcTime(text: string): number {
  const pair = (at: number): number => text.charCodeAt(at) * 10 + text.charCodeAt(at + 1) - 11 * Ascii.Zero;
  return Date.UTC(pair(0) * 100 + pair(2), pair(5) - 1, pair(8), pair(11), pair(14), pair(17));
}

function fromParts(parts: Partial<Record<string, string>>): number {
  const { y = '', m = '', d = '', h = '0', min = '0', s = '0', rest = '' } = parts;
  const written = m > '9z' ? MONTHS.indexOf(m.toLowerCase()) / 3 + 1 : Number(m);
  const [month, day] = written > 12 ? [Number(d), written] : [written, Number(d)];
  const hour = /[AP]M/.test(rest) ? (Number(h) % 12) + (rest.includes('PM') ? 12 : 0) : Number(h);
  if (!Number.isInteger(month) || month < 1 || month > 12 || day > 31 || hour > 24 || Number(min) > 59) return NaN;
  const zone = ZONE.exec(rest);
  const offset = zone ? (zone[1] === '-' ? -1 : 1) * (Number(zone[2]) * 60 + Number(zone.at(3) ?? 0)) : 0;
  return Date.UTC(Number(y) + (y.length === 2 ? 2000 : 0), month - 1, day, hour, Number(min) - offset, Number(s));
}

/** When a recording was made, as the recording itself tells. A file may hold several sittings. */
export class Clock {
  private readonly readings = new Set<number>();
  private sorted: Float64Array | undefined = undefined;

  get isKnown(): boolean {
    return this.readings.size > 0;
  }

  add(time: number): void {
    this.readings.add(time);
    this.sorted = undefined;
  }

  /** Whether some reading lies between two times, or on one of them. */
  readsBetween(from: number, to: number): boolean {
    const reading = this.nearest((from + to) / 2);
    return reading >= from && reading <= to;
  }

  /** The reading that is nearest to a time; `NaN` if there is none. */
  nearest(time: number): number {
    const sorted = (this.sorted ??= Float64Array.from(this.readings).sort());
    const below = lastAtMost(sorted, time);
    return sorted[below + 1] - time < time - sorted[below] ? sorted[below + 1] : (sorted.at(below) ?? NaN);
  }
}
