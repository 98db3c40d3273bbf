import type { Explainer } from '../../core/explain/explainer';
import type { Fingerprints } from '../../core/fingerprint/fingerprint';
import { isDiscoverable } from '../fixtures/discovery';
import { readFixture } from '../fixtures/fixture-file';
import type { Selected, Selection } from '../fixtures/selection';
import { resolvedEntries } from '../lock/conflict';
import type { Entries, Lock } from '../lock/lock';
import { type Problem, toProblem } from '../problem';
import type { Project } from '../project';
import type { Workspace } from '../workspace';
import { acceptedVersions } from './accepted-version';
import { GoneEntries } from './gone-entries';
import { settle } from './settle';
import type { Status, Verdict } from './verdict';
import { type Progress, warningsOf } from './warnings';

/** What a check does beyond giving statuses. */
export interface CheckOptions {
  readonly warnings?: boolean;
  /** Is given each changed fixture whose accepted version can be had. */
  readonly explainer?: Explainer;
  readonly progress?: Progress;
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
    const { project } = part;
    let lock: Lock | undefined;
    try {
      ({ lock } = project);
    } catch (error) {
      problems.push(toProblem(project.lockFile, error));
      return [];
    }
    if (lock?.conflict) {
      const reason = 'the lock has merge conflict markers; "fixture-guard accept" repairs them';
      problems.push({ file: project.lockFile, line: lock.conflict.line, column: 1, reason });
    }
    return [...checkPart(workspace, part, resolvedEntries(project, lock), options).values()];
  });
  return { verdicts, problems };
}

/** The verdicts of one project's selected fixtures and entries, by path from its folder. */
export function checkPart(
  workspace: Workspace,
  part: Selected,
  entries: Entries,
  options: CheckOptions = {},
): Map<string, Verdict> {
  const { project, paths } = part;
  const { host } = project;
  const firstRun = project.isFirstRun;
  const verdicts = new Map<string, Verdict>();
  const unsettled = new Map<string, Fingerprints>();
  const gone = new GoneEntries(project, entries);
  const present = new Set(paths);
  const absent = [...entries.keys()].filter((path) => !present.has(path) && part.includes(path));

  [...paths, ...absent].forEach((path, index) => {
    options.progress?.(index, paths.length + absent.length);
    const started = host.now();
    const file = project.fileAt(path);
    const name = workspace.nameOf(file);
    const stored = entries.get(path);
    let found: Pick<Verdict, 'status'> & Partial<Verdict>;
    try {
      if (present.has(path)) {
        const { view, content, raw } = readFixture(host, file, project.rulesFor(path));
        const status = statusByHash({ content, raw }, stored);
        if (status === 'changed' && stored) unsettled.set(path, stored);
        const source = status === 'new' ? gone.take(content, raw) : undefined;
        const movedFrom = source === undefined ? undefined : workspace.nameOf(project.fileAt(source));
        found = {
          status,
          current: { content, raw },
          movedFrom,
          warnings: options.warnings ? warningsOf(name, view) : [],
        };
      } else found = { status: 'missing', note: host.stat(file) && whyNoFixture(project, path) };
    } catch (error) {
      found = { status: 'invalid', problem: toProblem(file, error) };
    }
    verdicts.set(path, {
      file,
      path: name,
      stored,
      firstRun,
      decidedBy: 'hash',
      warnings: [],
      durationMs: host.now() - started,
      ...found,
    });
  });

  let done = 0;
  let started = host.now();
  for (const search of acceptedVersions(project, unsettled)) {
    options.progress?.(done++, unsettled.size);
    const verdict = verdicts.get(search.path);
    if (!verdict) continue;
    const settled = settle(project, verdict, search, options.explainer);
    verdicts.set(search.path, { ...verdict, ...settled, durationMs: verdict.durationMs + host.now() - started });
    started = host.now();
  }
  return verdicts;
}

/** `changed` here is provisional: the accepted version may yet show it to be stale or within tolerance. */
function statusByHash(current: Fingerprints, stored: Fingerprints | undefined): Status {
  if (!stored) return 'new';
  if (current.content === stored.content) return current.raw === stored.raw ? 'unchanged' : 'noise';
  return current.raw === stored.raw ? 'stale' : 'changed';
}

function whyNoFixture(project: Project, path: string): string {
  if (!project.isFixturePath(path)) return 'the file is there, but the "fixtures" globs no longer find it';
  const reachable = isDiscoverable(project.host, project.root, path);
  return reachable
    ? 'the search for fixtures did not reach it'
    : 'the file is there, but git ignores it or a nearer deny-list governs it';
}
