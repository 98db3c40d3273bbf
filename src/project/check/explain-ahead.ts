import { Explainer, type FileComparison, type FileNotes } from '../../core/explain/explainer';
import { FILE_FORMATS } from '../../core/formats/file-format';
import type { RuleSet } from '../../core/rules/rule-set';
import type { View } from '../../core/rules/view';
import { sha256 } from '../../core/text/sha256';
import { viewOfBytes } from '../fixtures/fixture-file';
import { jobsFor, keyOf, NO_SIDE_FILES } from '../fixtures/reading';
import { acceptedVersionsOf } from '../git/accepted-versions';
import { type ReadingJob, unlessUnreadable } from '../host';
import { entriesOf } from '../lock/entries';
import type { Project } from '../project';
import type { Comparer } from './comparer';

/** Sets the other cores to explain some fixtures against git's index, where their accepted versions mostly are. */
export function explainAhead(
  project: Project,
  paths: readonly string[],
  { limits }: Comparer,
  { nameOf, wantsWarnings }: { readonly nameOf: (path: string) => string; readonly wantsWarnings: boolean },
): void {
  const index = acceptedVersionsOf(project).snapshot();
  const entries = entriesOf(project, paths);
  const mayDiffer = (path: string, content: string | undefined): boolean =>
    (entries.get(path)?.content ?? content) !== content;
  // Git is quickest at files in their order.
  const jobs = jobsFor(project, paths, wantsWarnings, mayDiffer)
    .toReversed()
    .flatMap(([path, job]) => {
      const fixture = project.fixtureAt(path);
      const bytes = unlessUnreadable(() => index?.read(fixture.file));
      if (!bytes || bytes.equals(job.bytes)) return [];
      const name = nameOf(path);
      return { ...job, earlier: { bytes, name, limits, key: pairKey(limits, name, keyOf(fixture, bytes), job.key) } };
    });
  project.host.cacheOf(project.root)?.readAhead(jobs.reverse());
}

/** Gives a comparer what another thread found between two readings of a fixture, if that one got there first. */
export function takeExplained(
  project: Project,
  { explainer, limits, learns }: Comparer,
  name: string,
  keys: readonly (string | undefined)[],
): FileComparison | undefined {
  const notes = learns ? undefined : project.host.cacheOf(project.root)?.takeExplained(pairKey(limits, name, ...keys));
  return notes && explainer.take(notes);
}

/** The other thread's part. It throws as a reading does. */
export function explainJob({ format, earlier }: ReadingJob, rules: RuleSet, after: View): FileNotes | undefined {
  if (!earlier) return undefined;
  const before = viewOfBytes({ format: FILE_FORMATS[format], rules, sideFiles: NO_SIDE_FILES }, earlier.bytes);
  return new Explainer(earlier.limits).explainAlone(earlier.name, before, after);
}

function pairKey(...parts: unknown[]): string {
  return sha256(JSON.stringify(parts));
}
