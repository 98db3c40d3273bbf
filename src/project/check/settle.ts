import { comparisonOf } from '../../core/diff/compare';
import type { Method } from '../../core/diff/place';
import type { FileComparison } from '../../core/explain/explainer';
import { fingerprintView } from '../../core/fingerprint/fingerprint';
import type { View } from '../../core/rules/view';
import { isTooLongToHold, toleranceMayApply, viewOfFile } from '../fixtures/fixture-file';
import type { Reading } from '../fixtures/reading';
import { problemWith, toProblem } from '../host';
import type { Project } from '../project';
import type { Comparer } from './comparer';
import { takeExplained } from './explain-ahead';
import { type AcceptedPair, type Paired, projectJudging } from './pairing';
import type { Verdict } from './verdict';

/** A fixture whose fingerprints have both moved from its entry's. */
export interface Unsettled {
  readonly project: Project;
  readonly verdict: Verdict;
  /** Its present version, if that is still at hand. */
  readonly reading: Pick<Reading, 'key' | 'view'> | undefined;
  /** Names one of the project's paths as reports do. */
  readonly nameOf: (path: string) => string;
}

/** Compares a fixture with its accepted version: it is changed, or stale, or it moved only as the rules allow. */
export function settle(unsettled: Unsettled, pair: Paired, comparer: Comparer | undefined): Verdict {
  const { project, verdict, reading } = unsettled;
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
    const isPlain = verdict.movedFrom === undefined && pair.accepted.content === pair.entry.content;
    const found =
      isPlain && comparer && takeExplained(project, comparer, verdict.path, [pair.accepted.key, reading?.key]);
    if (found) comparer.noteAgainstLock(project, pair.path);
    if (found) return { ...verdict, ...asChanged(found.method, found, unsettled) };
    return { ...verdict, ...compare(unsettled, pair, reading?.view() ?? viewOfFile(fixture), comparer) };
  } catch (error) {
    return { ...verdict, status: 'invalid', problem: toProblem(fixture.file, error) };
  }
}

function compare(
  unsettled: Unsettled,
  pair: AcceptedPair,
  after: View,
  comparer: Comparer | undefined,
): Partial<Verdict> {
  const { project, verdict } = unsettled;
  const { path, entry, accepted } = pair;
  const before = pair.before();
  const { path: name, movedFrom } = verdict;
  const found = comparer?.compare({ project, path, name, movedFrom, earlierRules: pair.earlierRules() }, before, after);
  const { equal, method, drifts, toleratedCount } = found ?? comparisonOf(before, after);
  if (!equal || found?.hidden) comparer?.noteAgainstLock(project, path);
  if (!equal) return asChanged(method, found, unsettled);
  const facts = { method, hidden: found?.hidden };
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

function asChanged(method: Method, found: FileComparison | undefined, { nameOf }: Unsettled): Partial<Verdict> {
  const { hidden, counts, changedPaths, changedSideFiles } = found ?? {};
  return { method, hidden, decidedBy: 'diff', counts, changedPaths, changedSideFiles: changedSideFiles?.map(nameOf) };
}
