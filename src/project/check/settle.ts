import { comparisonOf } from '../../core/diff/compare';
import { fingerprintView } from '../../core/fingerprint/fingerprint';
import type { View } from '../../core/rules/view';
import { isTooLongToHold, toleranceMayApply, viewOfFile } from '../fixtures/fixture-file';
import { problemWith, toProblem } from '../host';
import type { Project } from '../project';
import type { Comparer } from './comparer';
import { type AcceptedPair, type Paired, projectJudging } from './pairing';
import type { Verdict } from './verdict';

/** A fixture whose fingerprints have both moved from its entry's. */
export interface Unsettled {
  readonly project: Project;
  readonly verdict: Verdict;
  /** Its present version, if that is still at hand. */
  readonly view: (() => View) | undefined;
  /** Names one of the project's paths as reports do. */
  readonly nameOf: (path: string) => string;
}

/** Compares a fixture with its accepted version: it is changed, or stale, or it moved only as the rules allow. */
export function settle(unsettled: Unsettled, pair: Paired, comparer: Comparer | undefined): Verdict {
  const { project, verdict, view } = unsettled;
  const fixture = projectJudging(project, pair.path).fixtureAt(pair.path);
  const unexplained = (why: string): Verdict => {
    const note = `the accepted version cannot be shown: ${why}`;
    const reason = `a tolerance needs the accepted version from git's history, but ${why}`;
    return {
      ...verdict,
      note,
      ...(verdict.status !== 'new' && toleranceMayApply(fixture) && { problem: problemWith(fixture.file, reason) }),
    };
  };
  try {
    if (isTooLongToHold(fixture)) return { ...unexplained('the file is past 2 GiB'), method: 'fingerprint' };
    if ('whyNot' in pair) return unexplained(pair.whyNot);
    return { ...verdict, ...compare(unsettled, pair, view?.() ?? viewOfFile(fixture), comparer) };
  } catch (error) {
    return { ...verdict, status: 'invalid', problem: toProblem(fixture.file, error) };
  }
}

function compare(
  { project, verdict, nameOf }: Unsettled,
  pair: AcceptedPair,
  after: View,
  comparer: Comparer | undefined,
): Partial<Verdict> {
  const { path, entry, accepted } = pair;
  const before = pair.before();
  const { path: name, movedFrom } = verdict;
  const found = comparer?.compare({ project, path, name, movedFrom, earlierRules: pair.earlierRules() }, before, after);
  const { equal, method, drifts, toleratedCount } = found ?? comparisonOf(before, after);
  const facts = { method, hidden: found?.hidden };
  if (!equal)
    return {
      ...facts,
      decidedBy: 'diff',
      counts: found?.counts,
      changedPaths: found?.changedPaths,
      changedSideFiles: found?.changedSideFiles.map(nameOf),
    };
  const toStore = drifts ? { content: fingerprintView(before), raw: accepted.raw } : undefined;
  if (verdict.status === 'new') return { ...facts, toStore };
  const decidedBy = toleratedCount > 0 ? 'tolerance' : accepted.content === verdict.current?.content ? 'hash' : 'diff';
  return {
    ...facts,
    status: accepted.content === entry.content ? 'noise' : 'stale',
    decidedBy,
    tolerances: toleratedCount > 0 ? found?.tolerances : undefined,
    toStore,
  };
}
