import { isDayOnly, Ms, readTime } from '../../text/times';
import { isPlausibleId, looksRandom } from '../../text/tokens';
import { Clock } from './clock';
import type { Column } from './column';
import { isExchange } from './exchange';
import { type Field, scalarText } from './field';
import { timeOf } from './field-times';
import type { Fields } from './fields';
import { isWrite, lastWrite, stampInRequest } from './inferred-clock';
import { Role } from './names';
import { isKeptAsData } from './written-data';

const MOST_TIMES = 1000;
const MOST_IN_SPREAD = 100;
const LONG_SERIES = 10;
const WRITES = Role.Created | Role.Updated | Role.Time;
const SIGNS = Role.Header | Role.ResponseSign | Role.RequestId;
const API_ADDRESS =
  /^(?:https?:\/\/api[.-]|(?:https?:\/\/[^/]+)?\/(?:[\w-]+\/)?(?:api|rest|v\d[\d.]*|20\d\d-\d\d-\d\d)\/)/;
const DATE_LINE = /^date: (.{20,40} GMT)/im;
const DATE_HEADER = "this recording's Date header";

/** The times that the stamps of one series hold. */
interface Spread {
  readonly first: Field;
  readonly times: Set<number>;
  earliest: number;
  latest: number;
}

/** What a file tells about its own recording. Rules do not change it: a masked Date header still tells the time. */
export class Recording {
  readonly clock = new Clock();
  /** Whether the clock comes from an HTTP exchange, and not from a field of the data. */
  hasHttpClock = false;
  /** Whether the clock is only inferred from what the recording wrote. */
  isInferred = false;
  /** Whether anything marks the file as an answer from a server. */
  isResponse = false;
  /** Whether it shows a POST, PUT or PATCH. */
  sendsData = false;
  private showsGet = false;
  private datesItsData = false;
  /** Narrows as the questions are answered. */
  private readonly filter = { names: Role.Clock | Role.Stamp | Role.Message | WRITES | SIGNS, looks: 0 };
  private readonly stamps = new Map<Column | number, Spread>();
  private readonly writes: Field[] = [];

  constructor(fields: Fields) {
    fields.forEach(this.filter, (field) => {
      if (field.is(this.filter.names) && !field.column.inExample) this.read(field);
    });
    if (!this.clock.isKnown) this.useStamps();
    if (!this.clock.isKnown) this.inferClock(fields);
  }

  /** Whether the recording only fetches things, and their data does not tell when. */
  get onlyReads(): boolean {
    return this.showsGet && !this.sendsData && !this.datesItsData;
  }

  /** Whether stamps of this column are many or spread out, as in a data set, and so date the data. */
  isSeries(column: Column): boolean {
    const spread = this.stamps.get(seriesOf(column));
    if (!spread) return false;
    const { size } = spread.times;
    const length = spread.latest - spread.earliest;
    return size >= LONG_SERIES || (size > 2 ? length > Ms.Hour : column.inList && length > 30 * Ms.Day);
  }

  private read(field: Field): void {
    if (field.is(Role.Clock | Role.Stamp)) this.readClock(field);
    if (field.is(this.filter.names & WRITES) && isWrite(field)) this.writes.push(field);
    if (field.is(Role.Message)) this.readMessage(field.text);
    else if (field.is(SIGNS)) this.isResponse ||= marksResponse(field);
    if (this.isResponse) this.filter.names &= ~SIGNS;
    if (this.clock.isKnown || this.writes.length === MOST_TIMES) this.filter.names &= ~WRITES;
  }

  private readClock(field: Field): void {
    const time = timeOf(field);
    if (time === undefined || isDayOnly(field.text)) return;
    const isRecorders = field.is(Role.Header) || isExchange(field.owner);
    this.datesItsData ||= !isRecorders;
    if (isClock(field)) {
      this.clock.add(time, sourceOf(field));
      this.hasHttpClock ||= isRecorders;
      this.isResponse = true;
    } else if (!isKeptAsData(field)) this.noteStamp(field, time);
  }

  private noteStamp(field: Field, time: number): void {
    const series = seriesOf(field.column);
    const spread = this.stamps.get(series) ?? { first: field, times: new Set(), earliest: time, latest: time };
    if (this.stamps.size < MOST_TIMES) this.stamps.set(series, spread);
    if (spread.times.size < MOST_IN_SPREAD) spread.times.add(time);
    spread.earliest = Math.min(spread.earliest, time);
    spread.latest = Math.max(spread.latest, time);
  }

  private readMessage(text: string): void {
    this.sendsData ||= /^(?:POST|PUT|PATCH)$/i.test(text);
    this.showsGet ||= /^GET$/i.test(text);
    const time = readTime(DATE_LINE.exec(text)?.[1] ?? '');
    if (time === undefined) return;
    this.clock.add(time, DATE_HEADER);
    this.hasHttpClock = this.isResponse = true;
  }

  private useStamps(): void {
    for (const { first, times } of this.stamps.values()) {
      if (!this.isSeries(first.column)) for (const time of times) this.clock.add(time, sourceOf(first));
    }
  }

  private inferClock(fields: Fields): void {
    // With so many writes it is a data set, and its last may not have been seen.
    const write = this.writes.length < MOST_TIMES ? lastWrite(this.writes, this) : undefined;
    const guess = write ?? (this.sendsData ? stampInRequest(fields) : undefined);
    if (!guess) return;
    this.clock.add(guess.time, guess.source);
    this.isInferred = true;
  }
}

/** Whether a field's name says that it tells when the recording was made. */
export function isClock(field: Field): boolean {
  return field.is(Role.Clock) || (field.is(Role.Stamp) && isExchange(field.owner));
}

/** A series may also be keyed by name or id, so every plain `timestamp` at one depth is of the same. */
function seriesOf(column: Column): Column | number {
  return column.name.plain === 'timestamp' ? column.depth : column;
}

function sourceOf(field: Field): string {
  if (field.is(Role.Header)) return DATE_HEADER;
  return `this recording's ${field.column.key?.replace(/[^\w-]/g, '') ?? 'clock'}`;
}

function marksResponse(field: Field): boolean {
  if (field.is(Role.Header)) return true;
  const { name, text, column, owner } = field;
  const isOutermost = column.depth <= 2 && !column.inList;
  if (field.is(Role.RequestId)) return isOutermost && looksRandom(text);
  if (/^(?:ok|success)$/.test(name.plain)) return column.depth === 1 && text === 'true';
  if (name.plain === 'object') return /^[A-Za-z][\w.]+$/.test(text) && isTypedId(scalarText(owner?.member('id')));
  if (name.plain === 'kind') return /^[a-z]+#[A-Za-z]+$/.test(text);
  if (/status|code$/.test(name.plain)) return /^20\d$/.test(text);
  if (/^(?:ur[li]|href|self)/.test(name.plain)) return API_ADDRESS.test(text.slice(0, 200));
  // A translation has the same names, with words for values.
  return field.value.type !== 'string' || isPlausibleId(text);
}

/** An id that says what it is of, beside a member that says so too: `{ object: 'order', id: 'ord_9fK2xQ7m' }`. */
function isTypedId(id: string): boolean {
  return /^[a-z]{2,12}[_-]/.test(id) && looksRandom(id);
}
