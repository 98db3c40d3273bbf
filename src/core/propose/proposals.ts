import { compareText } from '../json/key-order';
import { WINDOWS } from '../recording/offsets';
import { hasDistance } from '../rules/distances';
import { ruleKey } from '../rules/kinds';
import { type Effect, type Rule, RULE_KINDS } from '../rules/rule';
import { replaces } from '../rules/selector';
import type { Need } from './needs';
import { type Offer, type Plan, type PlanLimits, type Proposal, REASONS, type Scope, withRequired } from './plan';
import type { Choice } from './selectors';

/** What a test sets up is often made some minutes before the recording that uses it. */
const NARROWEST_FOR_IDS = WINDOWS[1];

/** Each proposal is compared with all others, which past this many would be slow. */
const MOST_COMPARED = 1000;

/** Why a field gets no rule in a file that has data in it too. */
export const DATA_BESIDE = 'the same field holds data in the same fixture, which a rule would hide too';

interface Draft extends Proposal {
  rule: Rule;
  reason: string;
  evidence?: string | undefined;
  readonly requires: Proposal[];
}

/** Writes the chosen selectors as proposals, and says for each cause which of them clear it. */
export function toPlan(
  picks: readonly ChosenSelector[],
  filesOf: ReadonlyMap<Need, ReadonlySet<number>>,
  { isWanted }: PlanLimits,
): Plan {
  const pickOf = new Map(picks.flatMap((pick) => pick.needs.map((need) => [need, pick] as const)));
  const whyNot = (need: Need): string | undefined => {
    for (const each of [need, ...need.requires].filter((wanted) => filesOf.has(wanted))) {
      const pick = pickOf.get(each);
      if (pick?.whyNot !== undefined) return pick.whyNot;
      if (!pick) return pickOf.has(need) ? undefined : 'it would take too many patterns';
    }
    return undefined;
  };
  const drafts = new Map<string, Draft>();
  const draftOf = new Map<Need, Draft>();
  const met = picks.flatMap((pick) =>
    pick.needs.filter((need) => whyNot(need) === undefined).map((need) => [need, pick] as const),
  );
  // A rule that only opens the way is not written where nothing takes that way.
  const required = new Set(met.flatMap(([need]) => (need.kind === '' ? [] : [...need.requires])));
  for (const [need, pick] of met)
    if (need.kind !== '' || required.has(need)) draftOf.set(need, merged(drafts, pick, need));
  for (const [need, draft] of draftOf) {
    const wider = need.effect.kind === 'headers' ? undefined : widerThan(draft, drafts);
    if (wider) draftOf.set(need, wider);
  }
  for (const [need, draft] of draftOf) {
    for (const other of [...need.requires].flatMap((each) => draftOf.get(each) ?? []))
      if (other !== draft && !draft.requires.includes(other)) draft.requires.push(other);
  }

  const proposals: Proposal[] = [...new Set(draftOf.values())].sort(inReadingOrder);
  const offers = new Map<string, Offer>();
  for (const [need, wanted] of filesOf) {
    const harmed = pickOf.get(need)?.harmed;
    for (const [cause, files] of need.causes) {
      const offer = offers.get(cause) ?? { proposals: [] };
      if (!isWanted?.(cause) || offer.whyNot !== undefined || ![...files].some((file) => wanted.has(file))) continue;
      const why =
        whyNot(need) ?? ([...files].some((file) => wanted.has(file) && harmed?.has(file)) ? DATA_BESIDE : undefined);
      const draft = draftOf.get(need);
      if (why !== undefined) offers.set(cause, { proposals: [], whyNot: why });
      else if (!draft || offer.proposals.includes(draft)) offers.set(cause, offer);
      else
        offers.set(cause, {
          proposals: [...offer.proposals, draft].sort((a, b) => proposals.indexOf(a) - proposals.indexOf(b)),
        });
    }
  }
  for (const [cause, offer] of offers) offers.set(cause, { ...offer, proposals: withRequired(offer.proposals) });
  return { proposals, offers };
}

/** One time's `fresh` rules become one, with the widest window and all the ids. */
function merged(drafts: Map<string, Draft>, { effect, selector, scope }: ChosenSelector, need: Need): Draft {
  const rule = { ...effect, selector };
  const isWindow = effect.kind === 'fresh' && !hasDistance(effect);
  const key = JSON.stringify([isWindow ? ['fresh', selector] : ruleKey(rule), scope]);
  const draft = drafts.get(key) ?? { rule, reason: need.summary, ...(scope && { scope }), requires: [] };
  drafts.set(key, draft);
  const story = need.kind === '' ? undefined : [...need.sources].find(({ tally }) => tally.story)?.tally.story;
  if (story !== undefined && !draft.evidence?.startsWith('moved')) draft.evidence = story;
  draft.evidence ??= need.evidence;
  if (!isWindow) return draft;
  const ids = [...new Set([...(draft.rule.ids ?? []), ...(effect.ids ?? [])])].sort(compareText);
  const windows = [draft.rule.within, effect.within, ids.length > 0 ? NARROWEST_FOR_IDS : undefined];
  draft.rule = {
    kind: 'fresh',
    selector,
    within: WINDOWS.findLast((window) => windows.includes(window)),
    ...(ids.length > 0 && { ids }),
  };
  if (ids.length > 0) draft.reason = REASONS.dated;
  return draft;
}

function widerThan(draft: Draft, drafts: ReadonlyMap<string, Draft>): Draft | undefined {
  if (drafts.size > MOST_COMPARED) return undefined;
  const candidates = [...drafts.values()].filter(
    ({ rule, scope }) => rule.kind === draft.rule.kind && (!scope || scope === draft.scope),
  );
  const wider = candidates.find(
    (other) =>
      other !== draft &&
      replaces(other.rule, draft.rule) &&
      (draft.scope !== other.scope || !replaces(draft.rule, other.rule)),
  );
  return wider && (widerThan(wider, drafts) ?? wider);
}

function inReadingOrder(a: Proposal, b: Proposal): number {
  return (
    compareText(JSON.stringify(a.scope ?? ''), JSON.stringify(b.scope ?? '')) ||
    RULE_KINDS.indexOf(a.rule.kind) - RULE_KINDS.indexOf(b.rule.kind) ||
    compareText(a.reason, b.reason) ||
    compareText(ruleKey(a.rule), ruleKey(b.rule))
  );
}

/** One selector for one effect, with the needs that it meets and the files in which it meets them. */
export interface ChosenSelector extends Choice {
  readonly effect: Effect;
  readonly needs: Need[];
  readonly files: Set<number>;
  scope?: Scope;
  /** Why it cannot be written. */
  whyNot?: string;
}
