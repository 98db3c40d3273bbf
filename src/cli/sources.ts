import { type Versions, pairsAgainstAccepted, pairsAgainstRef, pairsOfPaths } from '../project/check/pairs';
import { selectFixtures } from '../project/fixtures/selection';
import { GitError } from '../project/host';
import { type Problem, toProblem } from '../project/problem';
import type { Workspace } from '../project/workspace';
import { UsageError } from './context';
import { progressOf } from './terminal';

/** Whether the arguments are OLD and NEW, and not paths that narrow the fixtures. */
export function namesTwoVersions(paths: readonly string[], against: string | undefined): boolean {
  return paths.length === 2 && against === undefined;
}

/** The versions to compare: OLD and NEW, or the fixtures against a git ref, or against their accepted versions. */
export function* pairsFor(
  workspace: Workspace,
  paths: readonly string[],
  against: string | undefined,
  problems: Problem[],
): Generator<Versions> {
  if (namesTwoVersions(paths, against)) {
    const pairs = pairsOfPaths(workspace, paths[0], paths[1]);
    const progress = progressOf('Comparing');
    for (const [index, pair] of pairs.entries()) {
      progress(index, pairs.length);
      yield pair;
    }
    return;
  }
  if (paths.length > 2 && against === undefined)
    throw new UsageError('give OLD and NEW, or --against REF with any paths');
  const selection = selectFixtures(workspace, paths);
  problems.push(...selection.problems, ...selection.unmatched);
  for (const part of selection.parts) {
    try {
      yield* against === undefined
        ? pairsAgainstAccepted(workspace, part, problems)
        : pairsAgainstRef(workspace, part, against);
    } catch (error) {
      if (error instanceof GitError) throw error;
      problems.push(toProblem(part.project.lockFile, error));
    }
  }
}
