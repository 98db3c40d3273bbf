import { basename } from 'node:path';
import { scalarText } from '../../core/json/value';
import { exchangesOf, layoutOf, pathsIn, valueAt } from '../../core/recorders/exchange';
import { MAPPINGS_FOLDER } from '../../core/recorders/table';
import { timeOf } from '../../core/recording/surroundings';
import type { View } from '../../core/rules/view';
import { Judge } from '../../core/scan/judge';
import { folderOf } from '../../core/text/file-names';
import { exactly, pathShapeOf } from '../../core/text/path-shapes';
import { fractionOf } from '../../core/text/times';
import { globFor } from '../fixtures/globs';
import type { Progress } from '../host';
import { forEachView, type Project } from '../project';
import { type Addition, describeAddition } from './addition';

/** Fewer tests than this may well run within one second. */
const FEWEST_FOR_A_CONSTANT = 4;
/** A quick suite may run a few dozen tests within one second, but not this many. */
const TOO_MANY_FOR_A_SECOND = 50;
/** People write a whole minute, or digits in a row. A real clock shows one of these once in sixty times. */
const WRITTEN_BY_HAND = /:00Z$|T(?:12:34:56|01:02:03|(\d\d):\1:\1)Z$/;
/** Where each request gets a file of its own, one test fills several within a second. */
const REQUESTS_IN_A_TEST = 5;
const NAMED_BY_HASH = /^[\da-f]{40}\.\w+$/;

/** What a project's recorders call for before any one field is looked at: side files, generated names and constants. */
export function recorderAdditions(project: Project, paths: readonly string[], progress?: Progress): Addition[] {
  const additions = new Map<string, Addition>();
  const add = (addition: Addition): unknown => additions.set(describeAddition(addition), addition);
  const clocks = new ClockTally();
  const take = (path: string, view: View): void => {
    clocks.add(view);
    const layout = layoutOf(view.document);
    if (!layout) return;
    const { sideFiles, generatesNames, name } = layout.recorder;
    if (generatesNames) add({ key: 'generatedNames', entry: folderGlob(path), reason: `${name} names its files anew` });
    for (const steps of pathsIn(sideFiles?.at)) {
      const named = exchangesOf(view.document)
        .map(({ value }) => scalarText(valueAt(value, steps)))
        .find(Boolean);
      if (!sideFiles || named === undefined) continue;
      const selector = exactly(pathShapeOf([...(layout.listPath ? [...layout.listPath, 0] : []), ...steps]));
      add({ rule: { kind: 'sideFiles', selector, in: sideFiles.in }, reason: 'a body in a file of its own' });
      // Playwright leaves the bodies of earlier recordings lying about.
      if (NAMED_BY_HASH.test(named))
        add({
          key: 'fixtures',
          entry: `!**/${'[0-9a-f]'.repeat(8)}${'?'.repeat(32)}.*`,
          reason: 'bodies that are named by their hash',
        });
    }
  };
  forEachView(project, paths, take, progress);
  for (const time of clocks.constants())
    add({ rule: { kind: 'frozen', selector: '$', time }, reason: 'the same in most fixtures, so a constant' });
  return [...additions.values()];
}

function folderGlob(path: string): string {
  const folder = folderOf(path);
  return basename(folder) === MAPPINGS_FOLDER ? `**/${MAPPINGS_FOLDER}/*` : globFor(folder).replace(/\*\*$/, '') + '*';
}

/** Counts the fixtures in which each second is read as the clock. */
class ClockTally {
  private readonly seconds = new Map<number, { tests: number; readonly fractions: Set<string> }>();
  private tests = 0;

  add(view: View): void {
    // A server on the same machine answers a whole suite within one second.
    if (exchangesOf(view.document).some(({ isLocal }) => isLocal)) return;
    const weight = layoutOf(view.document)?.recorder.generatesNames ? 1 / REQUESTS_IN_A_TEST : 1;
    const counted = new Set<number>();
    for (const field of Judge.of(view).recording.facts.clockFields.values()) {
      const time = timeOf(field);
      if (time === undefined) continue;
      const tally = this.seconds.get(time) ?? { tests: 0, fractions: new Set() };
      this.seconds.set(time, tally);
      if (!counted.has(time)) tally.tests += weight;
      counted.add(time);
      tally.fractions.add(fractionOf(field.text));
    }
    if (counted.size > 0) this.tests += weight;
  }

  /** A real clock that fell in one second would still differ in its fractions. */
  constants(): string[] {
    return [...this.seconds].flatMap(([second, { tests, fractions }]) => {
      const time = new Date(second).toISOString().replace('.000', '');
      const isShared = tests >= FEWEST_FOR_A_CONSTANT && 2 * tests > this.tests;
      const isUnlikely = tests >= TOO_MANY_FOR_A_SECOND || WRITTEN_BY_HAND.test(time);
      return isShared && isUnlikely && [...fractions].filter(Boolean).length <= 1 ? time : [];
    });
  }
}
