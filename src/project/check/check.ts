import type { Fingerprints } from '../../core/fingerprint/fingerprint';
import { appendTo } from '../../core/json/collections';
import type { Impact } from '../../core/rules/rule';
import { discover, sideFilesNamedBy } from '../fixtures/discovery';
import { isStreamed, viewOfFile } from '../fixtures/fixture-file';
import {
  type FileSecret,
  type FileWarning,
  readAhead,
  type Reading,
  readingOf,
  secretsOf,
  warningsOf,
} from '../fixtures/reading';
import type { Selected, Selection } from '../fixtures/selection';
import { counting, type Problem, type Progress, toProblem, unlessUnreadable } from '../host';
import { acceptedPathsOf, entriesOf } from '../lock/entries';
import type { Project, Workspace } from '../project';
import { withNewness } from '../secrets/new-secrets';
import type { Comparer } from './comparer';
import { explainAhead } from './explain-ahead';
import { explainLone } from './lone-fixtures';
import { entryPathOf, isGeneratedRename, pairWithAccepted, projectJudging, renamesOf } from './pairing';
import { settle } from './settle';
import type { Status, Verdict } from './verdict';

/** With this many changed fixtures, a suite was recorded again, and the rest are worth fetching from git. */
const RECORDED_AGAIN = 8;

/** What a check does beyond giving statuses. */
export interface CheckOptions {
  /** Whether to scan for warnings. */
  readonly warnings?: boolean;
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
  const { project } = part;
  const paths = withoutRenamedSideFiles(project, part.paths);
  const { host, isFirstRun: firstRun } = project;
  const { warnings: wantsWarnings = false } = options;
  const present = new Set(paths);
  const absent = [...acceptedPathsOf(project).keys()].filter(
    (path) => !present.has(path) && part.includes(path) && !discover(project).away.has(path),
  );
  readAhead(project, paths, wantsWarnings);
  const entries = entriesOf(project, [...paths.map((path) => entryPathOf(project, path)), ...absent]);
  const nameOf = (path: string): string => workspace.nameOf(project.fileAt(path));
  const blank = (path: string, status: Status, entry: Fingerprints | undefined): Verdict => ({
    file: project.fileAt(path),
    path: nameOf(path),
    status,
    stored: entry && { content: entry.content, raw: entry.raw },
    firstRun,
    failOn: options.failOn ?? projectJudging(project, path).failOnFor(path),
    decidedBy: 'hash',
    warnings: [],
    durationMs: 0,
  });

  const verdicts = new Map<string, Verdict>();
  let lastNoted = performance.now();
  const note = (path: string, verdict: Verdict): void => {
    const now = performance.now();
    verdicts.set(path, { ...verdict, durationMs: verdict.durationMs + now - lastNoted });
    lastNoted = now;
  };
  const found = new Map<string, FileSecret[]>();
  let lastRead: { readonly path: string; readonly reading: Reading } | undefined;
  /** Notes what a fixture's fingerprints say, and whether it takes the accepted version to say more. */
  const isUnsettled = (path: string): boolean => {
    const from = entryPathOf(project, path);
    const entry = entries.get(from);
    const verdict = blank(path, 'new', from === path || isGeneratedRename(project, from, path) ? entry : undefined);
    try {
      const reading = readingOf(projectJudging(project, path).fixtureAt(path), wantsWarnings);
      const { content, raw, warnings = [], secrets = [] } = reading;
      if (wantsWarnings && secrets.length > 0)
        found.set(
          path,
          secrets.map((secret) => ({ ...secret, file: verdict.path })),
        );
      const current = { content, raw };
      const status = statusByHash(current, verdict.stored);
      note(path, {
        ...verdict,
        status: status === 'unchanged' && from !== path ? 'noise' : status,
        current,
        warnings: wantsWarnings ? warnings.map((warning) => ({ ...warning, file: verdict.path })) : [],
        ...(from !== path && { movedFrom: nameOf(from) }),
      });
      lastRead = { path, reading };
      return statusByHash(current, entry) === 'changed';
    } catch (error) {
      note(path, { ...verdict, status: 'invalid', problem: toProblem(verdict.file, error) });
      return false;
    }
  };
  function* unsettled(): Generator<string> {
    const { comparer } = options;
    let changed = 0;
    for (const path of counting(paths, options.progress)) {
      if (!isUnsettled(path)) continue;
      // Rules are learnt from documents, which cannot leave their thread.
      if (++changed === RECORDED_AGAIN && comparer?.learns === false)
        explainAhead(project, paths.slice(verdicts.size), comparer, { nameOf, wantsWarnings });
      yield path;
    }
  }
  for (const pair of pairWithAccepted(project, unsettled())) {
    options.progress?.(verdicts.size, paths.length);
    const verdict = verdicts.get(pair.path);
    const reading = lastRead?.path === pair.path ? lastRead.reading : undefined;
    if (verdict) note(pair.path, settle({ project, verdict, reading, nameOf }, pair, options.comparer));
  }

  const newNames = new Map(absent.length > 0 ? [...renamesOf(project)].map(([to, from]) => [from, to]) : []);
  for (const path of absent) {
    const to = newNames.get(path);
    if (to !== undefined && isGeneratedRename(project, path, to)) continue;
    verdicts.set(path, {
      ...blank(path, 'missing', entries.get(path)),
      note: host.stat(project.fileAt(path)) && whyNoFixture(project, path),
      movedTo: to === undefined ? to : nameOf(to),
    });
  }
  for (const [path, secrets] of withNewness(project, found)) {
    const verdict = verdicts.get(path);
    if (verdict) verdicts.set(path, { ...verdict, secrets });
  }
  if (options.comparer && !firstRun) explainLone(project, verdicts, options.comparer);
  return verdicts;
}

/** The search takes a side file for a fixture while the rule that claims it still names its owner's old path. */
function withoutRenamedSideFiles(project: Project, paths: readonly string[]): readonly string[] {
  const sideFiles = new Set(
    paths.flatMap((path) => {
      const judging = projectJudging(project, path);
      return judging === project ? [] : [...sideFilesNamedBy(judging, [path])];
    }),
  );
  return paths.filter((path) => !sideFiles.has(path));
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

/** The warnings of every selected file. */
export function scanSelection(
  workspace: Workspace,
  selection: Selection,
  progress?: Progress,
): { warnings: FileWarning[]; secrets: FileSecret[]; problems: Problem[] } {
  const secrets: FileSecret[] = [];
  const warnings: FileWarning[] = [];
  const problems: Problem[] = [];
  for (const { project, paths } of selection.parts) {
    readAhead(project, paths, true);
    const byPath = new Map<string, FileSecret[]>();
    for (const path of counting(paths, progress)) {
      const fixture = project.fixtureAt(path);
      const file = workspace.nameOf(fixture.file);
      try {
        // A stream gives the warnings of its first lines only.
        const whole = isStreamed(fixture) ? viewOfFile(fixture) : undefined;
        const found = whole
          ? { warnings: warningsOf(file, whole), secrets: secretsOf(file, whole) }
          : readingOf(fixture, true);
        for (const warning of found.warnings ?? []) warnings.push({ ...warning, file });
        for (const secret of found.secrets ?? []) appendTo(byPath, path, { ...secret, file });
      } catch (error) {
        problems.push(toProblem(fixture.file, error));
      }
    }
    for (const some of withNewness(project, byPath).values()) secrets.push(...some);
  }
  return { warnings, secrets, problems };
}
