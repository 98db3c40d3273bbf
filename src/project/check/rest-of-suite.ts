import { type Contracts, kindsIn, type Wanted } from '../../core/contract/breaks';
import { addContract, answersKeysOf, contractOf } from '../../core/contract/contract';
import type { Fingerprints } from '../../core/fingerprint/fingerprint';
import { discover } from '../fixtures/discovery';
import { isStreamed } from '../fixtures/fixture-file';
import { type Reading, readingOf } from '../fixtures/reading';
import { type Cache, unlessUnreadable } from '../host';
import { acceptedPathsOf, entriesOf } from '../lock/entries';
import type { Project } from '../project';
import { entryPathOf, pairWithAccepted, projectJudging } from './pairing';

/**
 * Adds to the contracts what the fixtures that were not `seen` show of some answers. So one fixture gets the verdict
 * that the whole suite would give it. A fixture that was not recorded again does not vouch for the present.
 */
export function addRestOfSuite(
  project: Project,
  seen: ReadonlySet<string>,
  wanted: Wanted,
  { accepted, present }: Contracts,
): void {
  const cache = project.host.cacheOf(project.root);
  const { paths } = discover(project);
  const claimed = new Set([...seen, ...paths].map((path) => entryPathOf(project, path)));
  const unsure = [...acceptedPathsOf(project).keys()].filter((path) => !claimed.has(path));
  for (const path of paths.filter((each) => !seen.has(each))) {
    const fixture = projectJudging(project, path).fixtureAt(path);
    const reading = isStreamed(fixture) ? undefined : unlessUnreadable(() => readingOf(fixture));
    const [entry] = [...entriesOf(project, [entryPathOf(project, path)]).values()] as (Fingerprints | undefined)[];
    if (entry && entry.content !== reading?.content && entry.raw !== reading?.raw) unsure.push(path);
    if (!reading || !hasWanted(wanted, reading, cache)) continue;
    const contract = contractOf(reading.view(), '');
    if (entry?.raw !== reading.raw) addContract(present, contract);
    if (entry && unsure.at(-1) !== path) addContract(accepted, contract);
  }
  for (const pair of pairWithAccepted(project, unsure))
    if ('before' in pair && hasWanted(wanted, { key: pair.accepted.key, view: pair.before }, cache))
      addContract(accepted, contractOf(pair.before(), ''));
}

/** Whether a fixture has any of what is wanted. The cache knows what each has, so that most need not be parsed. */
export function hasWanted(
  { answers, kinds }: Wanted,
  { key, view }: Pick<Reading, 'key' | 'view'>,
  cache?: Cache,
): boolean {
  const known = (name: string, derive: () => Iterable<string>): string[] => {
    let text = key === undefined ? undefined : cache?.get(name + key);
    if (text === undefined && key !== undefined) cache?.set(name + key, (text = JSON.stringify([...derive()])));
    return text === undefined ? [...derive()] : (JSON.parse(text) as string[]);
  };
  return (
    known('answers', () => answersKeysOf(view())).some((each) => answers.has(each)) ||
    (kinds.size > 0 && known('kinds', () => kindsIn(contractOf(view(), '')).keys()).some((each) => kinds.has(each)))
  );
}
