import type { Encoding } from './encodings/named';

/** Every kind of rule, in the order in which a deny-list is best read. */
export const RULE_KINDS = [
  'sideFiles',
  'headers',
  'decode',
  'frozen',
  'clock',
  'fresh',
  'times',
  'deny',
  'mask',
  'ids',
  'idKeys',
  'signedUrls',
  'patterns',
  'unordered',
  'repeats',
  'shape',
  'tolerance',
  'keep',
] as const;

/** A kind of rule. */
export type RuleKind = (typeof RULE_KINDS)[number];

/** The part of a string that matches `regex` may move, at or below `at`. */
export interface PatternRule {
  readonly at: string;
  readonly regex: string;
}

/** The text at `at` is read in a format that `decode` alone leaves as text. */
export interface DecodeRule {
  readonly at: string;
  readonly as: Encoding;
}

/** A time at or below `at` may move while it is `within` so long of the clock. So may the `ids` beside it. */
export interface FreshRule {
  readonly at: string;
  /** Such as `5m`, `2h` or `14d`. */
  readonly within: string;
  readonly ids?: readonly string[];
}

/** In a file with no other clock, the latest time at `at` serves as one, unless it is before `latestSince`. */
export interface LatestClockRule {
  readonly at: string;
  readonly latestSince: string;
}

/** At or below `at`, this `time` is a scrubber's constant: data, and never a clock. */
export interface FrozenRule {
  readonly at: string;
  readonly time: string;
}

/** The string at `at` names a file in the folder `in`, which is read in its place. */
export interface SideFileRule {
  readonly at: string;
  /** From the fixture's own folder. */
  readonly in: string;
}

/** How far a number may move: a share of its size, or a floor for values near zero. */
export interface Tolerance {
  readonly relative?: number;
  readonly absolute?: number;
}

/** A project's own way of signing URLs. */
export interface CustomScheme {
  readonly name: string;
  /** Query parameters that must all be there. */
  readonly markers: readonly string[];
  /** Query parameters that are left out; a final `*` matches any ending. */
  readonly leaveOut: readonly string[];
  /** A host, with its subdomains, to which the scheme is limited. */
  readonly host?: string;
}

interface RulesWithOptions {
  readonly decode?: readonly (string | DecodeRule)[];
  readonly clock?: readonly (string | LatestClockRule)[];
  readonly fresh?: readonly FreshRule[];
  readonly frozen?: readonly FrozenRule[];
  readonly patterns?: readonly PatternRule[];
  readonly sideFiles?: readonly SideFileRule[];
  readonly tolerance?: Readonly<Record<string, number | Tolerance>>;
  readonly signedUrlSchemes?: readonly CustomScheme[];
}

/** Rules as a deny-list or a caller of the library spells them. */
export type Rules = RulesWithOptions & {
  readonly [Kind in Exclude<RuleKind, keyof RulesWithOptions>]?: readonly string[];
};

type RuleOptions = Partial<
  Omit<PatternRule & DecodeRule & FreshRule & LatestClockRule & FrozenRule & SideFileRule, 'at'>
>;

/** What a rule does, wherever it is put. */
export interface Effect extends RuleOptions {
  readonly kind: RuleKind;
  readonly tolerance?: Tolerance;
}

/** One rule. */
export interface Rule extends Effect {
  readonly selector: string;
}

/** One rule as an entry of its kind's list. */
export type RuleEntry = string | (RuleOptions & { readonly at: string });

/** Each rule on its own. */
export function listRules(rules: Rules): Rule[] {
  return RULE_KINDS.flatMap((kind): Rule[] => {
    if (kind === 'tolerance') {
      return Object.entries(rules.tolerance ?? {}).map(([selector, limit]) => {
        return { kind, selector, tolerance: typeof limit === 'number' ? { relative: limit } : limit };
      });
    }
    return (rules[kind] ?? []).map((entry: RuleEntry) => {
      const { at, ...options } = typeof entry === 'string' ? { at: entry } : entry;
      return { kind, selector: at, ...options };
    });
  });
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
  const { kind, regex, as, within, ids, latestSince, time, tolerance } = effect;
  const options = [regex, as, within, ids, latestSince, time, effect.in, tolerance?.relative, tolerance?.absolute];
  return options.every((option) => option === undefined) ? kind : kind + JSON.stringify(options);
}

/** Text that is equal exactly for equal rules. */
export function ruleKey(rule: Rule): string {
  return `${effectKey(rule)} ${rule.selector}`;
}

/** A rule in a few words: `mask updated_at`. */
export function describeRule(rule: Rule): string {
  const { kind, selector, regex, as, within, ids, latestSince, time, tolerance } = rule;
  if (regex !== undefined) return `pattern /${regex}/ at ${selector}`;
  if (time !== undefined) return `frozen ${time} at ${selector}`;
  const options = [
    as && `as ${as}`,
    within && `within ${within}`,
    ids && `with ${ids.join(', ')}`,
    latestSince && `(the latest, since ${latestSince})`,
    rule.in && `in ${rule.in}`,
    tolerance && JSON.stringify(tolerance),
  ];
  return [kind, selector, ...options].filter(Boolean).join(' ');
}
