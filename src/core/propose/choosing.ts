import { appendTo, oncePerObject } from '../json/collections';
import { MAPPINGS_FOLDER } from '../recorders/table';
import { WINDOWS } from '../recording/offsets';
import { hasDistance } from '../rules/distances';
import { effectKey } from '../rules/kinds';
import type { Effect } from '../rules/rule';
import { replaces } from '../rules/selector';
import { withoutNameEnding } from '../signals/time-in-text';
import type { Census } from './census';
import { type Need, type Needs, SOME_DAY } from './needs';
import {
  isInScope,
  lengthOfScope,
  type Offer,
  type Plan,
  type PlanLimits,
  type Proposal,
  type Scope,
  sharedFolderName,
  shortestScope,
} from './plan';
import { type ChosenSelector, DATA_BESIDE, toPlan } from './proposals';
import { type Choice, Selectors } from './selectors';

/** A generated name or a signature that stands under more names than this gets one rule for the whole file. */
const FEW_NAMES = 3;
/** Each pattern is tried on every text of the project, and no one would keep more in a deny-list. */
const MOST_PATTERNS = 200;
const HELD_STILL = 'it held still when its fixture was recorded again, so it is data';
const SELDOM = 'it held still in as many fixtures as it moved in';
const TOO_MANY = 'the same field holds data in other fixtures, and a rule would have to list too many files';

/** The plan for all needs: the sure ones, which no doubtful value may fall under, and then the doubtful ones. */
export function choose(files: readonly string[], census: Census, needs: Needs, limits: PlanLimits): Plan {
  const all = needs.all;
  const still = all.filter(({ heldStill }) => heldStill);
  for (const need of still)
    for (const file of need.files)
      for (const column of need.sources) for (const risk of ['value', 'time'] as const) column.note(risk, file);
  const moving = all.filter(({ heldStill }) => !heldStill);
  const planFor = (some: readonly Need[]): Plan => chooseFor(files, census, some, needs.earliestInferred, limits);
  const doubtful = moving.filter(({ isDoubtful }) => isDoubtful);
  const unticked = planFor([...new Set([...doubtful, ...doubtful.flatMap(({ requires }) => [...requires])])]);
  census.settleDoubts();
  const certain = moving.filter(({ isDoubtful }) => !isDoubtful);
  const pins = still.flatMap((need) => need.pins());
  if (pins.length > 0)
    for (const need of certain.filter(({ kind }) => kind !== ''))
      for (const file of need.files) for (const column of need.sources) column.note('noise', file);
  const sure = planFor([...certain, ...pins]);
  const isNew = ({ rule }: Proposal): boolean =>
    !sure.proposals.some((other) => !other.scope && replaces(other.rule, rule));
  for (const proposal of unticked.proposals) Object.assign(proposal, { isDoubtful: true });
  const offers = new Map<string, Offer>();
  for (const cause of still.flatMap(({ causes }) => [...causes.keys()]))
    offers.set(cause, { proposals: [], whyNot: HELD_STILL });
  for (const [cause, offer] of [...unticked.offers, ...sure.offers]) offers.set(cause, offer);
  return { proposals: [...sure.proposals, ...unticked.proposals.filter(isNew)], offers };
}

/** Chooses for each need the widest selector that hides no data, and lists files only where none is safe for all. */
function chooseFor(
  files: readonly string[],
  census: Census,
  needs: readonly Need[],
  earliestInferred: number,
  limits: PlanLimits,
): Plan {
  const inReach = files.map((path) => !limits.within || isInScope(limits.within, path));
  const filesOf = new Map<Need, Set<number>>();
  for (const need of needs) {
    const wanted = [...need.causes].flatMap(([cause, numbers]) =>
      limits.isWanted?.(cause) ? [...numbers].filter((file) => inReach[file]) : [],
    );
    if (wanted.length > 0) filesOf.set(need, new Set(wanted));
  }
  const picks: ChosenSelector[] = [];
  let patterns = 0;
  for (const [effect, group] of byEffect([...filesOf.keys()], earliestInferred)) {
    if (effect.regex !== undefined) {
      patterns++;
      if (patterns > MOST_PATTERNS) continue;
      census.tryPattern(
        effect.regex,
        group.every(({ byName }) => byName),
      );
    }
    const selectors = new Selectors(census.columns, effect);
    const everywhere = isWidespread(effect, group, limits) ? [selectors.everything()] : [];
    const bySelector = new Map<string, ChosenSelector>();
    const inLimits = oncePerObject((choice: Choice) =>
      limits.within ? { ...choice, harmed: new Set([...choice.harmed].filter((file) => inReach[file])) } : choice,
    );
    for (const need of group) {
      const needed = filesOf.get(need) ?? new Set();
      const choice = best([everywhere, selectors.for(need.column)], needed, inLimits);
      const pick = bySelector.get(choice.selector) ?? { ...choice, effect, needs: [], files: new Set<number>() };
      bySelector.set(choice.selector, pick);
      pick.needs.push(need);
      for (const file of needed) if (!choice.harmed.has(file)) pick.files.add(file);
    }
    picks.push(...bySelector.values());
  }
  giveScopes(picks, files, limits);
  return toPlan(picks, filesOf, limits);
}

