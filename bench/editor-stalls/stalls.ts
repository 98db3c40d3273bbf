import { appendFileSync, existsSync, readFileSync } from 'node:fs';

const SCHEDULE = '/proc/thread-self/schedstat';
const hasSchedule = existsSync(SCHEDULE);

/** The longest gap between the ticks of a 2 ms timer in the extension host, during some work. */
export interface Stall {
  readonly work: string;
  /** Less the time for which the thread was ready but had no core, where the system tells that. */
  readonly blocked: number;
  readonly wall: number;
  /** How long the whole of the work took. */
  readonly time: number;
  /** Whether this is work in which the extension has no part. */
  readonly isControl: boolean;
}

/** Declares a step of the benchmark, and records its longest stall. */
export function measured(work: string, task: () => Promise<unknown>, isControl = false): void {
  it(work, async function () {
    this.timeout(0);
    const waited = () => (hasSchedule ? Number(readFileSync(SCHEDULE, 'latin1').split(' ')[1]) / 1e6 : 0);
    const stall = { work, blocked: 0, wall: 0, time: 0, isControl };
    let [lastWait, lastTime] = [waited(), performance.now()];
    const tick = () => {
      const [wait, time] = [waited(), performance.now()];
      stall.wall = Math.max(stall.wall, time - lastTime);
      stall.blocked = Math.max(stall.blocked, time - lastTime - (wait - lastWait));
      [lastWait, lastTime] = [wait, time];
    };
    const timer = setInterval(tick, 2);
    const started = performance.now();
    await task().finally(() => clearInterval(timer));
    stall.time = performance.now() - started;
    tick();
    appendFileSync(process.env.FIXTURE_GUARD_STALLS!, `${JSON.stringify(stall)}\n`);
  });
}
