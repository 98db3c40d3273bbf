import { basename, dirname, join } from 'node:path';
import {
  fingerprintDocument,
  type Fingerprints,
  fingerprintView,
  rawFingerprintOf,
} from '../../core/fingerprint/fingerprint';
import { appendTo } from '../../core/json/collections';
import { NO_RULES, type RuleSet } from '../../core/rules/rule-set';
import type { View } from '../../core/rules/view';
import { foldersUpFrom, pathFrom } from '../file-paths';
import { type FixtureFile, viewOfBytes, viewOfFile } from '../fixtures/fixture-file';
import { isNeverEntered } from '../fixtures/listing';
import { sideFilesNamedBy } from '../fixtures/side-files';
import { type Blob, type Git, GitError, gitOf, ifGitAnswers } from '../host';
import type { Entries } from '../lock/lock';
import { unlessUnreadable } from '../problem';
import type { Project } from '../project';
import { Snapshot } from './snapshot';

/** The version of a fixture that its entry stands for, under today's rules. */
export interface AcceptedVersion extends Fingerprints {
  readonly view: View;
}

/** An accepted version, or why it cannot be had. */
export type Search =
  { readonly path: string; readonly version: AcceptedVersion } | { readonly path: string; readonly whyNot: string };

/** One version of a fixture in history. With no blob, it is one of its side files that the commit changed. */
interface Candidate {
  readonly path: string;
  readonly commit: string;
  readonly blob?: Blob;
}

/** Finds in git the versions that a project's entries stand for, and proves each against its entry. */
export class AcceptedVersions {
  private readonly snapshots = new Map<string | undefined, Snapshot | undefined>();

  /** The accepted bytes may never have been committed, so unless `isExact`, a version with the same content serves. */
  constructor(
    private readonly project: Project,
    private readonly isExact = false,
  ) {}

  /** The repository as a commit has it, or with none, as the index does. */
  snapshot(commit?: string): Snapshot | undefined {
    const { host, root } = this.project;
    if (!this.snapshots.has(commit))
      this.snapshots.set(
        commit,
        ifGitAnswers(() => new Snapshot(host, root, commit)),
      );
    return this.snapshots.get(commit);
  }

  /** Looks in the index and in HEAD, which is quick. */
  recent(path: string, entry: Fingerprints): AcceptedVersion | undefined {
    return this.prove({ path }, entry) ?? this.prove({ path, commit: 'HEAD' }, entry);
  }

  /** Looks everywhere. Versions are handed on one at a time. */
  *all(entries: Entries): Generator<Search> {
    const sought = new Map(entries);
    for (const [path, entry] of entries) {
      const version = this.recent(path, entry);
      if (version && sought.delete(path)) yield { path, version };
    }
    yield* this.inHistory(sought);
  }

  /** Looks in history, for all paths at once. */
  *inHistory(entries: Entries): Generator<Search> {
    const sought = new Map(entries);
    if (sought.size === 0) return;
    let whyNot = 'git does not have it; it was never committed or staged';
    try {
      const git = gitOf(this.project.host);
      for (const [home, fixtures] of this.byRepository([...sought.keys()]))
        yield* this.search(git, home, fixtures, sought);
      if (sought.size > 0 && git.isShallow(this.project.root))
        whyNot = 'this clone is too shallow to hold it; fetch history with "git fetch --unshallow"';
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      whyNot = error.message;
    }
    for (const path of sought.keys()) yield { path, whyNot };
  }

  /** A link's history is its target's, and a submodule has its own. Each folder gives the fixtures by git's path. */
  private byRepository(paths: readonly string[]): Map<string, Map<string, string[]>> {
    const { host, root } = this.project;
    const realRoot = host.realPath(root);
    const homes = new Map([[root, new Map<string, string[]>()]]);
    for (const path of paths) {
      const real = host.realPath(this.project.fileAt(path));
      const inner = [...foldersUpFrom(dirname(real))].find(
        (folder) => folder === realRoot || host.stat(join(folder, '.git')),
      );
      const [home, known] =
        inner === undefined ? [root, basename(real)] : [inner === realRoot ? root : inner, pathFrom(inner, real)];
      const fixtures = homes.get(home) ?? new Map<string, string[]>();
      homes.set(home, fixtures);
      appendTo(fixtures, known, path);
    }
    return homes;
  }

