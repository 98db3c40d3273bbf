import { pairRenamed, type Portrait, portraitOf } from '../../core/diff/renamed-files';
import { appendTo } from '../../core/json/collections';
import { folderOf } from '../../core/text/file-names';
import { discover } from '../fixtures/discovery';
import { forEachView, readFixture } from '../fixtures/fixture-file';
import { acceptedVersionsOf } from '../git/accepted-versions';
import { entriesOf } from '../lock/entries';
import type { Entries } from '../lock/lock';
import { migrated } from '../lock/version-1';
import { unlessUnreadable } from '../problem';
import type { Project } from '../project';

const known = new WeakMap<Project, ReadonlyMap<string, string>>();

/** For each of a project's fixtures that has no entry, the entry that it had under another name, if any. */
export function renamesOf(project: Project): ReadonlyMap<string, string> {
  const renames = known.get(project) ?? findRenames(project);
  known.set(project, renames);
  return renames;
}

/** Whether a fixture's new name is no change, since its recorder names it anew each time. */
export function isGeneratedRename(project: Project, from: string, to: string): boolean {
  return folderOf(from) === folderOf(to) && project.hasGeneratedName(from) && project.hasGeneratedName(to);
}

function findRenames(project: Project): Map<string, string> {
  const entries = entriesOf(project);
  const renames = new Map<string, string>();
  const absent = [...entries].filter(([path]) => !project.host.stat(project.fileAt(path)));
  if (absent.length === 0) return renames;
  const { paths, away } = discover(project);
  const fresh = paths.filter((path) => !entries.has(path));
  const gone = new Map(fresh.length > 0 ? migrated(project, new Map(absent.filter(([path]) => !away.has(path)))) : []);
  const files = (gone.size > 0 ? fresh : []).flatMap((path) => {
    const read = unlessUnreadable(() => readFixture(project.fixtureAt(path)));
    return read ? { path, content: read.content, raw: read.raw } : [];
  });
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
    const left = files.map(({ path }) => path).filter((path) => !renames.has(path));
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
    if ('version' in search) olds.push(portraitOf(search.path, search.version.view));
  const news: Portrait[] = [];
  forEachView(project, olds.length > 0 ? fresh : [], (path, view) => news.push(portraitOf(path, view)));
  return new Map([...pairRenamed(olds, news)].filter(([to, from]) => placeOf(to) === placeOf(from)));
}
