import { foldIntoFolders, type PlanLimits } from '../../core/propose/plan';
import { Planner } from '../../core/propose/planner';
import { discover } from '../fixtures/discovery';
import type { Selected } from '../fixtures/selection';
import type { Progress } from '../host';
import { forEachView, type Project } from '../project';
import { type Addition, type ProjectPlan, spareNamesOf } from './addition';
import { newDenyListText, withAdditions } from './edit';
import { recorderAdditions } from './recorder-rules';

/** Each round scans every fixture, and what a third would still miss is left to the next `scan`. */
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
  return { project, ...planner.finish({ spareNames: spareNamesOf(project, 'warnings'), ...limits }) };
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
  // One rule can bring another to light, since new rules change what counts as data.
  for (let round = 0; round < ROUNDS; round++) {
    const next = withAdditions(
      text,
      planForWarnings(project.with({ draft: text }), within ? paths : loose, { within }, progress).proposals,
    );
    text = next.text;
    proposed = [...proposed, ...next.added];
    if (!next.added.some((addition) => 'rule' in addition && addition.rule.kind === 'decode')) break;
  }
  return proposed;
}
