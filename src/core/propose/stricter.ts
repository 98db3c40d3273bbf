import { appendTo } from '../json/collections';
import { isContainer } from '../json/value';
import { forEachCovered } from '../rules/coverage';
import { effectKey, ruleKey } from '../rules/kinds';
import type { Rule, RuleKind } from '../rules/rule';
import { replaces } from '../rules/selector';
import type { View } from '../rules/view';
import { Judge } from '../scan/judge';
import { selectorOfColumn } from '../scan/scan';
import { isData } from '../signals/ask';
import { hasMeaningfulOrder } from '../signals/rearrangements';
import { fieldAtPath } from './picked';
import type { Proposal } from './plan';

/** For each kind of rule that is judged again, the kinds that hide less of the same value. */
export const STRICTER_KINDS: Readonly<Partial<Record<RuleKind, readonly RuleKind[]>>> = {
  mask: ['fresh', 'clock', 'times', 'ids', 'signedUrls', 'patterns'],
  times: ['fresh'],
  ids: ['fresh'],
  unordered: [],
};

/** Sets the places that one rule covers beside what the planner proposes without it. */
export class Rejudged {
  /** The rules that take effect at its places once the proposals stand in its stead, by their keys. */
  private readonly successors = new Map<string, Rule>();
  /** For each column that it reaches, whether all that it covers there is known to be data. */
  private readonly columns = new Map<string, boolean>();
  /** For each column, at how many of its places the proposals take effect, and at how many they do not. */
  private readonly shares = new Map<string, { covered: number; uncovered: number }>();

  constructor(readonly rule: Rule) {}

  /** Takes one fixture, under today's rules and under the proposed ones. */
  static note(all: readonly Rejudged[], today: View, proposed: View): void {
    const byKey = new Map<string, Rejudged[]>();
    for (const each of all) appendTo(byKey, ruleKey(each.rule), each);
    const byPath = new Map<string, Rule[]>();
    forEachCovered(proposed, ({ rule, path }) => appendTo(byPath, JSON.stringify(path), rule));
    forEachCovered(today, ({ rule, path }) => {
      const field = byKey.has(ruleKey(rule)) ? fieldAtPath(proposed, path) : undefined;
      const kinds = [rule.kind, ...(STRICTER_KINDS[rule.kind] ?? []), 'mask'];
      const successors = (byPath.get(JSON.stringify(path)) ?? []).filter(({ kind }) => kinds.includes(kind));
      for (const each of byKey.get(ruleKey(rule)) ?? []) {
        for (const successor of successors) each.successors.set(ruleKey(successor), successor);
        const column = field ? selectorOfColumn(field.column) : rule.selector;
        const share = each.shares.get(column) ?? { covered: 0, uncovered: 0 };
        each.shares.set(column, share);
        share[successors.length > 0 ? 'covered' : 'uncovered']++;
        const isKnownData =
          field !== undefined &&
          (isContainer(field.value)
            ? rule.kind === 'unordered' && hasMeaningfulOrder(field, field.value)
            : Judge.of(proposed).cover.keeps(field) || isData(field, Judge.of(proposed).recording));
        // One list whose order tells something speaks for its column, since a short one shows no order.
        const known = each.columns.get(column);
        each.columns.set(
          column,
          rule.kind === 'unordered' ? known === true || isKnownData : (known ?? true) && isKnownData,
        );
      }
    });
  }

  /** What can take the rule's place, or `undefined` if it stays. An empty list removes it. */
  replacement(proposals: ReadonlyMap<string, Proposal>, reason: string): Proposal[] | undefined {
    const { rule } = this;
    const fresh = [...this.successors.keys()].flatMap((key) => proposals.get(key) ?? []);
    const narrowed = fresh.map((proposal) => this.within(proposal));
    const isStricter = narrowed.some((each) => each.rule.kind !== rule.kind);
    const stays = narrowed.some((each) => replaces(each.rule, rule));
    const shares = [...this.shares.values()];
    // A few values of a column may look fresh by chance, and say nothing of why the rest were covered.
    const isChance = shares.some(({ covered, uncovered }) => covered > 0 && covered < uncovered);
    const hidesLess = isStricter || shares.some(({ uncovered }) => uncovered > 0);
    if (fresh.length > 0 && !stays && !isChance && hidesLess) return narrowed;
    // A rule that the planner has no word on may have been learned from recordings that are gone. It only leaves data.
    const others = [...this.columns].filter(([, isKnownData]) => !isKnownData);
    if (stays || others.length === this.columns.size) return undefined;
    return others.map(([selector]) => ({ rule: { ...rule, selector }, reason }));
  }

  /** A proposal cut down to hide no more than the rule does. An id's rule stands on the time that dates it. */
  private within(proposal: Proposal): Proposal {
    const { rule } = this;
    const isStricter = STRICTER_KINDS[rule.kind]?.includes(proposal.rule.kind) === true;
    const isInside = proposal.rule.ids !== undefined || replaces(rule, { ...rule, selector: proposal.rule.selector });
    const selector = isInside ? proposal.rule.selector : rule.selector;
    const isSame = effectKey(proposal.rule) === effectKey(rule);
    return { ...proposal, rule: { ...(isStricter || isSame ? proposal.rule : rule), selector } };
  }
}
