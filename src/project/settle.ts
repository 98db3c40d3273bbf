import type { Operation } from '../core/diff/change';
import { compareViews } from '../core/diff/compare';
import type { Explainer } from '../core/diff/explainer';
import { shortenSecrets } from '../core/diff/secrets';
import { LimitError } from '../core/json/input-error';
import { shapeToSelector } from '../core/json/paths';
import { forEachCovered } from '../core/rules/coverage';
import type { View } from '../core/rules/view';
import type { AcceptedVersion, Search } from './accepted-version';
import { readFixture, viewOfFile } from './fixture-file';
import { problemWith, toProblem } from './problem';
import type { Project } from './project';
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
  try {
    if ('whyNot' in search) {
      const note = `the accepted version cannot be shown: ${search.whyNot}`;
      const undecided =
        rules.rules.some(({ kind }) => kind === 'tolerance') &&
        hasTolerance(readFixture(project.host, file, rules).view);
      if (!undecided) return { note };
      return {
        note,
        problem: problemWith(file, `a tolerance needs the accepted version from git's history, but ${search.whyNot}`),
      };
    }
    if (search.version.content === current?.content) return { status: 'stale' };
    return compare(verdict, search.version, viewOfFile(project.host, file, rules), explainer);
  } catch (error) {
    if (error instanceof LimitError)
      return { method: 'fingerprint', note: `compared by fingerprint alone: ${error.reason}` };
    return { status: 'invalid', problem: toProblem(file, error) };
  }
}

function compare(
  verdict: Verdict,
  accepted: AcceptedVersion,
  view: View,
  explainer: Explainer | undefined,
): Partial<Verdict> {
  const { equal, method, differences, tolerated } = compareViews(accepted.view, view);
  if (equal) {
    const tolerances = [...new Map(tolerated.map(({ tolerance }) => [JSON.stringify(tolerance), tolerance])).values()];
    const status = accepted.content === verdict.stored?.content ? 'noise' : 'stale';
    return {
      status,
      decidedBy: 'tolerance',
      tolerances,
      method,
      toStore: { content: accepted.content, raw: accepted.raw },
    };
  }
  explainer?.add(verdict.path, accepted.view, view);
  const counts: Partial<Record<Operation, number>> = {};
  const shapes = new Set<string>();
  for (const { op, path } of differences) {
    counts[op] = (counts[op] ?? 0) + 1;
    if (shapes.size < MOST_LOGGED_PATHS) shapes.add(shapeToSelector(path));
  }
  return { decidedBy: 'diff', method, counts, changedPaths: [...shapes].map((shape) => shortenSecrets([], shape)) };
}

function hasTolerance(view: View): boolean {
  let found = false;
  forEachCovered(view, ({ rule }) => (found ||= rule.kind === 'tolerance'));
  return found;
}
