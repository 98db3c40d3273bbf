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
  'concurrent',
  'repeats',
  'streams',
  'shape',
  'tolerance',
  'keep',
  'allowSecrets',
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
  /** The time is this far from the clock, give or take `within`, and the distance counts. Such as `1h`, `1mo` or `1y`. */
  readonly after?: string;
  readonly before?: string;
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

/** The exchanges in the list at `at` may come in any order, except among equal requests. */
export interface ConcurrentRule {
  readonly at: string;
  /** Selectors, from an exchange, of what makes two requests equal. */
  readonly by: readonly string[];
}

/** The list at `at` is a stream, and is read as what it says. The other selectors start from an event. */
export interface StreamRule {
  readonly at: string;
  /** The pieces of text that are joined. */
  readonly text?: readonly string[];
  /** Totals and times that grow with each piece, of which a run's last counts. */
  readonly running?: readonly string[];
  /** What only numbers or pads an event. It must stay and keep its type. */
  readonly filler?: readonly string[];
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
  readonly concurrent?: readonly ConcurrentRule[];
  readonly streams?: readonly (string | StreamRule)[];
  readonly tolerance?: Readonly<Record<string, number | Tolerance>>;
  readonly signedUrlSchemes?: readonly CustomScheme[];
}

/** Rules as a deny-list or a caller of the library spells them. */
export type Rules = RulesWithOptions & {
  readonly [Kind in Exclude<RuleKind, keyof RulesWithOptions>]?: readonly string[];
};

/** What an entry may hold beside `at`. */
export type RuleOptions = Partial<
  Omit<
    PatternRule & DecodeRule & FreshRule & LatestClockRule & FrozenRule & SideFileRule & ConcurrentRule & StreamRule,
    'at'
  >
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

/** What a change can do to a client, worst first. */
export const IMPACTS = ['breaking', 'added', 'value', 'transport', 'noise'] as const;

/** What a change can do to a client. */
export type Impact = (typeof IMPACTS)[number];

/** Rules that hold for some files only. */
export type Override = Rules & { readonly files: readonly string[]; readonly failOn?: readonly Impact[] };

/** The keys of a deny-list that say which files are fixtures, and under which names. */
export const FILE_KEYS = ['fixtures', 'folders', 'generatedNames'] as const;

/** The content of a deny-list file. */
export type DenyList = Rules & { readonly [Key in (typeof FILE_KEYS)[number]]?: readonly string[] } & {
  readonly failOn?: readonly Impact[];
  readonly overrides?: readonly Override[];
};
