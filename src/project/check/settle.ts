import { streamDifferences } from '../../core/diff/compare';
import { DEFAULT_LIMITS } from '../../core/diff/limits';
import type { Operation } from '../../core/diff/place';
import type { Explainer } from '../../core/explain/explainer';
import type { Tolerance } from '../../core/rules/rule';
import type { View } from '../../core/rules/view';
import { exactly, shapeOf } from '../../core/text/path-shapes';
import { isTooLongToHold, toleranceMayApply, viewOfFile } from '../fixtures/fixture-file';
import { problemWith, toProblem } from '../problem';
import type { Project } from '../project';
import type { AcceptedVersion, Search } from './accepted-version';
import type { Verdict } from './verdict';

const MOST_LOGGED_PATHS = 200;

/** Settles a fixture whose fingerprints have both moved: changed, stale, or within tolerance. */
export function settle(
  project: Project,
  verdict: Verdict,
  search: Search,
  explainer: Explainer | undefined,
): Partial<Verdict> {
  const { file, current } = verdict;
  const rules = project.rulesFor(search.path);
  const unexplained = (why: string): Partial<Verdict> => {
    const note = `the accepted version cannot be shown: ${why}`;
    if (!toleranceMayApply(project.host, file, rules)) return { note };
    return {
      note,
      problem: problemWith(file, `a tolerance needs the accepted version from git's history, but ${why}`),
    };
  };
  try {
    if ('version' in search && search.version.content === current?.content) return { status: 'stale' };
    if (isTooLongToHold(project.host, file)) return { ...unexplained('the file is past 2 GiB'), method: 'fingerprint' };
    if ('whyNot' in search) return unexplained(search.whyNot);
    return compare(verdict, search.version, viewOfFile(project.host, file, rules), explainer);
  } catch (error) {
    return { status: 'invalid', problem: toProblem(file, error) };
  }
}

function compare(
  verdict: Verdict,
  accepted: AcceptedVersion,
  view: View,
  explainer: Explainer | undefined,
): Partial<Verdict> {
  const counts: Partial<Record<Operation, number>> = {};
  const shapes = new Set<string>();
  const tolerances = new Set<Tolerance>();
  const { equal, method } = streamDifferences(accepted.view, view, DEFAULT_LIMITS, {
    difference({ op, path }) {
      counts[op] = (counts[op] ?? 0) + 1;
      // Member names that are data, such as ids, are left out: the log holds no value.
      if (shapes.size < MOST_LOGGED_PATHS) shapes.add(exactly(shapeOf(path)));
    },
    tolerated: (_, tolerance) => tolerances.add(tolerance),
  });
  if (!equal) {
    explainer?.add(verdict.path, accepted.view, view);
    return { decidedBy: 'diff', method, counts, changedPaths: [...shapes] };
  }
  const { content, raw } = accepted;
  const status = content === verdict.stored?.content ? 'noise' : 'stale';
  return { status, decidedBy: 'tolerance', tolerances: [...tolerances], method, toStore: { content, raw } };
}
