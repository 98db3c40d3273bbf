import type { PlanLimits } from '../../core/propose/plan';
import { causeOfWarning, Planner } from '../../core/propose/planner';
import { foldIntoFolders } from '../../core/propose/scopes';
import type { View } from '../../core/rules/view';
import type { FileWarning } from '../check/warnings';
import { discover } from '../fixtures/discovery';
import { forEachView } from '../fixtures/fixture-file';
import type { Selected } from '../fixtures/selection';
import type { Progress } from '../host';
import type { Project } from '../project';
import type { Workspace } from '../workspace';
import { type Addition, type ProjectPlan, type RuleOffer, spareNamesOf, toAdditions } from './addition';
import { newDenyListText, withAdditions } from './edit';
import { recorderAdditions } from './recorder-rules';

const ROUNDS = 3;

/** The rules that would end the warnings of some files, checked against every fixture of their project. */
export function planForWarnings(
  project: Project,
  paths: readonly string[],
  limits: Partial<PlanLimits> = {},
  progress?: Progress,
): ProjectPlan {
  const planner = new Planner('warnings');
  forEachView(
    project,
    [...new Set([...discover(project).paths, ...paths])],
    (path, view) => planner.add(path, view),
    progress,
  );
  return { project, ...toAdditions(planner.finish({ spareNames: spareNamesOf(project, 'warnings'), ...limits })) };
}

/** What is on offer for each of some warnings. */
export function offersForWarnings(
  workspace: Workspace,
  parts: readonly Selected[],
  warnings: readonly FileWarning[],
): Map<FileWarning, RuleOffer> {
  const offers = new Map<FileWarning, RuleOffer>();
  for (const { project, paths } of parts) {
    const pathByName = new Map(paths.map((path) => [workspace.nameOf(project.fileAt(path)), path]));
    let plan: ProjectPlan | undefined;
    for (const warning of warnings) {
      const path = pathByName.get(warning.file);
      const offer =
        path === undefined
          ? undefined
          : (plan ??= planForWarnings(project, paths)).offers.get(causeOfWarning(path, warning.selector));
      if (path !== undefined) offers.set(warning, offer ?? { additions: [], whyNot: warning.whyNoRule });
    }
  }
  return offers;
}

/** The same for a document that belongs to no project. */
export function offersForOneView(view: View, warnings: readonly FileWarning[]): Map<FileWarning, RuleOffer> {
  const planner = new Planner('warnings');
  if (warnings.length > 0) planner.add('', view);
  const { offers } = toAdditions(planner.finish({ spareNames: 0 }));
  return new Map(
    warnings.map((warning) => [
      warning,
      offers.get(causeOfWarning('', warning.selector)) ?? { additions: [], whyNot: warning.whyNoRule },
    ]),
  );
}

/** All that is proposed for a project's selected files. Where only some are selected, its rules reach only those. */
export function proposeRules({ project, paths }: Pick<Selected, 'project' | 'paths'>, progress?: Progress): Addition[] {
  const selected = new Set(paths);
  const others = discover(project).paths.filter((path) => !selected.has(path));
  const within = others.length > 0 ? { only: foldIntoFolders(paths, others) } : undefined;
  const loose = paths.filter((path) => !project.isFixturePath(path));
  let { text, added: proposed } = withAdditions(
    project.denyList?.text ?? newDenyListText(),
    within ? [] : recorderAdditions(project, paths, progress),
  );
  // One rule can bring another to light, as when a decoded body turns out to hold a second.
  for (let round = 0; round < ROUNDS; round++) {
    const next = withAdditions(
      text,
      planForWarnings(project.with({ draft: text }), within ? paths : loose, { within }, progress).additions,
    );
    [text, proposed] = [next.text, [...proposed, ...next.added]];
    if (!next.added.some((addition) => 'rule' in addition && addition.rule.kind === 'decode')) break;
  }
  return proposed;
}
