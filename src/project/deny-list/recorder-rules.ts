import { basename } from 'node:path';
import { scalarText } from '../../core/json/value';
import { exchangesOf } from '../../core/recorders/exchange';
import { layoutOf, pathsIn, valueAt } from '../../core/recorders/layout';
import type { View } from '../../core/rules/view';
import { FileScan } from '../../core/scan/file-scan';
import { timeOf } from '../../core/signals/evidence/field-times';
import { folderOf } from '../../core/text/file-names';
import { exactly, pathShapeOf } from '../../core/text/path-shapes';
import { forEachView } from '../fixtures/fixture-file';
import { globFor } from '../fixtures/globs';
import type { Progress } from '../host';
import type { Project } from '../project';
import { type Addition, describeAddition } from './addition';

const FEWEST_FOR_A_CONSTANT = 4;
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
    if (generatesNames)
      add({ key: 'generatedNames', entry: folderGlob(path, '*'), reason: `${name} names its files anew` });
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

function folderGlob(path: string, files: string): string {
  const folder = folderOf(path);
  return basename(folder) === 'mappings' ? `**/mappings/${files}` : globFor(folder).replace(/\*\*$/, '') + files;
}

/** Counts the fixtures in which each second is read as the clock. */
class ClockTally {
  private readonly seconds = new Map<number, { files: number; readonly times: Set<number> }>();
  private files = 0;

  add(view: View): void {
    // A server on the same machine answers a whole suite within one second.
    if (exchangesOf(view.document).some(({ isLocal }) => isLocal)) return;
    const times = FileScan.of(view).recording.clockFields.flatMap((field) => timeOf(field) ?? []);
    if (times.length > 0) this.files++;
    for (const second of new Set(times.map(secondOf))) {
      const tally = this.seconds.get(second) ?? { files: 0, times: new Set() };
      this.seconds.set(second, tally);
      tally.files++;
      for (const time of times) if (secondOf(time) === second) tally.times.add(time);
    }
  }

  /** A real clock that fell in one second would still differ in its fractions. */
  constants(): string[] {
    return [...this.seconds.values()].flatMap(({ files, times }) =>
      files >= FEWEST_FOR_A_CONSTANT && 2 * files > this.files && times.size === 1
        ? new Date([...times][0]).toISOString().replace('.000', '')
        : [],
    );
  }
}

function secondOf(time: number): number {
  return Math.floor(time / 1000);
}
