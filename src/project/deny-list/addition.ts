import type { ChangeGroup } from '../../core/explain/change';
import type { Offer, Plan, Proposal } from '../../core/propose/plan';
import type { Scope } from '../../core/propose/scopes';
import type { FILE_KEYS } from '../../core/rules/deny-list-schema';
import { describeRule, type Rule } from '../../core/rules/rule';
import { globFor } from '../fixtures/globs';
import type { Project } from '../project';

/** Why something goes into a deny-list, and what it needs there. */
interface Reasoned {
  /** Written beside it as a comment. */
  readonly reason: string;
  /** The additions without which it does nothing. */
  readonly requires?: readonly Addition[];
}

/** A rule to write into a deny-list. */
export interface RuleAddition extends Reasoned {
  readonly rule: Rule;
  /** The `files` of the override that it goes in; absent for all fixtures. */
  readonly globs?: readonly string[] | undefined;
}

/** An entry for one of the keys that say which files are fixtures. */
export interface FileAddition extends Reasoned {
  readonly key: (typeof FILE_KEYS)[number];
  readonly entry: string;
  /** Whether it excludes a file that cannot be read. */
  readonly isUnreadable?: boolean;
}

/** Something to write into a deny-list. It is plain data. */
export type Addition = RuleAddition | FileAddition;

/** The rules that clear one warning or group of changes, or why there are none. */
export interface RuleOffer {
  readonly additions: readonly RuleAddition[];
  readonly whyNot?: string | undefined;
}

/** A plan as it goes into a deny-list. */
export interface PlannedAdditions {
  readonly additions: readonly RuleAddition[];
  /** By cause. */
  readonly offers: ReadonlyMap<string, RuleOffer>;
}

/** The same, with its project. */
export interface ProjectPlan extends PlannedAdditions {
  readonly project: Project;
}

/** A deny-list that names more files than this misses new tests. Some names are kept back for what is learned later. */
const MOST_NAMED_FILES = { warnings: 5, changes: 10 };

/** How many more files a plan may name in a project's deny-list. */
export function spareNamesOf({ denyList }: Project, evidence: keyof typeof MOST_NAMED_FILES): number {
  const named = (denyList?.content.overrides ?? []).flatMap(({ files }) =>
    files.filter((glob) => !glob.startsWith('**')),
  );
  return Math.max(0, MOST_NAMED_FILES[evidence] - named.length);
}

/** A plan's proposals as additions. */
export function toAdditions({ proposals, offers }: Plan): PlannedAdditions {
  const made = new Map<Proposal, RuleAddition>();
  const additionOf = (proposal: Proposal): RuleAddition => {
    const known = made.get(proposal);
    if (known) return known;
    const { rule, reason, scope } = proposal;
    const requires: Addition[] = [];
    const addition = { rule, reason, globs: scope && globsOf(scope), requires };
    made.set(proposal, addition);
    requires.push(...proposal.requires.map(additionOf));
    return addition;
  };
  const toOffer = ({ proposals: own, whyNot }: Offer): RuleOffer => ({
    additions: withRequired(own.map(additionOf)),
    whyNot,
  });
  return {
    additions: proposals.map(additionOf),
    offers: new Map([...offers].map(([cause, offer]) => [cause, toOffer(offer)])),
  };
}

/** What some plans offer for a group in the fold. */
export function offerForGroup(
  plans: readonly PlannedAdditions[],
  { key, impact, hiddenBy }: ChangeGroup,
): RuleOffer | undefined {
  if (impact !== 'noise' || hiddenBy !== undefined) return undefined;
  const offers = plans.flatMap((plan) => plan.offers.get(key) ?? []);
  const additions = offers.flatMap((offer) => offer.additions);
  const whyNot = offers.find((offer) => offer.whyNot !== undefined)?.whyNot;
  return { additions, whyNot: whyNot ?? (additions.length === 0 ? 'no rule reaches it' : undefined) };
}

/** The same for each of some groups. */
export function offersForGroups(
  plans: readonly PlannedAdditions[],
  groups: readonly ChangeGroup[],
): Map<ChangeGroup, RuleOffer> {
  return new Map(
    groups.flatMap((group) => {
      const offer = offerForGroup(plans, group);
      return offer ? [[group, offer]] : [];
    }),
  );
}

/** Some additions, after all those that they need. */
export function withRequired<Kind extends Addition>(chosen: readonly Kind[]): Kind[] {
  const met = new Set<Addition>();
  const ordered: Kind[] = [];
  const take = (addition: Addition): void => {
    if (met.has(addition)) return;
    met.add(addition);
    addition.requires?.forEach(take);
    ordered.push(addition as Kind);
  };
  chosen.forEach(take);
  return ordered;
}

/** What is ticked after a click: a new tick brings what it needs, and an untick takes along what needs it. */
export function reticked(before: readonly Addition[], now: readonly Addition[]): Addition[] {
  const ticked = new Set(now);
  const isDropped = (addition: Addition): boolean => before.includes(addition) && !ticked.has(addition);
  return withRequired(now.filter((addition) => !withRequired([addition]).some(isDropped)));
}

/** An addition in a few words, without its reason. It holds users' text. */
export function describeAddition(addition: Addition): string {
  if ('key' in addition) return `${addition.key} ${addition.entry}`;
  return describeRule(addition.rule) + (addition.globs ? ` in ${addition.globs.join(', ')}` : '');
}

function globsOf(scope: Scope): string[] {
  if ('inFolders' in scope) return [`**/${globFor(scope.inFolders)}/*`];
  return 'only' in scope ? scope.only.map(globFor) : scope.except.map((path) => `!${globFor(path)}`);
}
