import { isDayOnly, isEpoch, Ms, readTime } from '../text/times';
import type { Edit } from './edit';

const FRESH = 5 * Ms.Minute;
const DRIFT = 15 * Ms.Minute;
const MOST_TICKS = 64;
const TIME_NAME =
  /\b(?:at|on|time|timestamp|date|datetime|created|expires?|expiry|expiration|exp|nbf|since|until|epoch)\b/;
const TIMES_IN_TEXT = [
  String.raw`\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?`,
  String.raw`[A-Z][a-z]{2}, \d\d[ -][A-Z][a-z]{2}[ -]\d{4} \d\d:\d\d:\d\d GMT`,
];
const TIME_IN_TEXT = new RegExp(TIMES_IN_TEXT.join('|'), 'g');

/** An old and a new time, in milliseconds. */
interface Tick {
  readonly before: number;
  readonly after: number;
}

/** When each side of one file was recorded, as far as its changes tell. */
export class RecordingTimes {
  private readonly ticks = new Map<number, Tick>();

  get known(): boolean {
    return this.ticks.size > 0;
  }

  /** Notes a time that is known to move with the recording. */
  note({ before, after }: Pick<Edit, 'before' | 'after'>): void {
    const tick = this.ticks.size < MOST_TICKS ? tickOf(before, after) : undefined;
    if (tick) this.ticks.set(Math.floor(tick.after / Ms.Minute), tick);
  }

  /** Whether two times are each as recent as their recording, or as far from it. */
  explains(before: string, after: string): boolean {
    const time = tickOf(before, after);
    if (!time) return false;
    for (const tick of this.ticks.values()) {
      const [lag, newLag] = [time.before - tick.before, time.after - tick.after];
      if (Math.abs(lag) <= FRESH && Math.abs(newLag) <= FRESH) return true;
      if (Math.abs(newLag - lag) <= Math.min(DRIFT, Math.abs(tick.after - tick.before) / 10)) return true;
    }
    return false;
  }

  /** An old text with the times that moved with the recording in their new form. Adds their regexes. */
  advance(before: string, after: string, regexes: Set<string>): string {
    const times = this.known ? after.match(TIME_IN_TEXT) : undefined;
    if (!times) return before;
    let at = 0;
    return before.replace(TIME_IN_TEXT, (old) => {
      const fresh = times.at(at++) ?? old;
      if (fresh === old || !this.explains(old, fresh)) return old;
      regexes.add(TIMES_IN_TEXT[/^\d/.test(old) ? 0 : 1]);
      return fresh;
    });
  }
}

/** Whether both values are times of day. A bare number needs a name that says so. */
export function isTime({ before, after, words }: Edit): boolean {
  return (!isEpoch(after) || TIME_NAME.test(words)) && tickOf(before, after) !== undefined;
}

/** Two texts as times of day, if both are. A date alone is none. */
export function tickOf(before: string, after: string): Tick | undefined {
  const old = isDayOnly(before) || isDayOnly(after) ? undefined : readTime(before);
  const fresh = old === undefined ? undefined : readTime(after);
  return old === undefined || fresh === undefined ? undefined : { before: old, after: fresh };
}
