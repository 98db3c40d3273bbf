import { Review } from '../project/compare/review';
import { pairsAgainstAccepted } from '../project/compare/since-accepted';
import { pairsOfPaths } from '../project/compare/two-paths';
import type { Versions } from '../project/compare/versions';
import { selectFixtures } from '../project/fixtures/selection';
import { counting } from '../project/host';
import type { Problem } from '../project/problem';
import type { Workspace } from '../project/workspace';
import { tellNotes, UsageError } from './context';
import { progressOf } from './terminal';

/** Whether the arguments are OLD and NEW, and not paths that narrow the fixtures. */
export function namesTwoVersions(paths: readonly string[], against: string | undefined): boolean {
  return paths.length === 2 && against === undefined;
}

/** Whether there are arguments, and none is a folder. */
export function namesOnlyFiles(workspace: Workspace, paths: readonly string[]): boolean {
  return paths.length > 0 && paths.every((path) => !workspace.host.stat(workspace.resolve(path))?.isFolder);
}

/** The versions to compare: OLD and NEW, or the fixtures against a git ref, or against their accepted versions. */
export function versionsFor(
  workspace: Workspace,
  paths: readonly string[],
  against: string | undefined,
  problems: Problem[],
): { pairs: Iterable<Versions>; review?: Review } {
  if (namesTwoVersions(paths, against))
    return { pairs: counting(pairsOfPaths(workspace, paths[0], paths[1]), progressOf('Comparing')) };
  if (paths.length > 2 && against === undefined)
    throw new UsageError('give OLD and NEW, or --against REF with any paths');
  const selection = selectFixtures(workspace, paths);
  const review = against === undefined ? undefined : new Review(workspace, selection, against, paths);
  tellNotes(workspace, selection.notes);
  problems.push(...selection.problems, ...(review?.unmatched ?? selection.unmatched));
  return {
    pairs: review?.pairs(progressOf('Comparing')) ?? pairsAgainstAccepted(workspace, selection, problems),
    review,
  };
}
