import { pairRenamed, type Portrait, portraitOf } from '../../core/diff/renamed-files';
import type { Fingerprints } from '../../core/fingerprint/fingerprint';
import { appendTo, oncePerObject } from '../../core/json/collections';
import type { RuleSet } from '../../core/rules/rule-set';
import type { View } from '../../core/rules/view';
import { folderOf } from '../../core/text/file-names';
import { withRenamedPaths } from '../deny-list/renames';
import { discover } from '../fixtures/discovery';
import { type Reading, readingOf } from '../fixtures/reading';
import { acceptedVersionsOf, rulesWhenAccepted } from '../git/accepted-versions';
import { unlessUnreadable } from '../host';
import { acceptedPathsOf, entriesOf } from '../lock/entries';
import type { Entries } from '../lock/lock';
import { forEachView, type Project } from '../project';
import { renamedFolders } from './renamed-folders';

/** A fixture beside its accepted version, which has the rules that the fixture is judged under. */
export interface AcceptedPair {
  readonly path: string;
  readonly entry: Fingerprints;
  readonly accepted: Fingerprints & Pick<Reading, 'key'>;
  readonly before: () => View;
  /** The rules that the version was accepted under, where those are others. */
  readonly earlierRules: () => RuleSet | undefined;
}

/** The same, or why the accepted version cannot be had. */
export type Paired = AcceptedPair | { readonly path: string; readonly whyNot: string };

/** Pairs fixtures with their accepted versions, through any rename. One with no entry is left out. */
export function* pairWithAccepted(project: Project, paths: Iterable<string>): Generator<Paired> {
  const sought = new Map<string, { path: string; entry: Fingerprints }>();
  function* entries(): Generator<[string, Fingerprints]> {
    for (const path of paths) {
      for (const [from, entry] of entriesOf(project, [entryPathOf(project, path)])) {
        sought.set(from, { path, entry });
        yield [from, entry];
      }
    }
  }
  for (const search of acceptedVersionsOf(project).all(entries())) {
    const asked = sought.get(search.path);
    if (!asked) continue;
    const { path, entry } = asked;
    if ('whyNot' in search) {
      yield { path, whyNot: search.whyNot };
      continue;
    }
    const { version } = search;
    const rules = projectJudging(project, path).rulesFor(path);
    const before = (): View => (version.view().rules === rules ? version.view() : version.view().under(rules));
    yield {
      path,
      entry,
      accepted: version,
      before,
      earlierRules: () => rulesWhenAccepted(project, search.path, version, entry),
    };
  }
}

/** The path under which a fixture was accepted: its own, unless it was renamed. */
export function entryPathOf(project: Project, path: string): string {
  return acceptedPathsOf(project).has(path) ? path : (renamesOf(project).get(path) ?? path);
}

/** For each of a project's fixtures that has no entry, the entry that it had under another name, if any. */
export const renamesOf: (project: Project) => ReadonlyMap<string, string> = oncePerObject(findRenames);

/** The files and whole folders that were renamed since they were accepted, each from its old path to its new one. */
export const renamedPathsOf = oncePerObject((project: Project): ReadonlyMap<string, string> => {
  const files = new Map([...renamesOf(project)].map(([to, from]) => [from, to]));
  const { paths, away } = discover(project);
  const staying = [...paths, ...away].filter((path) => acceptedPathsOf(project).has(path));
  return new Map([...files, ...renamedFolders([...files], staying)]);
});

/** The project whose rules judge a fixture. For a renamed one, its overrides have followed it, as they will at `accept`. */
export function projectJudging(project: Project, path: string): Project {
  return entryPathOf(project, path) === path ? project : afterRenames(project);
}

const afterRenames = oncePerObject((project: Project): Project => {
  const text = project.denyList?.text;
  const draft = text === undefined ? text : withRenamedPaths(text, renamedPathsOf(project));
  return draft === text ? project : project.with({ draft });
});

/** Whether a fixture's new name is no change, since its recorder names it anew each time. */
export function isGeneratedRename(project: Project, from: string, to: string): boolean {
  return folderOf(from) === folderOf(to) && project.hasGeneratedName(from) && project.hasGeneratedName(to);
}

function findRenames(project: Project): Map<string, string> {
  const accepted = acceptedPathsOf(project);
  const renames = new Map<string, string>();
  const absent = [...accepted.keys()].filter((path) => !project.host.stat(project.fileAt(path)));
  if (absent.length === 0) return renames;
  const { paths, away } = discover(project);
  const fresh = paths.filter((path) => !accepted.has(path));
  if (fresh.length === 0) return renames;
  const gone = new Map(
    entriesOf(
      project,
      absent.filter((path) => !away.has(path)),
    ),
  );
  if (gone.size === 0) return renames;
  // An entry may have been made under an override that names only its old path.
  const earlierRules = new Set([...gone.keys()].map((path) => project.rulesFor(path)));
  const files = fresh.flatMap((path) =>
    [...new Set([project.rulesFor(path), ...earlierRules])].flatMap((rules) => {
      const read = unlessUnreadable(() => readingOf({ ...project.fixtureAt(path), rules }));
      return read ? { path, content: read.content, raw: read.raw } : [];
    }),
  );
  // Many tests make the same call, so an entry in the file's own folder comes first, even one that differs.
  for (const placeOf of [folderOf, (): string => '']) {
    for (const kind of ['raw', 'content'] as const) {
      const byFingerprint = new Map<string, string[]>();
      for (const [path, entry] of gone) appendTo(byFingerprint, placeOf(path) + entry[kind], path);
      for (const file of files) {
        const from = renames.has(file.path) ? undefined : byFingerprint.get(placeOf(file.path) + file[kind])?.shift();
        if (from !== undefined && gone.delete(from)) renames.set(file.path, from);
      }
    }
    const left = [...new Set(files.map(({ path }) => path))].filter((path) => !renames.has(path));
    for (const [to, from] of byLikeness(project, gone, left, placeOf)) if (gone.delete(from)) renames.set(to, from);
  }
  return renames;
}

function byLikeness(
  project: Project,
  gone: Entries,
  fresh: readonly string[],
  placeOf: (path: string) => string,
): Map<string, string> {
  const places = new Set(fresh.map(placeOf));
  const olds: Portrait[] = [];
  for (const search of acceptedVersionsOf(project).all(
    new Map([...gone].filter(([path]) => places.has(placeOf(path)))),
  ))
    if ('version' in search) olds.push(portraitOf(search.path, search.version.view()));
  const news: Portrait[] = [];
  forEachView(project, olds.length > 0 ? fresh : [], (path, view) => news.push(portraitOf(path, view)));
  return new Map([...pairRenamed(olds, news)].filter(([to, from]) => placeOf(to) === placeOf(from)));
}