/** Needs by the effect that their rules will have. */
function byEffect(needs: readonly Need[], earliestInferred: number): [Effect, Need[]][] {
  const named = needs.flatMap(({ effect: { regex } }) =>
    regex !== undefined && regex !== withoutNameEnding(regex) ? regex : [],
  );
  const groups = new Map<string, Need[]>();
  const effects = new Map<string, Effect>();
  for (const need of needs) {
    let { effect } = need;
    if (effect.latestSince === SOME_DAY)
      effect = { ...effect, latestSince: new Date(earliestInferred).toISOString().slice(0, 10) };
    // A random ending now and then reads like a word, so one pattern takes a name with it or without.
    const fuller = named.find((regex) => withoutNameEnding(regex) === effect.regex);
    if (fuller !== undefined) effect = { ...effect, regex: fuller };
    effects.set(effectKey(effect), effect);
    appendTo(groups, effectKey(effect), need);
  }
  return [...effects].map(([key, effect]) => [effect, groups.get(key) ?? []]);
}

function isWidespread(effect: Effect, needs: readonly Need[], { byName }: PlanLimits): boolean {
  const { kind, within, ids } = effect;
  if (kind === 'fresh') return within === WINDOWS[0] && !ids && !byName && !hasDistance(effect);
  if (kind !== 'patterns' && kind !== 'signedUrls') return false;
  const isPort = needs[0].kind === 'recorder';
  return (
    isPort ||
    (new Set(needs.map(({ column }) => column.withoutItems.key)).size > FEW_NAMES &&
      ['generated-name', 'signed-url', 'random'].includes(needs[0].kind))
  );
}

/** The first choice that harms no file, or else the one that leaves the fewest files out and harms the fewest. */
function best(
  lists: readonly Iterable<Choice>[],
  needed: ReadonlySet<number>,
  inLimits: (choice: Choice) => Choice,
): Choice {
  let found: { choice: Choice; leftOut: number } | undefined;
  for (const list of lists) {
    for (const given of list) {
      const choice = inLimits(given);
      if (choice.harmed.size === 0) return choice;
      const leftOut = [...needed].filter((file) => choice.harmed.has(file)).length;
      const isBetter =
        !found ||
        leftOut < found.leftOut ||
        (leftOut === found.leftOut && choice.harmed.size < found.choice.harmed.size);
      if (isBetter) found = { choice, leftOut };
    }
  }
  if (!found) throw new Error('a column always has a selector');
  return found.choice;
}

/** A deny-list that names many files misses every new test, so the names go to the rules that cover most for each. */
function giveScopes(
  picks: readonly ChosenSelector[],
  paths: readonly string[],
  { within, spareNames }: PlanLimits,
): void {
  const pathsOf = (files: Iterable<number>): string[] => [...files].map((file) => paths[file]);
  const scoped: { pick: ChosenSelector; scope: Scope }[] = [];
  for (const pick of picks) {
    const { files, harmed, effect, needs } = pick;
    // Where a file is one exchange, `$.id` is the recorder's there and data in any other file.
    const ownFolder =
      needs[0].column.isRecorders && !needs[0].column.parent?.parent && effect.kind === 'mask'
        ? sharedFolderName(pathsOf(files))
        : undefined;
    if (files.size === 0) pick.whyNot = DATA_BESIDE;
    else if (harmed.size >= files.size && needs.every(({ restsOnMoves }) => restsOnMoves)) pick.whyNot = SELDOM;
    else if (within) pick.scope = harmed.size === 0 ? within : { only: pathsOf(files).sort() };
    else if (staysInItsFiles(pick, spareNames)) scoped.push({ pick, scope: { only: pathsOf(files).sort() } });
    else if (harmed.size > 0) scoped.push({ pick, scope: shortestScope(pathsOf(files), pathsOf(harmed)) });
    else if (ownFolder === MAPPINGS_FOLDER) pick.scope = { inFolders: ownFolder };
  }
  const taken: Scope[] = [];
  let spare = spareNames;
  // A scope that names no file still costs a few lines.
  const worth = ({ pick, scope }: (typeof scoped)[number]): number => pick.files.size / (lengthOfScope(scope) + 0.5);
  for (const { pick, scope } of scoped.sort((a, b) => worth(b) - worth(a))) {
    const fits = (other: Scope): boolean =>
      pathsOf(pick.files).every((path) => isInScope(other, path)) &&
      !pathsOf(pick.harmed).some((path) => isInScope(other, path));
    pick.scope = staysInItsFiles(pick, spareNames) ? undefined : taken.find(fits);
    if (pick.scope) continue;
    if (lengthOfScope(scope) > spare) pick.whyNot = TOO_MANY;
    else {
      spare -= lengthOfScope(scope);
      taken.push((pick.scope = scope));
    }
  }
}

/**
 * A request that is sent twice is a change in any fixture that does not poll, and another order in any that asks one
 * thing at a time. Where more fixtures make requests at once than can be named, that is the client's way.
 */
function staysInItsFiles({ effect: { kind }, files }: ChosenSelector, spareNames: number): boolean {
  return kind === 'repeats' || (kind === 'concurrent' && files.size <= spareNames);
}
