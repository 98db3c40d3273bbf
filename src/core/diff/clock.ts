import type { Edit } from './edit';
import { momentOf } from './moments';

const FRESH = 5 * 60;
const DRIFT = 15 * 60;
const MOST_TICKS = 64;
const TIME_NAME = /\b(?:at|on|time|date|datetime|created|expires?|expiry|expiration|exp|nbf|since|until|epoch|start|end)\b/;

interface Tick {
  readonly before: number;
  readonly after: number;
}

/** When each side of one file was recorded, as far as its changes tell. */
export class Clock {
  private readonly ticks = new Map<number, Tick>();

  get known(): boolean {
    return this.ticks.size > 0;
  }

  /** Notes a time that is known to move with the recording. */
  note(edit: Edit): void {
    const tick = tickOf(edit.before, edit.after);
    if (tick && this.ticks.size < MOST_TICKS) this.ticks.set(Math.floor(tick.after / 60), tick);
  }

  /** Whether two times are each as recent as their recording, or as far from it. */
  moves(before: string, after: string): boolean {
    const time = tickOf(before, after);
    if (!time) return false;
    for (const tick of this.ticks.values()) {
      const [lag, newLag] = [time.before - tick.before, time.after - tick.after];
      if (Math.abs(lag) <= FRESH && Math.abs(newLag) <= FRESH) return true;
      if (Math.abs(newLag - lag) <= Math.min(DRIFT, Math.abs(tick.after - tick.before) / 10)) return true;
    }
    return false;
  }
}

/** Whether both values are times. A bare number needs a name that says so. */
export function isTime({ before, after, words }: Edit): boolean {
  const moment = momentOf(after);
  return moment !== undefined && momentOf(before) !== undefined && (!moment.bare || TIME_NAME.test(words));
}

function tickOf(before: string, after: string): Tick | undefined {
  const [old, fresh] = [momentOf(before), momentOf(after)];
  return old && fresh && { before: old.seconds, after: fresh.seconds };
}
