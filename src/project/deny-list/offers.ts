import type { Offer } from '../../core/propose/plan';
import { causeOfWarning, Planner } from '../../core/propose/planner';
import type { View } from '../../core/rules/view';
import { sha256 } from '../../core/text/sha256';
import { discover } from '../fixtures/discovery';
import { type FileWarning, identityOf } from '../fixtures/reading';
import type { Selected } from '../fixtures/selection';
import type { Progress } from '../host';
import type { Project, Workspace } from '../project';
import { planForWarnings } from './propose';

/** What is on offer for each of some warnings. */
export function offersForWarnings(
  workspace: Workspace,
  parts: readonly Selected[],
  warnings: readonly FileWarning[],
  progress?: Progress,
): Map<FileWarning, Offer> {
  const offers = new Map<FileWarning, Offer>();
  for (const { project, paths } of parts) {
    const pathByName = new Map(paths.map((path) => [workspace.nameOf(project.fileAt(path)), path]));
    const own = warnings.filter(({ file }) => pathByName.has(file));
    if (own.length === 0) continue;
    const causes = own.map(({ file, selector }) => causeOfWarning(pathByName.get(file) ?? file, selector));
    const found = offersForCauses(project, paths, causes, progress);
    own.forEach((warning, at) => offers.set(warning, found[at] ?? noOffer(warning)));
  }
  return offers;
}

/** An offer depends on every fixture, so the cache keeps it under a hash of them all. */
function offersForCauses(
  project: Project,
  paths: readonly string[],
  causes: readonly string[],
  progress?: Progress,
): (Offer | undefined)[] {
  const cache = project.host.cacheOf(project.root);
  const all = [...discover(project).paths, ...paths];
  const key =
    cache &&
    sha256(
      JSON.stringify([project.denyList?.text, causes, all, all.map((path) => identityOf(project.fixtureAt(path)))]),
    );
  let text = key && cache.get(key);
  if (text === undefined) {
    const { offers } = planForWarnings(project, paths, {}, progress);
    // Thousands of warnings share a few offers, and each lists all that it requires already.
    const spelt = causes.map((cause) =>
      JSON.stringify(offers.get(cause) ?? null, (name, value: unknown) => (name === 'requires' ? undefined : value)),
    );
    const numbers = new Map([...new Set(spelt)].map((offer, number) => [offer, number]));
    text = `[[${[...numbers.keys()].join()}],[${spelt.map((offer) => numbers.get(offer)).join()}]]`;
    if (key) cache.set(key, text);
  }
  const [distinct, numbers] = JSON.parse(text) as [(Offer | null)[], number[]];
  return numbers.map((number) => distinct[number] ?? undefined);
}

/** The same for a document that belongs to no project. */
export function offersForOneView(view: View, warnings: readonly FileWarning[]): Map<FileWarning, Offer> {
  const planner = new Planner('warnings');
  if (warnings.length > 0) planner.add('', view);
  const { offers } = planner.finish({ spareNames: 0 });
  return new Map(
    warnings.map((warning) => [warning, offers.get(causeOfWarning('', warning.selector)) ?? noOffer(warning)]),
  );
}

function noOffer({ whyNoRule }: FileWarning): Offer {
  return { proposals: [], whyNot: whyNoRule };
}
