import { fingerprintView } from '../../core/fingerprint/fingerprint';
import { readableForm } from '../../core/fingerprint/other-forms';
import { IdFinder, isFollowable } from '../../core/rules/ids';
import type { View } from '../../core/rules/view';
import { checkPart, lockProblemOf } from '../check/check';
import { entryPathOf } from '../check/pairing';
import type { Verdict } from '../check/verdict';
import { discover, onlySideFiles, sideFilesNamedBy } from '../fixtures/discovery';
import { viewOfFile } from '../fixtures/fixture-file';
import { readingOf } from '../fixtures/reading';
import type { Selection } from '../fixtures/selection';
import { acceptedVersionsOf } from '../git/accepted-versions';
import { type FileWrite, type Problem, problemWith, type Progress, unlessUnreadable } from '../host';
import { forEachView, type Project, type Workspace } from '../project';
import { UndoStore } from './undo-store';

/** What restoring did. */
export interface Restored {
  /** The fixtures that were put back, as reports name them. */
  readonly restored: readonly string[];
  /** What a person should know: a fixture that had to be left, or one that refers to an id that is gone now. */
  readonly notes: readonly Problem[];
  readonly problems: readonly Problem[];
}

/** One fixture's way back. */
interface Return {
  readonly path: string;
  readonly name: string;
  /** By path: git's content, or `undefined` for a file that git's version does not have. */
  readonly contents: Map<string, Buffer | undefined>;
  readonly lostIds: readonly string[];
}

/** Puts git's version back where only noise moved. `files` narrows the selection. */
export function restoreSelection(
  workspace: Workspace,
  selection: Selection,
  files?: ReadonlySet<string>,
  progress?: Progress,
): Restored {
  const problems = [
    ...selection.problems,
    ...selection.unmatched,
    ...selection.parts.flatMap(({ project }) => lockProblemOf(project) ?? []),
  ];
  const notes: Problem[] = [];
  const writes: FileWrite[] = [];
  const restored = (problems.length > 0 ? [] : selection.parts).flatMap((part) => {
    const { project } = part;
    const returns = [...checkPart(workspace, part, { progress })].flatMap(([path, verdict]) => {
      if (verdict.status !== 'noise' || files?.has(verdict.file) === false) return [];
      const found = wayBack(project, path, verdict);
      if (found === undefined)
        notes.push(problemWith(verdict.file, 'only noise moved, but git has no accepted version to put back'));
      return found && found.contents.size > 0 ? found : [];
    });
    const safe = withoutSharedFiles(project, returns, notes);
    notes.push(...danglingIds(project, safe));
    for (const [path, content] of new Map(safe.flatMap(({ contents }) => [...contents])))
      writes.push([project.fileAt(path), content]);
    return safe.map(({ name }) => name);
  });
  if (writes.length > 0) new UndoStore(workspace).replace(writes);
  return { restored, notes, problems };
}

function wayBack(project: Project, path: string, { path: name, stored }: Verdict): Return | undefined {
  const from = entryPathOf(project, path);
  const current = viewOfFile(project.fixtureAt(path));
  const filesOf = (own: string, { sideFiles }: View): string[] => [own, ...sideFiles.found.map((side) => side.path)];
  for (const commit of ['HEAD', undefined]) {
    const snapshot = acceptedVersionsOf(project).snapshot(commit);
    const old = snapshot && unlessUnreadable(() => readingOf(project.fixtureAt(from, snapshot)));
    if (
      !old ||
      (old.content !== stored?.content && old.raw !== stored?.raw && old.content !== fingerprintView(current))
    )
      continue;
    const contents = new Map<string, Buffer | undefined>(filesOf(path, current).map((each) => [each, undefined]));
    for (const each of filesOf(from, old.view())) {
      const file = project.fileAt(each);
      const now = project.host.stat(file) && project.host.read(file);
      const content = now?.includes('\r\n') === false ? snapshot.read(file) : snapshot.checkedOut(file);
      if (now?.equals(content)) contents.delete(each);
      else contents.set(each, content);
    }
    // A side file that git has too, though this version does not name it, is another fixture's.
    for (const [each, content] of contents)
      if (!content && each !== path && snapshot.stat(project.fileAt(each))) contents.delete(each);
    return {
      path,
      name,
      contents,
      lostIds: [...current.ids.keys()].filter((id) => isFollowable(id) && !old.view().ids.has(id)),
    };
  }
  return undefined;
}

/** A file that a fixture which stays also reads is never removed, and a fixture that would change it stays too. */
function withoutSharedFiles(project: Project, returns: readonly Return[], notes: Problem[]): readonly Return[] {
  const going = new Set(returns.map(({ path }) => path));
  const staying = returns.length > 0 ? discover(project).paths.filter((path) => !going.has(path)) : [];
  const realOf = (path: string): string => project.host.realPath(project.fileAt(path));
  const inUse = new Set([...staying, ...sideFilesNamedBy(project, staying)].map(realOf));
  const blocked = returns.filter(({ contents }) =>
    [...contents].some(([path, content]) => content && inUse.has(realOf(path))),
  );
  for (const { path } of blocked)
    notes.push(problemWith(project.fileAt(path), 'it was left, since it shares a file with a fixture that stays'));
  if (blocked.length > 0)
    return withoutSharedFiles(
      project,
      returns.filter((each) => !blocked.includes(each)),
      notes,
    );
  for (const { contents } of returns)
    for (const path of contents.keys()) if (inUse.has(realOf(path))) contents.delete(path);
  return returns;
}

function danglingIds(project: Project, returns: readonly Return[]): Problem[] {
  const owners = new Map(returns.flatMap(({ lostIds, name }) => lostIds.map((id) => [id, name] as const)));
  if (owners.size === 0) return [];
  const finder = new IdFinder([...owners.keys()]);
  const going = new Set(returns.map(({ path }) => path));
  const notes: Problem[] = [];
  forEachView(
    project,
    discover(project).paths.filter((path) => !going.has(path)),
    (path, view) => {
      const text = readableForm(view.under(onlySideFiles(view.rules)), true);
      const names = new Set(finder.find(text).flatMap(({ id }) => owners.get(id) ?? []));
      for (const name of names)
        notes.push(problemWith(project.fileAt(path), `it refers to an id that restoring ${name} took back`));
    },
  );
  return notes;
}
