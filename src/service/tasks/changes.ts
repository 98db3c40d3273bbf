import { basename } from 'node:path';
import type { Explanation } from '../../core/explain/change';
import { Explainer } from '../../core/explain/explainer';
import { checkSelection } from '../../project/check/check';
import { explainPairs } from '../../project/check/compare-pairs';
import { type Versions, pairsAgainstRef } from '../../project/check/pairs';
import type { Progress } from '../../project/check/warnings';
import type { Selected } from '../../project/fixtures/selection';
import { gitOf } from '../../project/host';
import { type Problem, problemWith, toProblem, withFile } from '../../project/problem';
import type { Workspace } from '../../project/workspace';
import { withUsableRules } from '../inspect';
import type { Row } from '../outline';
import { reviewBase } from '../sides';
import { changeRows } from './change-rows';
import type { Job } from './job';

/** The branches that a review can be against, the most recently changed first. */
export function branches({ open }: Job, folder: string): string[] {
  return withFile(folder, () => gitOf(open.host).branches(folder));
}

/** The grouped changes: of every fixture since HEAD left `branch`, or else of `files` since they were accepted. */
export function changes({ open, progress }: Job, { files, branch }: { files: string[]; branch?: string }): Row[] {
  const changed = new Set(files);
  const projects: Row[] = [];
  for (const { workspace, selection } of withUsableRules(open).selections()) {
    for (const part of selection.parts) {
      const { project } = part;
      const paths = part.paths.filter((path) => branch !== undefined || changed.has(project.fileAt(path)));
      if (paths.length === 0) continue;
      const problems: Problem[] = [];
      const explanation =
        branch === undefined
          ? sinceAccepted(workspace, { ...part, paths }, progress, problems)
          : explainPairs(pairsSince(workspace, part, branch, progress, problems), problems);
      const id = `changes/${workspace.folder}/${project.root}`;
      const children = changeRows({ id, workspace, project, explanation, problems, listFiles: branch !== undefined });
      if (children.length > 0)
        projects.push({ id, label: basename(project.root), icon: 'project', expanded: true, children });
    }
  }
  return projects.length === 1 ? [...(projects[0].children ?? [])] : projects;
}

function sinceAccepted(workspace: Workspace, part: Selected, progress: Progress, problems: Problem[]): Explanation {
  const explainer = new Explainer();
  const selection = { parts: [{ ...part, includes: () => false }], problems: [], unmatched: [] };
  for (const { file, note } of checkSelection(workspace, selection, { explainer, progress }).verdicts) {
    if (note !== undefined) problems.push(problemWith(file, note));
  }
  return explainer.finish();
}

function* pairsSince(
  workspace: Workspace,
  part: Selected,
  branch: string,
  progress: Progress,
  problems: Problem[],
): Generator<Versions> {
  try {
    let done = 0;
    for (const pair of pairsAgainstRef(workspace, part, reviewBase(part.project, branch))) {
      progress(done++, part.paths.length);
      yield pair;
    }
  } catch (error) {
    problems.push(toProblem(part.project.root, error));
  }
}
