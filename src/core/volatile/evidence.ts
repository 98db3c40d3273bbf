import type { Value } from '../json/value';
import { Clock } from './clock';
import { type Field, memberOf, scalarText } from './field';
import type { Fields } from './fields';
import { Role } from './names';
import type { Shape } from './shape';
import { isDayOnly, Ms, readTime } from './times';
import { isPlausibleId } from './tokens';

const MOST_TIMES = 1000;
const WRITE_TIME = Role.Created | Role.Updated;
const SIGNS = Role.Header | Role.ResponseSign;
const API_ADDRESS =
  /^(?:https?:\/\/api[.-]|(?:https?:\/\/[^/]+)?\/(?:[\w-]+\/)?(?:api|rest|v\d[\d.]*|20\d\d-\d\d-\d\d)\/)/;
const UNDER_WAY = /^(?:20[12]|creating|pending|queued|accepted|provisioning|(?:create.)?in.?progress)$/i;
const REQUEST = ['request', 'httprequest', 'req', 'requesturi', 'uri'];
const RESPONSE = ['response', 'httpresponse', 'res', 'responsebody'];
const DATE_LINE = /^date: (.{20,40} GMT)/im;
const DATE_HEADER = "this recording's Date header";
const TIME_PARTS = ['year', 'month', 'day', 'hour', 'minute', 'second'];

/** The times that the fields of one shape hold. */
interface Spread {
  readonly first: Field;
  readonly times: number[];
  earliest: number;
  latest: number;
}

/** What a file tells about its own recording. Rules do not change it: a masked Date header still tells the time. */
export class Evidence {
  readonly clock = new Clock();
  /** Whether the clock comes from an HTTP exchange, and not from a field of the data. */
  hasHttpClock = false;
  /** Whether the clock is only inferred, from the last write that an API response shows. */
  isInferred = false;
  /** Whether anything marks the file as an answer from a server. */
  isResponse = false;
  private sendsData = false;
  /** Narrows as the questions are answered. */
  private readonly sieve = { names: Role.Clock | Role.Stamp | Role.Message | WRITE_TIME | SIGNS, marks: 0 };
  private readonly stamps = new Map<Shape, Spread>();
  private readonly writes: Field[] = [];

  constructor(fields: Fields) {
    fields.forEach(this.sieve, (field) => {
      if (field.is(this.sieve.names) && !field.shape.inExample) this.read(field);
    });
    const stamps = [...this.stamps].filter(([shape]) => !this.isSeries(shape)).map(([, spread]) => spread);
    if (!this.clock.isKnown)
      for (const { first, times } of stamps) for (const time of times) this.clock.add(time, sourceOf(first));
    if (!this.clock.isKnown && this.isResponse) this.inferClock();
  }

  /** Whether a list's stamps are spread out, as in a log or a data set, and so date the data and not the recording. */
  isSeries(shape: Shape): boolean {
    const spread = this.stamps.get(shape);
    return spread !== undefined && spread.times.length > 2 && spread.latest - spread.earliest > Ms.Hour;
  }

  private read(field: Field): void {
    if (field.is(Role.Clock | Role.Stamp)) this.readClock(field);
    if (field.is(WRITE_TIME) && !field.is(Role.Header) && this.writes.length < MOST_TIMES) this.writes.push(field);
    if (field.is(Role.Message)) this.readMessage(field.text);
    else if (field.is(SIGNS)) this.isResponse ||= marksResponse(field);
    if (this.isResponse) this.sieve.names &= ~Role.ResponseSign;
    if (this.clock.isKnown || this.writes.length === MOST_TIMES) this.sieve.names &= ~WRITE_TIME;
  }

  private readClock(field: Field): void {
    const time = timeOf(field);
    if (time === undefined || isDayOnly(field.text)) return;
    if (isClock(field)) {
      this.clock.add(time, sourceOf(field));
      this.hasHttpClock ||= field.is(Role.Header) || isExchange(field.owner);
      this.isResponse = true;
      return;
    }
    const spread = this.stamps.get(field.shape) ?? { first: field, times: [], earliest: time, latest: time };
    if (this.stamps.size < MOST_TIMES) this.stamps.set(field.shape, spread);
    if (spread.times.length < 100) spread.times.push(time);
    spread.earliest = Math.min(spread.earliest, time);
    spread.latest = Math.max(spread.latest, time);
  }

  private readMessage(text: string): void {
    this.sendsData ||= /^(?:POST|PUT|PATCH)$/i.test(text);
    const time = readTime(DATE_LINE.exec(text)?.[1] ?? '');
    if (time === undefined) return;
    this.clock.add(time, DATE_HEADER);
    this.hasHttpClock = this.isResponse = true;
  }

  /** A test mostly reads what it has just written, so a response's last write stands in for its clock. */
  private inferClock(): void {
    const writes = this.writes.flatMap((field) => ({ field, time: timeOf(field) ?? 0 }));
    const latest = Math.max(...writes.map(({ time }) => time));
    // People write round times; servers seldom do.
    if (latest % Ms.Minute === 0) return;
    const last = writes.filter(({ time }) => time > 0 && latest - time < Ms.Minute);
    if (!last.some(({ field }) => this.sendsData || field.is(Role.Updated) || isUnderWay(field.owner))) return;
    this.clock.add(latest, 'the last write in this response, which has no clock');
    this.isInferred = true;
  }
}

/** The time that a field spells. The `second` of an object such as `{ year, month, … }` spells the whole. */
export function timeOf(field: Field): number | undefined {
  return field.step === 'second' && field.parent ? timeIn(field.parent.value) : readTime(field.text);
}

/** The time that a value spells, as a scalar or as an object of its parts. */
export function timeIn(value: Value): number | undefined {
  if (value.type !== 'object') return readTime(scalarText(value));
  return readTime(TIME_PARTS.map((name) => scalarText(memberOf(value, name)).padStart(2, '0')).join(''));
}

/** Whether a field's name says that it tells when the recording was made. */
export function isClock(field: Field): boolean {
  return field.is(Role.Clock) || (field.is(Role.Stamp) && isExchange(field.owner));
}

/** Whether an object is a recorder's entry: it holds a request and its response. */
export function isExchange(field: Field | undefined): boolean {
  return (
    field !== undefined &&
    (field.memberRoles & Role.Wrapper) !== 0 &&
    [REQUEST, RESPONSE].every((names) => field.member(...names))
  );
}

function sourceOf(field: Field): string {
  if (field.is(Role.Header)) return DATE_HEADER;
  return `this recording's ${field.shape.key?.replace(/[^\w-]/g, '') ?? 'clock'}`;
}

function marksResponse(field: Field): boolean {
  if (field.is(Role.Header)) return true;
  const { plain } = field.name;
  if (plain.includes('status')) return /^20\d$/.test(field.text);
  if (/^(?:ur[li]|href|self)/.test(plain)) return API_ADDRESS.test(field.text.slice(0, 200));
  // A translation has the same names, with words for values.
  return field.value.type !== 'string' || isPlausibleId(field.text);
}

/** Whether an object, or the answer that holds it, says that it is being made just now, or only for a test. */
function isUnderWay(field: Field | undefined): boolean {
  if (!field) return false;
  if (field.member('livemode')?.text() === 'false') return true;
  const status = scalarText(
    field.member('status', 'state', 'statuscode', 'provisioningstate', `${field.name.plain}status`),
  );
  return UNDER_WAY.test(status) || (field.is(Role.Wrapper) && isUnderWay(field.owner));
}
