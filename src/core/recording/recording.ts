import { type JsonDocument, rootOf } from '../json/document';
import { scalarText } from '../json/value';
import { type Layout, layoutOf } from '../recorders/exchange';
import { isFrozen } from '../rules/freshness';
import type { Rule } from '../rules/rule';
import { schemesOf } from '../rules/rule-set';
import type { Scheme } from '../rules/signed-url-schemes';
import { Clock, isDayOnly, Ms, readTime } from '../text/times';
import { isPlausibleId, looksRandom } from '../text/tokens';
import type { Column } from './column';
import type { Field } from './field';
import type { Fields } from './fields';
import { isWrite, lastWrite, stampInRequest } from './inferred-clock';
import { Role } from './names';
import type { Offset } from './offsets';
import { isDescription, isExchange, isInQuery, isKeptAsData, timeOf } from './surroundings';

/** A file with this many writes, or series of stamps, is a data set. */
const MOST_TIMES = 1000;
/** This bounds the memory for one series, and the clocks that rules are written for. */
const MOST_IN_SPREAD = 100;
/** Stamps date the data where there are ten, or three over more than an hour, or two in a list a month apart. */
const SERIES = { long: 10, spanOfThree: Ms.Hour, spanOfTwo: 30 * Ms.Day };
/** An envelope's members are at the top, or in something like `meta`. */
const DEEPEST_IN_ENVELOPE = 2;
const WRITES = Role.Created | Role.Updated | Role.Time;
const SIGNS = Role.Header | Role.ResponseSign | Role.RequestId;
const API_ADDRESS =
  /^(?:https?:\/\/api[.-]|(?:https?:\/\/[^/]+)?\/(?:[\w-]+\/)?(?:api|rest|v\d[\d.]*|20\d\d-\d\d-\d\d)\/)/;
/** An HTTP date has 29 characters, or a few more or fewer in its older spellings. */
const DATE_LINE = /^date: (.{20,40} GMT)/im;
const DATE_HEADER = "this recording's Date header";

/** The names that tell something about a recording, as `Role` bits. */
export const RECORDING_ROLES = Role.Clock | Role.Stamp | Role.Message | WRITES | SIGNS;

/** The times that the stamps of one series hold. */
interface Spread {
  readonly first: Field;
  readonly times: Set<number>;
  earliest: number;
  latest: number;
}

/** What a file tells about its own recording, worked out when it is first asked. A masked clock still tells the time. */
export class Recording {
  readonly document: JsonDocument;
  readonly layout: Layout | undefined;
  readonly schemes: readonly Scheme[];
  /** Whether it describes an API, so that all in it was written by hand. */
  readonly isDescription: boolean;
  private known: Facts | undefined = undefined;

  constructor(private readonly fields: Fields) {
    const { document, rules } = fields.view;
    this.document = document;
    this.layout = layoutOf(document);
    this.schemes = schemesOf(rules);
    this.isDescription = isDescription(rootOf(document));
  }

  /** Whether the clock comes from an HTTP exchange, and not from a field of the data. */
  get hasHttpClock(): boolean {
    return this.facts.hasHttpClock;
  }

  /** Whether the clock is only inferred from what the recording wrote. */
  get isInferred(): boolean {
    return this.facts.inferredTime !== undefined;
  }

  get hasClock(): boolean {
    return this.facts.clock.isKnown;
  }

  /** Whether the clock is only a `timestamp` or an update, in a file with no sign that it was recorded. */
  get isClockInDoubt(): boolean {
    return (
      this.facts.restsOnData &&
      !this.facts.showsHttp &&
      !this.facts.sendsData &&
      !this.facts.showsGet &&
      this.layout === undefined
    );
  }

  /** When the recording was made, by the first field that tells. */
  get firstReading(): number | undefined {
    const [field] = this.facts.clockFields.values();
    return this.facts.clockFields.size > 0 ? timeOf(field) : undefined;
  }

  /** Whether anything marks the file as an answer from a server. */
  get isResponse(): boolean {
    return this.facts.isResponse;
  }

  /** Whether it is an answer or has a clock, so that its texts are worth reading. */
  get isRecorded(): boolean {
    return this.isResponse || this.hasClock;
  }

  /** Whether the recording only fetches things, and their data does not tell when. */
  get onlyReads(): boolean {
    return this.facts.showsGet && !this.facts.sendsData && !this.facts.datesItsData;
  }

  /** The offset from the nearest reading of the clock, if there is a time and a clock. */
  offsetOf(time: number | undefined): Offset | undefined {
    if (time === undefined || !this.hasClock || this.facts.isFrozen(time)) return undefined;
    return { time, length: time - this.facts.clock.nearest(time), source: this.facts.source };
  }

  /** Whether stamps of this column are many or spread out, as in a data set, and so date the data. */
  isSeries(column: Column): boolean {
    return this.facts.isSeries(column);
  }

  get facts(): Facts {
    return (this.known ??= new Facts(this.fields));
  }
}

/** One pass over the fields that tell about a recording. */
class Facts {
  readonly clock = new Clock();
  /** The fields that tell the time, one for each column. A rule can name these. */
  readonly clockFields = new Map<Column, Field>();
  source = '';
  /** The time that stands in for a clock, where there is none. */
  inferredTime: number | undefined = undefined;
  hasHttpClock = false;
  isResponse = false;
  /** Whether it shows a POST, PUT or PATCH. */
  sendsData = false;
  showsGet = false;
  /** Whether it has a header, a status or a request id. */
  showsHttp = false;
  /** Whether all that tells the time may as well date the data. */
  restsOnData = false;
  datesItsData = false;
  private readonly stamps = new Map<Column | number, Spread>();
  private readonly writes: Field[] = [];

