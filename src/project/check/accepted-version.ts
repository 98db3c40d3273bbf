import { fingerprintDocument, type Fingerprints, fingerprintView } from '../../core/fingerprint/fingerprint';
import { InputError } from '../../core/json/input-error';
import type { View } from '../../core/rules/view';
import { viewOfBytes } from '../fixtures/fixture-file';
import { type Blob, type Git, GitError, gitOf } from '../host';
import type { Project } from '../project';

/** The version of a fixture that its entry stands for, under today's rules. */
export interface AcceptedVersion extends Fingerprints {
  readonly view: View;
}

/** An accepted version, or why it cannot be had. */
export type Search =
  { readonly path: string; readonly version: AcceptedVersion } | { readonly path: string; readonly whyNot: string };

/**
 * Looks in git's index, then HEAD, then history for each fixture's accepted version, and proves it against the entry.
 * Git is asked about all paths at once, and versions are handed on one at a time.
 */
export function* acceptedVersions(project: Project, entries: ReadonlyMap<string, Fingerprints>): Generator<Search> {
  const sought = new Map(entries);
  if (sought.size === 0) return;
  let whyNot: string;
  try {
    const git = gitOf(project.host);
    yield* search(project, git, sought);
    whyNot =
      sought.size > 0 && git.isShallow(project.root)
        ? 'this clone is too shallow to hold it; fetch history with "git fetch --unshallow"'
        : 'git does not have it; it was never committed or staged';
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    whyNot = error.message;
  }
  for (const path of sought.keys()) yield { path, whyNot };
}

/** Takes each path out of `sought` as it is found. */
function* search(project: Project, git: Git, sought: Map<string, Fingerprints>): Generator<Search> {
  const { root } = project;
  const tried = new Set<string>();
  const sources: ((paths: string[]) => Blob[])[] = [
    (paths): Blob[] => git.staged(root, paths),
    (paths): Blob[] => headBlobs(git, root, paths),
    (paths): Blob[] => git.history(root, paths),
  ];
  for (const source of sources) {
    if (sought.size === 0) return;
    let waiting = source([...sought.keys()]).filter(({ path, id }) => !tried.has(id + path) && tried.add(id + path));
    // A recent version usually proves right, so older ones are read in ever larger rounds.
    for (
      let round = Math.max(sought.size, 4);
      (waiting = waiting.filter(({ path }) => sought.has(path))).length > 0;
      round *= 2
    ) {
      const blobs = waiting.splice(0, round);
      let index = 0;
      for (const bytes of git.read(
        root,
        blobs.map(({ id }) => id),
      )) {
        const { path } = blobs[index++];
        const entry = sought.get(path);
        const version = bytes && entry && prove(project, path, bytes, entry);
        if (!version) continue;
        sought.delete(path);
        yield { path, version };
      }
    }
  }
}

/** A repository with no commit yet has no HEAD. */
function headBlobs(git: Git, root: string, paths: string[]): Blob[] {
  try {
    return git.committed(root, 'HEAD', paths);
  } catch (error) {
    if (error instanceof GitError) return [];
    throw error;
  }
}

/** The accepted bytes may never have been committed; a version with the same content serves as well. */
function prove(project: Project, path: string, bytes: Buffer, entry: Fingerprints): AcceptedVersion | undefined {
  try {
    const view = viewOfBytes(path, bytes, project.rulesFor(path));
    const content = fingerprintView(view);
    if (content === entry.content) return { view, ...entry };
    const raw = fingerprintDocument(view.document);
    return raw === entry.raw ? { view, content, raw } : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
