import type { Fingerprints } from '../../core/fingerprint/fingerprint';
import type { Impact } from '../../core/rules/deny-list-schema';
import { discover } from '../fixtures/discovery';
import { readFixture } from '../fixtures/fixture-file';
import type { Selected, Selection } from '../fixtures/selection';
import { acceptedVersionsOf } from '../git/accepted-versions';
import { counting, type Progress } from '../host';
import { entriesOf } from '../lock/entries';
import { pickEntries } from '../lock/lock';
import { migrated } from '../lock/version-1';
import { type Problem, toProblem, unlessUnreadable } from '../problem';
import type { Project } from '../project';
import type { Workspace } from '../workspace';
import type { Comparer } from './comparer';
import { isGeneratedRename, renamesOf } from './renames';
import { settle } from './settle';
import type { Status, Verdict } from './verdict';
import { warningsOf } from './warnings';

/** What a check does beyond giving statuses. */
export interface CheckOptions {
  /** Which fixtures to scan for warnings. */
  readonly warnings?: 'all' | 'new';
  /** Is given each changed fixture whose accepted version can be had. Without it, verdicts have no impacts. */
  readonly comparer?: Comparer | undefined;
  /** In place of the deny-list's. */
  readonly failOn?: readonly Impact[] | undefined;
  readonly progress?: Progress | undefined;
}

/** The verdicts of a check, and the problems that are not one fixture's. */
export interface CheckResult {
  readonly verdicts: readonly Verdict[];
  readonly problems: readonly Problem[];
}

/** Checks the selected fixtures against their locks. It writes nothing. */
export function checkSelection(workspace: Workspace, selection: Selection, options: CheckOptions = {}): CheckResult {
  const problems = [...selection.problems];
  const verdicts = selection.parts.flatMap((part) => {
    const problem = lockProblemOf(part.project);
    if (problem) problems.push(problem);
    return problem && !unlessUnreadable(() => part.project.lock)
      ? []
      : [...checkPart(workspace, part, options).values()];
  });
  return { verdicts: options.comparer?.withImpacts(verdicts) ?? verdicts, problems };
}

/** Why a project's lock cannot be trusted, if it cannot. */
export function lockProblemOf(project: Project): Problem | undefined {
  try {
    const line = project.lock?.conflict?.line;
    const reason = 'the lock has merge conflict markers; "fixture-guard accept" repairs them';
    return line === undefined ? undefined : { file: project.lockFile, line, column: 1, reason };
  } catch (error) {
    return toProblem(project.lockFile, error);
  }
}

/** The verdicts of one project's selected fixtures and entries, by path from its folder. Its lock must be readable. */
export function checkPart(workspace: Workspace, part: Selected, options: CheckOptions = {}): Map<string, Verdict> {
  const { project, paths } = part;
  const { host, isFirstRun: firstRun } = project;
  const all = entriesOf(project);
  const present = new Set(paths);
  const absent = [...all.keys()].filter(
    (path) => !present.has(path) && part.includes(path) && !discover(project).away.has(path),
  );
  const renames =
    absent.length > 0 || paths.some((path) => !all.has(path)) ? renamesOf(project) : new Map<string, string>();
  const entryPathOf = (path: string): string => renames.get(path) ?? path;
  const entries = migrated(project, pickEntries(all, [...paths.map(entryPathOf), ...absent]));
  const verdicts = new Map<string, Verdict>();
  const nameOf = (path: string): string => workspace.nameOf(project.fileAt(path));
  const blank = (path: string, status: Status, entry: Fingerprints | undefined): Verdict => {
    const stored = entry && { content: entry.content, raw: entry.raw };
    const failOn = options.failOn ?? project.failOnFor(path);
    return {
      file: project.fileAt(path),
      path: nameOf(path),
      status,
      stored,
      firstRun,
      failOn,
      decidedBy: 'hash',
      warnings: [],
      durationMs: 0,
    };
  };
  const accepted = acceptedVersionsOf(project);
  const unsettled = new Map<string, string>();

  for (const path of counting(paths, options.progress)) {
    const started = host.now();
    const from = entryPathOf(path);
    const entry = entries.get(from);
    let verdict = blank(path, 'new', from === path || isGeneratedRename(project, from, path) ? entry : undefined);
    try {
      const { view, streamed, ...current } = readFixture(project.fixtureAt(path));
      const status = statusByHash(current, verdict.stored);
      const warnings = options.warnings === 'all' || options.warnings === status ? warningsOf(verdict.path, view) : [];
      verdict = { ...verdict, status: status === 'unchanged' && from !== path ? 'noise' : status, current, warnings };
      if (from !== path) verdict = { ...verdict, movedFrom: nameOf(from) };
      if (entry && statusByHash(current, entry) === 'changed') {
        const version = accepted.recent(from, entry);
        if (version)
          verdict = settle(
            { project, path, entry, verdict, nameOf },
            { path: from, version },
            options.comparer,
            streamed ? undefined : view,
          );
        else unsettled.set(from, path);
      }
    } catch (error) {
      verdict = { ...verdict, status: 'invalid', problem: toProblem(verdict.file, error) };
    }
    verdicts.set(path, { ...verdict, durationMs: host.now() - started });
  }

  let started = host.now();
  for (const search of accepted.inHistory(pickEntries(entries, [...unsettled.keys()]))) {
    options.progress?.(paths.length, paths.length);
    const path = unsettled.get(search.path) ?? search.path;
    const [verdict, entry] = [verdicts.get(path), entries.get(search.path)];
    if (!verdict || !entry) continue;
    const settled = settle({ project, path, entry, verdict, nameOf }, search, options.comparer);
    verdicts.set(path, { ...settled, durationMs: verdict.durationMs + host.now() - started });
    started = host.now();
  }

  const newNames = new Map([...renames].map(([to, from]) => [from, to]));
  for (const path of absent) {
    const to = newNames.get(path);
    if (to !== undefined && isGeneratedRename(project, path, to)) continue;
    const note = host.stat(project.fileAt(path)) && whyNoFixture(project, path);
    verdicts.set(path, {
      ...blank(path, 'missing', entries.get(path)),
      note,
      movedTo: to === undefined ? to : nameOf(to),
    });
  }
  return verdicts;
}

/** `changed` here is provisional: the accepted version may yet show it to be stale, or to hold only noise. */
function statusByHash(current: Fingerprints, stored: Fingerprints | undefined): Status {
  if (!stored) return 'new';
  if (current.content === stored.content) return current.raw === stored.raw ? 'unchanged' : 'noise';
  return current.raw === stored.raw ? 'stale' : 'changed';
}

function whyNoFixture(project: Project, path: string): string {
  if (discover(project).sideFiles.has(path)) return 'the file is there, but is now read as a part of another fixture';
  return project.isFixturePath(path)
    ? 'the file is there, but a nearer deny-list governs it, or the search did not reach it'
    : 'the file is there, but the "fixtures" globs no longer find it';
}
