import { basename } from 'node:path';
import { checkSelection } from '../../project/check/check';
import { Comparer } from '../../project/check/comparer';
import { Review, type RuleChanges } from '../../project/compare/review';
import { explainPairs } from '../../project/compare/versions';
import type { FileSecret } from '../../project/fixtures/reading';
import { counting, gitOf, type Problem, problemWith, toProblem, withFile } from '../../project/host';
import { withUsableRules } from '../inspect';
import type { Job } from '../survey';
import type { Row } from '../view-rows';
import { changeRows } from './change-rows';

/** The branches that a review can be against, the most recently changed first. */
export function branches({ open }: Job, folder: string): string[] {
  return withFile(folder, () => gitOf(open.host).branches(folder));
}

/** The grouped changes: of every fixture since HEAD left `branch`, or else of `files` since they were accepted. */
export function changes({ open, progress }: Job, { files, branch }: { files: string[]; branch?: string }): Row[] {
  const usable = withUsableRules(open);
  const folders = [...usable.selections()].flatMap(({ workspace, selection }): Row | [] => {
    const problems: Problem[] = [];
    const comparer = new Comparer(true);
    const secrets: FileSecret[] = [];
    let ruleChanges: RuleChanges[] = [];
    if (branch === undefined) {
      const changed = new Set(files);
      const parts = selection.parts.map((part) => ({
        ...part,
        paths: part.paths.filter((path) => changed.has(part.project.fileAt(path))),
        includes: () => false,
      }));
      for (const { file, note } of checkSelection(
        workspace,
        { parts, problems: [], unmatched: [] },
        { comparer, progress },
      ).verdicts)
        if (note !== undefined) problems.push(problemWith(file, note));
    } else {
      try {
        const review = new Review(workspace, selection, branch, [workspace.folder]);
        const pairs = [...review.pairs()].filter(({ file }) => usable.folderOf(file) === workspace.folder);
        explainPairs(comparer, counting(pairs, progress), problems, { secrets });
        ruleChanges = review.ruleChanges();
      } catch (error) {
        problems.push(toProblem(workspace.folder, error));
      }
    }
    const id = `changes/${workspace.folder}`;
    const found = {
      explanation: comparer.explanation,
      plans: comparer.plans({}, progress),
      ruleChanges,
      problems,
      secrets,
    };
    const children = changeRows({ id, workspace, ...found, isReview: branch !== undefined });
    return children.length > 0
      ? { id, label: basename(workspace.folder), icon: 'project', expanded: true, children }
      : [];
  });
  return folders.length === 1 ? [...(folders[0].children ?? [])] : folders;
}
