import { Clock } from './clock';
import { type Field, scalarText } from './field';
import type { Fields } from './fields';
import { Role } from './names';
import type { Shape } from './shape';
import { isDayOnly, Ms, readTime } from './times';
import { isPlausibleId } from './tokens';

const WRITE_TIME = Role.Created | Role.Updated;
const API_ADDRESS = /^(?:https?:\/\/api[.-]|(?:https?:\/\/[^/]+)?\/(?:[\w-]+\/)?(?:api|rest|v\d[\d.]*|20\d\d-\d\d-\d\d)\/)/;
const UNDER_WAY = /^(?:20[12]|creating|pending|queued|accepted|provisioning|(?:create.)?in.?progress)$/i;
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
  private readonly stamps = new Map<Shape, Spread>();
  private readonly writes: Field[] = [];

  constructor(fields: Fields) {
    fields.forEach((field) => {
      if (field.name.roles !== 0 && !field.shape.inExample) this.read(field);
    });
    const stamps = [...this.stamps].filter(([shape]) => !this.isSeries(shape)).map(([, spread]) => spread);
    if (!this.clock.isKnown) for (const { first, times } of stamps) for (const time of times) this.clock.add(time, sourceOf(first));
    if (!this.clock.isKnown && this.isResponse) this.inferClock();
  }

  /** Whether a list's stamps are spread out, as in a log or a data set, and so date the data and not the recording. */
  isSeries(shape: Shape): boolean {
    const spread = this.stamps.get(shape);
    return spread !== undefined && spread.times.length > 2 && spread.latest - spread.earliest > Ms.Hour;
  }

  private read(field: Field): void {
    if (field.is(Role.Clock | Role.Stamp)) this.readClock(field);
    if (field.is(WRITE_TIME) && this.writes.length < 1000) this.writes.push(field);
    if (!this.isResponse && field.is(Role.Header | Role.ResponseSign | Role.RequestId)) this.isResponse = marksResponse(field);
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
    if (this.stamps.size < 1000) this.stamps.set(field.shape, spread);
    if (spread.times.length < 100) spread.times.push(time);
    spread.earliest = Math.min(spread.earliest, time);
    spread.latest = Math.max(spread.latest, time);
  }

  /** A test mostly reads what it has just written, so a response's last write stands in for its clock. */
  private inferClock(): void {
    const writes = this.writes.flatMap((field) => ({ field, time: timeOf(field) ?? 0 }));
    const latest = Math.max(...writes.map(({ time }) => time));
    // People write round times; servers seldom do.
    if (latest % Ms.Minute === 0) return;
    const last = writes.find(({ field, time }) => latest - time < Ms.Minute && (field.is(Role.Updated) || isUnderWay(field.owner)));
    if (!last) return;
    this.clock.add(latest, 'the last write in this response, which has no clock');
    this.isInferred = true;
  }
}

/** The time that a field spells. The `second` of an object such as `{ year, month, … }` spells the whole. */
export function timeOf(field: Field): number | undefined {
  const { parent } = field;
  if (field.step !== 'second' || !parent) return readTime(field.text);
  const [year, ...rest] = TIME_PARTS.map((name) => scalarText(parent.member(name)).padStart(2, '0'));
  return readTime(year + rest.join(''));
}

/** Whether a field's name says that it tells when the recording was made. */
export function isClock(field: Field): boolean {
  return field.is(Role.Clock) || (field.is(Role.Stamp) && isExchange(field.owner));
}

/** Whether an object is a recorder's entry: it holds a request and its response. */
export function isExchange(field: Field | undefined): boolean {
  return field?.member('request', 'httprequest', 'req') !== undefined && field.member('response', 'httpresponse', 'res') !== undefined;
}

function sourceOf(field: Field): string {
  if (field.is(Role.Header)) return "this recording's Date header";
  return `this recording's ${field.shape.key?.replace(/[^\w-]/g, '') ?? 'clock'}`;
}

function marksResponse(field: Field): boolean {
  if (field.is(Role.Header)) return true;
  if (field.is(Role.RequestId)) return isPlausibleId(field.text);
  const { plain } = field.name;
  if (plain.includes('status')) return /^20\d$/.test(field.text);
  return /^(?:ur[li]|href|self)/.test(plain) ? API_ADDRESS.test(field.text.slice(0, 200)) : true;
}

/** Whether an object, or the answer that holds it, says that it is being made just now, or only for a test. */
function isUnderWay(field: Field | undefined): boolean {
  if (!field) return false;
  if (field.member('livemode')?.text() === 'false') return true;
  const status = scalarText(field.member('status', 'state', 'statuscode', 'provisioningstate', `${field.name.plain}status`));
  return UNDER_WAY.test(status) || (field.is(Role.Wrapper) && isUnderWay(field.owner));
}
