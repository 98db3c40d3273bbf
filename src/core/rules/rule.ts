/** The rules that are a list of selectors. */
export const SELECTOR_KINDS = ['deny', 'mask', 'keep', 'unordered', 'headers', 'decode', 'signedUrls', 'ids'] as const;

/** A rule that is a list of selectors. */
export type SelectorKind = (typeof SELECTOR_KINDS)[number];

/** Every kind of rule. */
export type RuleKind = SelectorKind | 'patterns' | 'tolerance';

/** The part of a string that matches `regex` may move, at or below `at`. */
export interface PatternRule {
  readonly at: string;
  readonly regex: string;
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

/** Rules as a deny-list or a caller of the library spells them. */
export type Rules = { readonly [Kind in SelectorKind]?: readonly string[] } & {
  readonly patterns?: readonly PatternRule[];
  readonly tolerance?: Readonly<Record<string, number | Tolerance>>;
  readonly signedUrlSchemes?: readonly CustomScheme[];
};

/** One rule. */
export interface Rule {
  readonly kind: RuleKind;
  readonly selector: string;
  readonly regex?: string;
  readonly tolerance?: Tolerance;
}

/** Each rule on its own. */
export function listRules(rules: Rules): Rule[] {
  return [
    ...SELECTOR_KINDS.flatMap((kind) => (rules[kind] ?? []).map((selector): Rule => ({ kind, selector }))),
    ...(rules.patterns ?? []).map(({ at, regex }): Rule => ({ kind: 'patterns', selector: at, regex })),
    ...Object.entries(rules.tolerance ?? {}).map(([selector, limit]): Rule => {
      return { kind: 'tolerance', selector, tolerance: typeof limit === 'number' ? { relative: limit } : limit };
    }),
  ];
}

/** Single rules, spelt as a deny-list spells them; the reverse of `listRules`. */
export function gatherRules(list: readonly Rule[]): Rules {
  const distinct = [...new Map(list.map((rule) => [ruleKey(rule), rule])).values()];
  const gathered: { -readonly [Kind in keyof Rules]: Rules[Kind] } = {};
  for (const { kind, selector, regex = '', tolerance = {} } of distinct) {
    if (kind === 'patterns') gathered.patterns = [...(gathered.patterns ?? []), { at: selector, regex }];
    else if (kind === 'tolerance') gathered.tolerance = { ...gathered.tolerance, [selector]: tolerance };
    else gathered[kind] = [...(gathered[kind] ?? []), selector];
  }
  return gathered;
}

/** Text that is equal exactly for equal rules. */
export function ruleKey({ kind, selector, regex, tolerance }: Rule): string {
  return JSON.stringify([kind, selector, regex, tolerance?.relative, tolerance?.absolute]);
}

/** A rule in a few words: `mask updated_at`. */
export function describeRule({ kind, selector, regex }: Rule): string {
  return regex === undefined ? `${kind} ${selector}` : `pattern /${regex}/ at ${selector}`;
}
