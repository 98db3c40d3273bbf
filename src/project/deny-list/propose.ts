import { Explainer } from '../../core/explain/explainer';
import { collectInto, foldedKeys, type GroupedChange } from '../../core/propose/evidence';
import { foldIntoFolders, type PlanLimits, type Proposal } from '../../core/propose/plan';
import { Planner } from '../../core/propose/planner';
import type { View } from '../../core/rules/view';
import { Judge } from '../../core/scan/judge';
import { discover } from '../fixtures/discovery';
import type { Selected } from '../fixtures/selection';
import { earlierVersions } from '../git/earlier-recordings';
import { type Progress, unlessUnreadable } from '../host';
import { forEachView, type Project } from '../project';
import { type Addition, type ProjectPlan, spareNamesOf } from './addition';
import { newDenyListText, withAdditions } from './edit';
import { recorderAdditions } from './recorder-rules';

/** The rules that would end the warnings of some files, checked against every fixture of their project. */
export function planForWarnings(
  project: Project,
  paths: readonly string[],
  limits: Partial<PlanLimits> = {},
  progress?: Progress,
): ProjectPlan & { readonly fromHistory: readonly Proposal[] } {
  const planner = new Planner('warnings');
  const all = [...new Set([...discover(project).paths, ...paths])];
  const history = earlierVersions(project, all);
  const explainer = new Explainer({ examples: 1 });
  const add = (path: string, view: View): void => {
    const recordings = (history.get(path) ?? []).flatMap((earlier) => recordedSince(explainer, path, earlier, view));
    planner.add(path, view, recordings.flat(), recordings.length);
  };
  forEachView(project, [...new Set([...history.keys(), ...all])], add, progress);
  const folded = foldedKeys(explainer.finish().groups);
  const plan = planner.finish({ spareNames: spareNamesOf(project, 'warnings'), ...limits }, folded);
  return { project, ...plan, fromHistory: [...folded].flatMap((key) => plan.offers.get(key)?.proposals ?? []) };
}

/** The changes since an earlier version, if that was another recording. An edit by hand shows nothing about noise. */
function recordedSince(explainer: Explainer, path: string, earlier: () => View, view: View): GroupedChange[][] {
  const before = unlessUnreadable(earlier);
  if (!before) return [];
  const changes: GroupedChange[] = [];
  explainer.add(path, before, view, { onChange: collectInto(changes) });
  const [then, now] = [before, view].map((each) => Judge.of(each).recording.firstReading);
  return then !== now || changes.some(({ noise }) => noise) ? [changes] : [];
}

/** All that is proposed for a project's selected files. Where only some are selected, its rules reach only those. */
export function proposeRules({ project, paths }: Pick<Selected, 'project' | 'paths'>, progress?: Progress): Addition[] {
  const selected = new Set(paths);
  const others = discover(project).paths.filter((path) => !selected.has(path));
  const within = others.length > 0 ? { only: foldIntoFolders(paths, others) } : undefined;
  const loose = paths.filter((path) => !project.isFixturePath(path));
  const { text, added } = withAdditions(
    project.denyList?.text ?? newDenyListText(),
    within ? [] : recorderAdditions(project, paths, progress),
  );
  const { proposals } = planForWarnings(project.with({ draft: text }), within ? paths : loose, { within }, progress);
  return [...added, ...withAdditions(text, proposals).added];
}
