// A new kind of rule takes a name in `RULE_KINDS` and a row in `KINDS`. Its options' type is published, so it is spelt out.
import type { Value } from '../json/value';
import { readTime } from '../text/times';
import { reachOf, windowOf } from './distances';
import type { Placeholder } from './parts';
import {
  type Effect,
  entryOf,
  type Rule,
  type RuleEntry,
  type RuleKind,
  type RuleOptions,
  type Rules,
  type Tolerance,
} from './rule';

/** What an option may hold. */
export type OptionType =
  | 'text'
  | 'time'
  | 'length'
  | 'optional distance'
  | 'regex'
  | 'encoding'
  | 'optional names'
  | 'selectors'
  | 'optional selectors';

/** What a rule would hide, or break, if it reached data. */
export type KindRisk = 'value' | 'time' | 'kept' | 'ids' | 'list' | 'order' | 'runs' | 'keys' | 'cover' | 'noise';

/** A place that a rule selects, as all the rules leave it. */
export interface Selected {
  readonly node: Pick<Value, 'type' | 'format' | 'size'>;
  /** A scalar's text with nothing hidden; empty for a container. */
  readonly text: string;
  readonly hidden: readonly Placeholder[];
  readonly isDecoded: boolean;
  /** The `fresh` rules under which it is a time near the clock. */
  readonly freshUnder: readonly Rule[];
}

/** All that is known of a kind of rule, but for what it does to a view. */
export interface Kind {
  /** What it means for a value that it covers, in a hover. */
  readonly meaning: string;
  /** For completion in editors. */
  readonly description: string;
  /** What an entry holds beside `at`. With none, an entry is a selector alone. */
  readonly options?: { readonly [Name in keyof RuleOptions]?: OptionType };
  /** An entry may be a selector alone, though the kind has options. */
  readonly mayBeBare?: true;
  /** Its rules are the members of an object, named by their selectors, and not a list. */
  readonly isKeyed?: true;
  /** It holds for all that is below what it selects. */
  readonly reachesBelow?: true;
  /** It reads a value as another. */
  readonly opens?: true;
  /** It relates a value to others in its document. */
  readonly relates?: true;
  /** It needs all of a list's items at once. */
  readonly needsWholeList?: true;
  /** By itself it changes no fingerprint. */
  readonly isUnhashed?: true;
  /** It says what is data, and so hides no change. */
  readonly marksData?: true;
  readonly risks?: readonly KindRisk[];
  /** A rule in a few words, where its kind and selector are not all. */
  readonly describe?: (rule: Rule) => string;
  /** Whether a rule changes anything at a place that it selects. */
  readonly takesEffect: (place: Selected, rule: Rule) => boolean;
  /** Whether one effect does all that another does, though their options differ. */
  readonly doesAsMuch?: (wide: Effect, narrow: Effect) => boolean;
}

const isLeaf = ({ node }: Selected): boolean => node.size === 0;
const isList = ({ node }: Selected): boolean => node.type === 'array';
const isTime = ({ text }: Selected): boolean => readTime(text) !== undefined;

