import { pairRenamed, type Portrait, portraitOf } from '../../core/diff/renamed-files';
import { once } from '../../core/json/collections';
import { fileBytesOf } from '../../core/json/spans';
import { KIND_BITS } from '../../core/rules/rule-set';
import type { View } from '../../core/rules/view';
import { newnessAgainst, secretWarningsOf } from '../../core/scan/secret-warnings';
import { discover, namesIn } from '../fixtures/discovery';
import { readWhole } from '../fixtures/fixture-file';
import { type FileSecret, readingOf, secretsOf } from '../fixtures/reading';
import { acceptedVersionsOf } from '../git/accepted-versions';
import { Snapshot } from '../git/snapshot';
import { ifGitAnswers, unlessUnreadable } from '../host';
import { forEachView, Project } from '../project';

/**
 * Says of each fixture's secrets, by its path, whether HEAD's version lacks them. Where there is no such version to
 * read, only what is staged is new.
 */
export function withNewness(
  project: Project,
  found: ReadonlyMap<string, readonly FileSecret[]>,
): Map<string, readonly FileSecret[]> {
  const head = found.size > 0 ? acceptedVersionsOf(project).snapshot('HEAD') : undefined;
  const isStaged = project.host instanceof Snapshot;
  const uncommitted = [...found.keys()].filter((path) => head && !head.stat(project.fileAt(path)));
  const renames = head && uncommitted.length > 0 ? renamesSince(head, project, uncommitted) : undefined;
  const committable = once(
    () => new Set(ifGitAnswers(() => project.host.git?.workTree(project.root))?.map(({ path }) => path)),
  );

  const newness = (path: string): ((secret: FileSecret) => boolean) => {
    if (!head) return () => isStaged;
    const from = renames?.get(path) ?? path;
    // What git ignores is never committed.
    if (!head.stat(project.fileAt(from))) return () => committable().has(path);
    const fixture = project.fixtureAt(path);
    const hasSideFiles = fixture.rules.start.reach & KIND_BITS.sideFiles && namesIn(fixture).length > 0;
    const bytes = hasSideFiles ? undefined : unlessUnreadable(() => readWhole(project.host, fixture.file));
    if (bytes && head.holds(fixture.file, bytes)) return () => false;
    const earlier = unlessUnreadable(
      () => readingOf({ ...project.fixtureAt(from, head), rules: fixture.rules }, true).secrets,
    );
    return earlier ? newnessAgainst(earlier) : () => isStaged;
  };

  return new Map(
    [...found].map(([path, secrets]) => {
      const isNew = newness(path);
      return [path, secrets.map((secret) => ({ ...secret, isNew: isNew(secret) }))];
    }),
  );
}

/** A rename commits no secret anew, whether or not it has been accepted. It gives HEAD's paths by today's. */
function renamesSince(head: Snapshot, project: Project, come: readonly string[]): Map<string, string> {
  const committed = unlessUnreadable(
    () => new Project(head, project.root, project.denyListFile, { draft: project.denyList?.text }),
  );
  const gone = (committed ? discover(committed).paths : []).filter((path) => !project.host.stat(project.fileAt(path)));
  if (!committed || gone.length === 0) return new Map();
  const portraits = (of: Project, paths: readonly string[]): Portrait[] => {
    const all: Portrait[] = [];
    forEachView(of, paths, (path, view) => all.push(portraitOf(path, view)));
    return all;
  };
  // Every new file has its say, or one with a secret would be paired with another's old name.
  const others = discover(project).paths.filter((path) => !come.includes(path) && !head.stat(project.fileAt(path)));
  return pairRenamed(portraits(committed, gone), portraits(project, [...come, ...others]));
}

/** The secrets of a file that differs from its earlier version, each told whether that one lacks it. */
export function secretsSince(file: string, before: View | undefined, after: View): FileSecret[] {
  const isSame =
    before && after.sideFiles.found.length === 0 && fileBytesOf(before.document).equals(fileBytesOf(after.document));
  const secrets = isSame ? [] : secretsOf(file, after);
  const isNew = newnessAgainst(before && secrets.length > 0 ? secretWarningsOf(before) : []);
  return secrets.map((secret) => ({ ...secret, isNew: isNew(secret) }));
}