  constructor(private readonly fields: Fields) {
    fields.forEach({ wants: ({ roles }) => (roles & RECORDING_ROLES) !== 0, looks: 0 }, (field) => {
      if (field.is(RECORDING_ROLES) && !field.column.inExample) this.read(field);
    });
    if (!this.clock.isKnown) this.useStamps();
    if (!this.clock.isKnown) this.inferClock();
  }

  isFrozen(time: number): boolean {
    return isFrozen(time, this.fields.view.rules.start);
  }

  isSeries(column: Column): boolean {
    const spread = this.stamps.get(seriesOf(column));
    if (!spread) return false;
    const { size } = spread.times;
    const length = spread.latest - spread.earliest;
    if (size >= SERIES.long) return true;
    return size > 2 ? length > SERIES.spanOfThree : column.inList && length > SERIES.spanOfTwo;
  }

  private read(field: Field): void {
    if (field.is(Role.Clock | Role.Stamp)) this.readClock(field);
    if (!this.clock.isKnown && this.writes.length < MOST_TIMES && isWrite(field) && timeOf(field) !== undefined)
      this.writes.push(field);
    if (field.is(Role.Message)) this.readMessage(field.text);
    else if (field.is(SIGNS) && !this.showsHttp && marksResponse(field)) {
      this.isResponse = true;
      this.showsHttp = field.is(Role.Header | Role.RequestId) || /^(?:ok|success)$|status|code$/.test(field.name.plain);
    }
  }

  private readClock(field: Field): void {
    const time = timeOf(field);
    if (time === undefined || isDayOnly(field.text) || isInQuery(field)) return;
    const isRecorders = field.is(Role.Header) || isExchange(field.owner);
    this.datesItsData ||= !isRecorders;
    if (isClock(field)) {
      this.addReading(time, field);
      this.hasHttpClock ||= isRecorders;
      this.isResponse = true;
    } else if (!isKeptAsData(field)) this.noteStamp(field, time);
  }

  private addReading(time: number, field: Field): void {
    this.clock.add(time);
    const name = field.column.key?.replace(/[^\w-]/g, '') ?? 'clock';
    if (field.is(Role.Header)) this.source = DATE_HEADER;
    else this.source ||= `this recording's ${name}`;
    if (this.clockFields.size < MOST_IN_SPREAD && !this.clockFields.has(field.column))
      this.clockFields.set(field.column, field);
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
    this.clock.add(time);
    this.source = DATE_HEADER;
    this.hasHttpClock = this.isResponse = true;
  }

  private useStamps(): void {
    for (const { first, times } of this.stamps.values()) {
      if (!this.isSeries(first.column)) for (const time of times) this.addReading(time, first);
    }
    const stamps = [...this.clockFields.values()];
    this.restsOnData = stamps.length > 0 && stamps.every(({ name }) => /^(?:utc|unix)?timestamp/.test(name.plain));
  }

  private inferClock(): void {
    // With so many writes it is a data set, and its last may not have been seen.
    const write = this.writes.length < MOST_TIMES ? lastWrite(this.writes, this) : undefined;
    const guess = write ?? (this.sendsData ? stampInRequest(this.fields) : undefined);
    const isTooEarly = ({ latestSince = '' }: Rule): boolean => (guess?.time ?? 0) < (readTime(latestSince) ?? 0);
    if (!guess || guess.fields.some(({ state }) => state.rules.some(isTooEarly))) return;
    this.clock.add(guess.time);
    // Whatever is made is updated too, so one rule for that name serves a whole suite.
    const updates = guess.fields.filter((field) => field.is(Role.Updated));
    for (const field of updates.length > 0 ? updates : guess.fields) this.clockFields.set(field.column, field);
    // What was made and last updated in one moment is the answer to a create.
    this.restsOnData = guess.fields.length > 0 && !guess.fields.some((field) => field.is(Role.Created));
    this.source = guess.source;
    this.inferredTime = guess.time;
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

function marksResponse(field: Field): boolean {
  if (field.is(Role.Header)) return true;
  const { name, text, column, owner } = field;
  const isOutermost = column.depth <= DEEPEST_IN_ENVELOPE && !column.inList;
  if (field.is(Role.RequestId)) return isOutermost && looksRandom(text);
  if (/^(?:ok|success)$/.test(name.plain)) return column.depth === 1 && text === 'true';
  if (name.plain === 'object') return /^[A-Za-z][\w.]+$/.test(text) && isTypedId(scalarText(owner?.member('id')));
  if (name.plain === 'kind') return /^[a-z]+#[A-Za-z]+$/.test(text);
  if (/status|code$/.test(name.plain)) return /^20\d$/.test(text);
  if (/^(?:ur[li]|href|self)/.test(name.plain)) return API_ADDRESS.test(text);
  // A translation has the same names, with words for values.
  return field.value.type !== 'string' || isPlausibleId(text);
}

/** An id that says what it is of, beside a member that says so too: `{ object: 'order', id: 'ord_9fK2xQ7m' }`. */
function isTypedId(id: string): boolean {
  return /^[a-z]{2,12}[_-]/.test(id) && looksRandom(id);
}
