import { appendTo } from '../../core/json/collections';
import { triedOnWarnings, unlessHarmful, type WarnedFile } from '../../core/propose/offer-trial';
import type { Offer, Proposal } from '../../core/propose/plan';
import { causeOfWarning, Planner } from '../../core/propose/planner';
import { sourceOf } from '../../core/propose/trial';
import type { View } from '../../core/rules/view';
import { sha256 } from '../../core/text/sha256';
import type { Comparer } from '../check/comparer';
import { discover } from '../fixtures/discovery';
import { type FileWarning, identityOf } from '../fixtures/reading';
import type { Selected } from '../fixtures/selection';
import { gitOf, ifGitAnswers, type Progress } from '../host';
import { forEachView, type Project, type Workspace } from '../project';
import { planForWarnings } from './propose';

/** What is on offer for one project's selected files. */
interface Offered {
  /** In the order of the warnings' causes. */
  readonly offers: readonly (Offer | undefined)[];
  /** The proposals that no warning calls for, since only earlier recordings show their noise. */
  readonly unwarned: readonly Proposal[];
}

/** What is on offer for each of some warnings. With a `comparer`, no offer hides a change that it lists. */
export function offersForWarnings(
  workspace: Workspace,
  parts: readonly Selected[],
  warnings: readonly FileWarning[],
  progress?: Progress,
  comparer?: Comparer,
): Map<FileWarning, Offer> {
  const warned = new Set(warnings.map(({ file }) => file));
  const hasWarning = ({ project, paths }: Selected): boolean =>
    paths.some((path) => warned.has(workspace.nameOf(project.fileAt(path))));
  return offersForScan(workspace, parts.filter(hasWarning), warnings, progress, comparer).offers;
}

/** The same, with the proposals that belong to no warning. */
export function offersForScan(
  workspace: Workspace,
  parts: readonly Selected[],
  warnings: readonly FileWarning[],
  progress?: Progress,
  comparer?: Comparer,
): { offers: Map<FileWarning, Offer>; unwarned: Proposal[] } {
  const offers = new Map<FileWarning, Offer>();
  const unwarned: Proposal[] = [];
  for (const { project, paths } of parts.filter((part) => part.paths.length > 0)) {
    const pathByName = new Map(paths.map((path) => [workspace.nameOf(project.fileAt(path)), path]));
    const own = warnings.filter(({ file }) => pathByName.has(file));
    const causes = own.map(({ file, selector }) => [pathByName.get(file) ?? file, selector] as const);
    const found = cachedOffers(project, paths, causes, progress);
    const proposals = new Set([...found.offers.flatMap((offer) => offer?.proposals ?? []), ...found.unwarned]);
    const harmful = comparer?.harmfulAmong(project, [...proposals]) ?? new Set();
    own.forEach((warning, at) => offers.set(warning, unlessHarmful(found.offers[at] ?? { proposals: [] }, harmful)));
    unwarned.push(...found.unwarned.filter((each) => !harmful.has(each)));
  }
  return { offers, unwarned };
}

type Cause = readonly [path: string, selector: string];

/** An offer as the cache keeps it: its proposals go by their numbers. */
type Stored = readonly [proposals: number[], whyNot: string | null] | null;

/** An offer depends on every fixture and on their history, so the cache keeps it under a hash of all that. */
function cachedOffers(
  project: Project,
  paths: readonly string[],
  causes: readonly Cause[],
  progress?: Progress,
): Offered {
  const { host, root, denyList } = project;
  const cache = host.cacheOf(root);
  const all = [...discover(project).paths, ...paths];
  const history = (): unknown => ifGitAnswers(() => [gitOf(host).forkPoint(root, 'HEAD'), gitOf(host).isShallow(root)]);
  const identities = (): unknown => all.map((path) => identityOf(project.fixtureAt(path)));
  const key = cache && sha256(JSON.stringify([denyList?.text, causes, all, identities(), history()]));
  let text = key && cache.get(key);
  if (text === undefined) {
    text = spelt(triedOffers(project, paths, causes, progress));
    if (key) cache.set(key, text);
  }
  const [proposals, stored, unwarned] = JSON.parse(text) as [Proposal[], Stored[], number[]];
  const at = (numbers: readonly number[]): Proposal[] => numbers.map((number) => proposals[number]);
  return {
    offers: stored.map((offer) => (offer ? { proposals: at(offer[0]), whyNot: offer[1] ?? undefined } : undefined)),
    unwarned: at(unwarned),
  };
}

/** Thousands of warnings share a few proposals, and each offer lists all that it requires already. */
function spelt({ offers, unwarned }: Offered): string {
  const distinct = new Set([...offers.flatMap((offer) => offer?.proposals ?? []), ...unwarned]);
  const numbers = new Map([...distinct].map((proposal, number) => [proposal, number]));
  const numbered = (some: readonly Proposal[]): unknown => some.map((proposal) => numbers.get(proposal));
  return JSON.stringify([
    [...distinct].map((proposal) => ({ ...proposal, requires: undefined })),
    offers.map((offer) => offer && [numbered(offer.proposals), offer.whyNot]),
    numbered(unwarned),
  ]);
}

function triedOffers(
  project: Project,
  paths: readonly string[],
  causes: readonly Cause[],
  progress?: Progress,
): Offered {
  const plan = planForWarnings(project, paths, {}, progress);
  const byPath = new Map<string, string[]>();
  for (const cause of causes) appendTo(byPath, cause[0], causeOfWarning(...cause));
  const files: WarnedFile[] = [];
  forEachView(project, [...byPath.keys()], (path, view) =>
    files.push({ path, after: sourceOf(view), causes: byPath.get(path) ?? [] }),
  );
  const tried = triedOnWarnings(plan, files);
  const warned = new Set([...byPath.values()].flat());
  const offered = new Set([...warned].flatMap((cause) => plan.offers.get(cause)?.proposals ?? []));
  const starts = new Set(paths.map((path) => causeOfWarning(path, '')));
  const others = new Set(
    [...plan.offers].flatMap(([cause, { proposals }]) =>
      starts.has(cause.slice(0, cause.lastIndexOf('\n') + 1)) && !warned.has(cause) ? proposals : [],
    ),
  );
  // History speaks for a whole project, and a scan of some files is not about the others.
  const selected = new Set(paths);
  const fromHistory = new Set(discover(project).paths.every((path) => selected.has(path)) ? plan.fromHistory : []);
  return {
    offers: causes.map((cause) => tried.get(causeOfWarning(...cause))),
    unwarned: plan.proposals.filter((each) => (others.has(each) || fromHistory.has(each)) && !offered.has(each)),
  };
}

/** The same for a document that belongs to no project. */
export function offersForOneView(view: View, warnings: readonly FileWarning[]): Map<FileWarning, Offer> {
  const planner = new Planner('warnings');
  if (warnings.length > 0) planner.add('', view);
  const causes = warnings.map(({ selector }) => causeOfWarning('', selector));
  const offers = triedOnWarnings(planner.finish({ spareNames: 0 }), [{ path: '', after: view, causes }]);
  return new Map(
    warnings.map((warning) => [warning, offers.get(causeOfWarning('', warning.selector)) ?? { proposals: [] }]),
  );
}
