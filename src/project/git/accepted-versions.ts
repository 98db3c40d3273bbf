import { basename, dirname, join } from 'node:path';
import { fingerprintDocument, type Fingerprints, fingerprintView } from '../../core/fingerprint/fingerprint';
import { appendTo, oncePerObject } from '../../core/json/collections';
import { NO_RULES, type RuleSet } from '../../core/rules/rule-set';
import { foldersUpFrom, pathFrom } from '../file-paths';
import { sideFilesNamedBy } from '../fixtures/discovery';
import type { FixtureFile } from '../fixtures/fixture-file';
import { isNeverEntered } from '../fixtures/listing';
import { type Reading, readingOf } from '../fixtures/reading';
import { type Blob, type Git, GitError, gitOf, ifGitAnswers, unlessUnreadable } from '../host';
import type { Project } from '../project';
import { Snapshot } from './snapshot';

/** The version of a fixture that its entry stands for, under today's rules, or why it cannot be had. */
export type Search =
  { readonly path: string; readonly version: Reading } | { readonly path: string; readonly whyNot: string };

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

  /** Hands on the versions one at a time: at once from the index or HEAD, and the rest from history at the end. */
  *all(entries: Iterable<readonly [path: string, entry: Fingerprints]>): Generator<Search> {
    const sought = new Map<string, Fingerprints>();
    for (const [path, entry] of entries) {
      const version = this.prove({ path }, entry) ?? this.prove({ path, commit: 'HEAD' }, entry);
      if (version) yield { path, version };
      else sought.set(path, entry);
    }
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
    let waiting = this.candidates(git, home, fixtures);
    // A recent version usually proves right, so older ones are read in ever larger rounds.
    for (let round = sought.size; waiting.length > 0; round *= 2) {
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

  /** Each distinct version of some fixtures, newest first. */
  private candidates(git: Git, home: string, fixtures: ReadonlyMap<string, string[]>): Candidate[] {
    const owners = new Map<string, string[]>();
    if (home === this.project.root)
      for (const path of [...fixtures.values()].flat())
        for (const side of sideFilesNamedBy(this.project, [path]))
          if (!isNeverEntered(side)) appendTo(owners, side, path);
    const candidates = new Map<string, Candidate>();
    for (const blob of git.history(home, [...fixtures.keys(), ...owners.keys()])) {
      const { id, commit } = blob;
      for (const path of fixtures.get(blob.path) ?? [])
        if (!candidates.has(id + path)) candidates.set(id + path, { path, commit, blob });
      for (const path of owners.get(blob.path) ?? []) candidates.set(`with ${commit}${path}`, { path, commit });
    }
    return [...candidates.values()];
  }

  private prove(
    { path, commit }: { path: string; commit?: string },
    entry: Fingerprints,
    bytes?: Buffer,
  ): Reading | undefined {
    const inGit = (): FixtureFile | undefined => {
      const snapshot = this.snapshot(commit);
      return snapshot && this.project.fixtureAt(path, snapshot);
    };
    return unlessUnreadable(() => {
      const fixture = bytes
        ? { ...this.project.fixtureAt(path), sideFiles: (name: string) => inGit()?.sideFiles?.(name) }
        : inGit();
      if (!fixture) return undefined;
      const version = readingOf(fixture, false, bytes);
      // An entry from before a `sideFiles` rule has the raw fingerprint of the one file.
      const isSame =
        version.raw === entry.raw ||
        (version.sideFiles.length > 0 && fingerprintDocument(version.view().document) === entry.raw);
      return isSame || (version.content === entry.content && !this.isExact) ? version : undefined;
    });
  }
}

/** A project's one finder of accepted versions, which asks git each thing once. */
export const acceptedVersionsOf = oncePerObject((project: Project) => new AcceptedVersions(project));

/** Each earlier deny-list is tried on the fixture, and one from further back is seldom the one. */
const MOST_VERSIONS = 50;

const earlierProjectsOf = oncePerObject((project: Project) => ifGitAnswers(() => underEachDenyList(project)) ?? []);

/** The rules under which a version was accepted, where today's are others. If git lacks them, no rule is assumed. */
export function rulesWhenAccepted(
  project: Project,
  path: string,
  accepted: Reading,
  entry: Fingerprints,
): RuleSet | undefined {
  if (accepted.content === entry.content) return undefined;
  const fits = (rules: RuleSet): boolean =>
    unlessUnreadable(() => fingerprintView(accepted.view().under(rules))) === entry.content;
  return (
    earlierProjectsOf(project)
      .map((each) => each.rulesFor(path))
      .find(fits) ?? NO_RULES
  );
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