/** Every kind of rule, in the order in which an editor offers them. */
export const KINDS: Readonly<Record<RuleKind, Kind>> = {
  deny: {
    meaning: 'Left out of the fingerprint.',
    description: 'Left out of the fingerprint, present or not.',
    // What it selects is no longer in the view.
    takesEffect: () => false,
  },
  mask: {
    meaning: 'May move, but must stay and keep its type.',
    description: 'May move, but must stay and keep its JSON type.',
    reachesBelow: true,
    risks: ['value', 'ids'],
    takesEffect: isLeaf,
  },
  keep: {
    meaning: 'Data: it counts, and is never warned about.',
    description: 'Data: never warned about. No effect on a fingerprint.',
    reachesBelow: true,
    isUnhashed: true,
    marksData: true,
    risks: ['noise'],
    takesEffect: isLeaf,
  },
  allowSecrets: {
    meaning: 'A credential that may be committed.',
    description: 'Credentials that may be committed, such as a key for a sandbox. No effect on a fingerprint.',
    reachesBelow: true,
    isUnhashed: true,
    marksData: true,
    // Only the search for secrets knows where one is.
    takesEffect: () => false,
  },
  unordered: {
    meaning: 'Its order does not count.',
    description: 'Lists whose order is ignored. Duplicates still count.',
    needsWholeList: true,
    risks: ['order'],
    takesEffect: isList,
  },
  headers: {
    meaning: 'Read as HTTP headers.',
    description: 'HTTP headers in any shape: read as an object with names in lower case.',
    opens: true,
    risks: ['list', 'cover'],
    takesEffect: ({ node }) => node.format === 'headers',
  },
  decode: {
    meaning: 'Read as the document that is encoded in it.',
    description:
      'Holds an encoded document (JSON, base64, hex, gzip, form, events, or the format that "as" names): read what is inside.',
    options: { as: 'encoding' },
    mayBeBare: true,
    opens: true,
    risks: ['cover'],
    describe: ({ selector, as }) => phrase('decode', selector, as && `as ${as}`),
    takesEffect: ({ node, isDecoded }, { as }) => (as === undefined ? isDecoded : node.format === as),
  },
  sideFiles: {
    meaning: 'The file that it names is read in its place.',
    description: 'Names a file in the folder "in", from the fixture\'s own: read that file in its place.',
    options: { in: 'text' },
    opens: true,
    relates: true,
    describe: (rule) => phrase('sideFiles', rule.selector, rule.in && `in ${rule.in}`),
    takesEffect: ({ isDecoded }) => isDecoded,
  },
  clock: {
    meaning: 'Tells when the recording was made.',
    description:
      'Tells when the recording was made, for "fresh", and may move. With "latestSince", the latest such time serves in a file with no other.',
    options: { latestSince: 'time' },
    mayBeBare: true,
    reachesBelow: true,
    risks: ['time'],
    describe: ({ selector, latestSince: since }) => phrase('clock', selector, since && `(the latest, since ${since})`),
    takesEffect: isTime,
    doesAsMuch: ({ latestSince: wide }, { latestSince: narrow }) =>
      wide !== undefined && narrow !== undefined && wide <= narrow,
  },
  fresh: {
    meaning: 'Made during the recording: it may move, and must keep its form and any distance from the clock.',
    description:
      'A time "within" so long of the clock may move, and so may the "ids" beside it. An older one is data. With "after" or "before", a time must keep that distance from the clock.',
    options: { within: 'length', ids: 'optional names', after: 'optional distance', before: 'optional distance' },
    reachesBelow: true,
    relates: true,
    describe: ({ selector, after, before, within, ids }) =>
      phrase(
        'fresh',
        selector,
        after && `${after} after the clock`,
        before && `${before} before the clock`,
        within && `within ${within}`,
        ids && `with ${ids.join(', ')}`,
      ),
    takesEffect: ({ freshUnder }, rule) => freshUnder.includes(rule),
    doesAsMuch: (wide, narrow) =>
      reachOf(wide).distance === reachOf(narrow).distance &&
      windowOf(wide) >= windowOf(narrow) &&
      (narrow.ids ?? []).every((name) => wide.ids?.includes(name)),
  },
  times: {
    meaning: 'May be any time in the same notation.',
    description: 'May be any time in the same notation.',
    reachesBelow: true,
    risks: ['time'],
    takesEffect: isTime,
  },
  frozen: {
    meaning: "A scrubber's constant: it counts, and is no clock.",
    description: 'A time that a scrubber wrote: data, and never a clock.',
    options: { time: 'time' },
    reachesBelow: true,
    isUnhashed: true,
    marksData: true,
    describe: ({ selector, time = '' }) => `frozen ${time} at ${selector}`,
    takesEffect: ({ text }, { time = '' }) => readTime(text) === readTime(time),
  },
  idKeys: {
    meaning: 'The ids that name its members may move.',
    description: 'Objects whose members are named by ids that may move.',
    relates: true,
    risks: ['keys'],
    takesEffect: ({ node }) => node.type === 'object' && node.size > 0,
  },
  repeats: {
    meaning: 'A run of equal items may have any length.',
    description: 'Lists in which a run of equal items may have any length.',
    needsWholeList: true,
    risks: ['runs'],
    takesEffect: isList,
  },
  concurrent: {
    meaning: 'Its exchanges may come in any order, except among equal requests.',
    description:
      'Lists of exchanges that may come in any order. Those that are equal in what "by" selects must keep theirs.',
    options: { by: 'selectors' },
    needsWholeList: true,
    risks: ['runs'],
    describe: ({ selector, by = [] }) => `concurrent ${selector} by ${by.join(', ')}`,
    takesEffect: isList,
  },
  streams: {
    meaning: 'Read as what it says: pieces of text are joined, and keep-alive events left out.',
    description:
      'Lists of events, read as what they say: the pieces at "text" are joined, and keep-alive events left out. Of "running" values a run\'s last counts, and "filler" may move.',
    options: { text: 'optional selectors', running: 'optional selectors', filler: 'optional selectors' },
    mayBeBare: true,
    needsWholeList: true,
    describe: ({ selector, text, running, filler }) =>
      phrase(
        'streams',
        selector,
        text && `joining ${text.join(', ')}`,
        running && `with the last of ${running.join(', ')}`,
        filler && `without ${filler.join(', ')}`,
      ),
    takesEffect: isList,
    doesAsMuch: (wide, narrow) =>
      (['text', 'running', 'filler'] as const).every((role) =>
        (narrow[role] ?? []).every((selector) => wide[role]?.includes(selector)),
      ),
  },
  shape: {
    meaning: 'Only its fields and their types count.',
    description: 'Counts only by its fields and their types. Length, order and values may move.',
    needsWholeList: true,
    takesEffect: () => true,
  },
  signedUrls: {
    meaning: 'Its signature is left out; the rest counts.',
    description: 'URL signatures here are left out. The path and content parameters still count.',
    reachesBelow: true,
    risks: ['kept'],
    takesEffect: ({ hidden }) => hidden.some(({ kind }) => kind === 'signature'),
  },
  ids: {
    meaning: 'May move, if every reappearance moves with it.',
    description: 'May move and must keep its form. Every reappearance must move with it.',
    reachesBelow: true,
    relates: true,
    risks: ['value'],
    takesEffect: ({ hidden }) => hidden.some(({ kind }) => kind === 'id' || kind === 'time'),
  },
  patterns: {
    meaning: 'The matching part may move; the rest counts.',
    description: 'The part of a string that matches "regex" may move, at or below "at".',
    options: { regex: 'regex' },
    reachesBelow: true,
    describe: ({ selector, regex = '' }) => `pattern /${regex}/ at ${selector}`,
    takesEffect: ({ hidden }, { regex }) => hidden.some(({ kind, label }) => kind === 'pattern' && label === regex),
  },
  tolerance: {
    meaning: 'May move within its tolerance.',
    description: 'How far numbers may move, by selector: a relative bound, or { "relative", "absolute" }.',
    isKeyed: true,
    reachesBelow: true,
    isUnhashed: true,
    describe: ({ selector, tolerance }) => phrase('tolerance', selector, JSON.stringify(tolerance)),
    takesEffect: ({ node }) => node.type === 'number',
  },
};

/** The words that are there, with spaces between them. */
function phrase(...words: (string | undefined)[]): string {
  return words.filter(Boolean).join(' ');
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
