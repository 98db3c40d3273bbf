import { type Effect, KINDS, phrase, type Rule, RULE_KINDS, type RuleKind, type Rules, type Tolerance } from './kinds';

export { RULE_KINDS } from './kinds';
export type { CustomScheme, Effect, PatternRule, Rule, RuleKind, Rules, Tolerance } from './kinds';

type RuleOptions = Omit<Effect, 'kind' | 'tolerance'>;

/** One rule as an entry of its kind's list. */
export type RuleEntry = string | (RuleOptions & { readonly at: string });

/** Each rule on its own, with the key that it has among those of its kind: an index, or its selector. */
export function keyedRules(rules: Rules): { readonly rule: Rule; readonly key: string | number }[] {
  return RULE_KINDS.flatMap((kind): { rule: Rule; key: string | number }[] => {
    if (kind === 'tolerance') {
      return Object.entries(rules.tolerance ?? {}).map(([selector, limit]) => {
        const tolerance = typeof limit === 'number' ? { relative: limit } : limit;
        return { rule: { kind, selector, tolerance }, key: selector };
      });
    }
    return (rules[kind] ?? []).map((entry: RuleEntry, key) => {
      if (typeof entry === 'string') return { rule: { kind, selector: entry }, key };
      const { at, ...options } = entry;
      return { rule: { kind, selector: at, ...options }, key };
    });
  });
}

/** Each rule on its own. */
export function listRules(rules: Rules): Rule[] {
  return keyedRules(rules).map(({ rule }) => rule);
}

/** A rule as its kind's list spells it. */
export function entryOf({ kind, selector, ...options }: Rule): RuleEntry {
  return Object.keys(options).length === 0 ? selector : { at: selector, ...options };
}

/** Single rules, spelt as a deny-list spells them; the reverse of `listRules`. */
export function gatherRules(list: readonly Rule[]): Rules {
  const lists: Partial<Record<RuleKind, RuleEntry[]>> = {};
  const tolerances: [string, Tolerance][] = [];
  for (const rule of new Map(list.map((each) => [ruleKey(each), each])).values()) {
    if (rule.tolerance) tolerances.push([rule.selector, rule.tolerance]);
    else (lists[rule.kind] ??= []).push(entryOf(rule));
  }
  return { ...lists, ...(tolerances.length > 0 && { tolerance: Object.fromEntries(tolerances) }) } as Rules;
}

/** Text that is equal exactly for equal effects. */
export function effectKey(effect: Effect): string {
  const { kind, tolerance } = effect;
  const names = Object.keys(KINDS[kind].options ?? {}) as (keyof RuleOptions)[];
  const options = tolerance ? [tolerance.relative, tolerance.absolute] : names.map((name) => effect[name]);
  return options.every((option) => option === undefined) ? kind : kind + JSON.stringify(options);
}

/** Text that is equal exactly for equal rules. */
export function ruleKey(rule: Rule): string {
  return `${effectKey(rule)} ${rule.selector}`;
}

/** A rule in a few words: `mask updated_at`. */
export function describeRule(rule: Rule): string {
  return KINDS[rule.kind].describe?.(rule) ?? phrase(rule.kind, rule.selector);
}
