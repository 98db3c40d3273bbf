import type { ChangeGroup } from '../../core/explain/change';
import { type Offer, type Plan, type Proposal, type Scope, withRequired } from '../../core/propose/plan';
import { describeRule, KINDS } from '../../core/rules/kinds';
import type { FILE_KEYS } from '../../core/rules/rule';
import { globFor } from '../fixtures/globs';
import type { Project } from '../project';
import type { PlacedRule } from './file';

/** An entry for one of the keys that say which files are fixtures. */
export interface FileAddition {
  /** Written beside it as a comment. */
  readonly reason: string;
  readonly key: (typeof FILE_KEYS)[number];
  readonly entry: string;
  /** Whether it excludes a file that cannot be read. */
  readonly isUnreadable?: boolean;
}

/** A proposal that may go into an override that is there already, in place of a scope. */
export type PlacedProposal = Proposal & PlacedRule;

/** Something to write into a deny-list. It is plain data. */
export type Addition = PlacedProposal | FileAddition;

/** Whether the evidence for an addition is enough for `--yes` and `--apply`, and so is that for all that it needs. */
export function isSure(addition: Addition): boolean {
  return 'key' in addition || withRequired([addition]).every(({ isDoubtful }) => !isDoubtful);
}

/** The additions that `--yes` and `--apply` take: the sure ones, less those that only open the way to the others. */
export function sureAmong<Kind extends Addition>(additions: readonly Kind[]): Kind[] {
  const ways = new Set(additions.flatMap((each) => ('rule' in each && !isSure(each) ? (each.requires ?? []) : [])));
  const isOnlyWay = (each: Addition): boolean =>
    'rule' in each && ways.has(each) && KINDS[each.rule.kind].opens === true;
  const taken = new Set(withRequired(additions.filter((each) => isSure(each) && !isOnlyWay(each))));
  return additions.filter((each) => taken.has(each));
}

/** Why an addition is proposed, and on what evidence, as the comment beside it says. */
export function commentOf(addition: Addition): string {
  return 'rule' in addition && addition.evidence ? `${addition.reason}: ${addition.evidence}` : addition.reason;
}

/** Where a proposal's rule goes. */
export function placed({ rule, scope, globs }: PlacedProposal): PlacedRule {
  return { rule, globs: globs ?? (scope && globsOf(scope)) };
}

/** A plan, with its project. */
export interface ProjectPlan extends Plan {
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

/** What some plans offer for a group in the fold. */
export function offerForGroup(plans: readonly Plan[], { key, impact, hiddenBy }: ChangeGroup): Offer | undefined {
  if (impact !== 'noise' || hiddenBy !== undefined) return undefined;
  const offers = plans.flatMap((plan) => plan.offers.get(key) ?? []);
  const proposals = offers.flatMap((offer) => offer.proposals);
  const whyNot = offers.find((offer) => offer.whyNot !== undefined)?.whyNot;
  return { proposals, whyNot: whyNot ?? (proposals.length === 0 ? 'no rule reaches it' : undefined) };
}

/** The same for each of some groups. */
export function offersForGroups(plans: readonly Plan[], groups: readonly ChangeGroup[]): Map<ChangeGroup, Offer> {
  return new Map(
    groups.flatMap((group) => {
      const offer = offerForGroup(plans, group);
      return offer ? [[group, offer]] : [];
    }),
  );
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
  return describePlaced(placed(addition));
}

/** A rule in a few words, with the files that it is for. */
export function describePlaced({ rule, globs }: PlacedRule): string {
  return describeRule(rule) + (globs ? ` in ${globs.join(', ')}` : '');
}

/** A scope as the `files` of an override. */
export function globsOf(scope: Scope): string[] {
  if ('inFolders' in scope) return [`**/${globFor(scope.inFolders)}/*`];
  const glob = (path: string): string => (scope.anywhere ? '**/' : '') + globFor(path);
  return 'only' in scope ? scope.only.map(glob) : scope.except.map((path) => `!${glob(path)}`);
}