  /** Takes each path out of `sought` as it is found. */
  private *search(
    git: Git,
    home: string,
    fixtures: ReadonlyMap<string, string[]>,
    sought: Map<string, Fingerprints>,
  ): Generator<Search> {
    const owners = new Map<string, string[]>();
    for (const path of home === this.project.root ? [...fixtures.values()].flat() : [])
      for (const side of sideFilesNamedBy(this.project, [path]))
        if (!isNeverEntered(side)) appendTo(owners, side, path);
    const tried = new Set<string>();
    let waiting = git
      .history(home, [...fixtures.keys(), ...owners.keys()])
      .flatMap((blob): Candidate[] => [
        ...(fixtures.get(blob.path) ?? []).flatMap((path) =>
          tried.size < tried.add(blob.id + path).size ? { path, commit: blob.commit, blob } : [],
        ),
        ...(owners.get(blob.path) ?? []).map((path) => ({ path, commit: blob.commit })),
      ]);
    // A recent version usually proves right, so older ones are read in ever larger rounds.
    for (let round = Math.max(sought.size, 4); waiting.length > 0; round *= 2) {
      const candidates = waiting.splice(0, round);
      const blobs = candidates.flatMap(({ blob }) => blob ?? []);
      const contents = git.read(home, blobs)[Symbol.iterator]();
      for (const candidate of candidates) {
        const bytes = candidate.blob && (contents.next().value as Buffer | undefined);
        const entry = sought.get(candidate.path);
        const version = entry && this.prove(candidate, entry, bytes);
        if (version && sought.delete(candidate.path)) yield { path: candidate.path, version };
      }
      waiting = waiting.filter(({ path }) => sought.has(path));
    }
  }

  private prove(
    { path, commit }: { path: string; commit?: string },
    entry: Fingerprints,
    bytes?: Buffer,
  ): AcceptedVersion | undefined {
    const inGit = (): FixtureFile | undefined => {
      const snapshot = this.snapshot(commit);
      return snapshot && this.project.fixtureAt(path, snapshot);
    };
    return unlessUnreadable(() => {
      const fixture = bytes
        ? { ...this.project.fixtureAt(path), sideFiles: (name: string) => inGit()?.sideFiles?.(name) }
        : inGit();
      if (!fixture) return undefined;
      const view = bytes ? viewOfBytes(fixture, bytes) : viewOfFile(fixture);
      const [content, raw] = [fingerprintView(view), rawFingerprintOf(view)];
      // An entry from before a `sideFiles` rule has the raw fingerprint of the one file.
      const isSame =
        raw === entry.raw || (view.sideFiles.found.length > 0 && fingerprintDocument(view.document) === entry.raw);
      return isSame || (content === entry.content && !this.isExact) ? { view, content, raw } : undefined;
    });
  }
}

const finders = new WeakMap<Project, AcceptedVersions>();

/** A project's one finder of accepted versions, which asks git each thing once. */
export function acceptedVersionsOf(project: Project): AcceptedVersions {
  const finder = finders.get(project) ?? new AcceptedVersions(project);
  finders.set(project, finder);
  return finder;
}

const MOST_VERSIONS = 50;

const earlierProjects = new WeakMap<Project, Project[]>();

/** The rules under which a version was accepted, where today's are others. If git lacks them, no rule is assumed. */
export function rulesWhenAccepted(
  project: Project,
  path: string,
  accepted: AcceptedVersion,
  entry: Fingerprints,
): RuleSet | undefined {
  if (accepted.content === entry.content) return undefined;
  const earlier = earlierProjects.get(project) ?? ifGitAnswers(() => underEachDenyList(project)) ?? [];
  earlierProjects.set(project, earlier);
  const fits = (rules: RuleSet): boolean =>
    unlessUnreadable(() => fingerprintView(accepted.view.under(rules))) === entry.content;
  return earlier.map((each) => each.rulesFor(path)).find(fits) ?? NO_RULES;
}

function underEachDenyList(project: Project): Project[] {
  const { host, root, denyListFile } = project;
  const git = gitOf(host);
  const staged = unlessUnreadable(() => acceptedVersionsOf(project).snapshot()?.read(denyListFile));
  const committed = git.read(root, git.history(root, [project.pathOf(denyListFile)]).slice(0, MOST_VERSIONS));
  return [staged, ...committed].flatMap(
    (bytes) => (bytes && unlessUnreadable(() => project.with({ draft: bytes.toString() }))) ?? [],
  );
}
