import { isStreamed, viewOfFile } from '../fixtures/fixture-file';
import { unlessUnreadable } from '../host';
import type { Project } from '../project';
import type { Comparer } from './comparer';
import { pairWithAccepted, projectJudging } from './pairing';
import type { Verdict } from './verdict';

/** Shows a comparer the fixtures that came, went or were renamed, so that a narrowed gate can judge them too. */
export function explainLone(project: Project, verdicts: ReadonlyMap<string, Verdict>, comparer: Comparer): void {
  const { explainer } = comparer;
  const gone: string[] = [];
  for (const [path, { status, path: name, movedFrom, movedTo, note }] of verdicts) {
    if (status === 'missing' && movedTo === undefined && note === undefined) gone.push(path);
    else if (status === 'new' && movedFrom !== undefined) explainer.addRename(name, movedFrom);
    else if (status === 'new') {
      const fixture = projectJudging(project, path).fixtureAt(path);
      const view = isStreamed(fixture) ? undefined : unlessUnreadable(() => viewOfFile(fixture));
      if (view) explainer.addLone(name, 'added', view);
      comparer.noteAgainstLock(project, path);
    }
  }
  for (const pair of pairWithAccepted(project, gone)) {
    explainer.addLone(
      verdicts.get(pair.path)?.path ?? pair.path,
      'removed',
      'before' in pair ? unlessUnreadable(pair.before) : undefined,
    );
    comparer.noteAgainstLock(project, pair.path);
  }
}
