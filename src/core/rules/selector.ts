import parseJsonPath from 'jsonpath-rfc9535/parser';
import { oncePerObject } from '../json/collections';
import { nameStep } from '../text/path-shapes';
import { effectKey, KINDS } from './kinds';
import type { Rule } from './rule';

/** One segment of a selector: which children it takes, of a value or of anything below it. */
export interface Step {
  readonly atAnyDepth: boolean;
  readonly wildcard: boolean;
  readonly names: readonly string[];
  /** Negative indices count from the end. */
  readonly indices: readonly number[];
  /** `[:]` takes every item and, unlike `[*]`, no member of an object. */
  readonly allItems: boolean;
  /** Any other slices. */
  readonly slices: readonly Slice[];
}

/** `[start:end:step]`; an absent bound is `null`. */
export interface Slice {
  readonly start: number | null;
  readonly end: number | null;
  readonly step: number | null;
}

/** A selector that we cannot use, and why. */
export class SelectorError extends Error {}

type Segment = ReturnType<typeof parseJsonPath>['segments'][number];

/** The steps of a selector: RFC 9535 JSONPath if it starts with `$`, else a member name at any depth. */
export function parseSelector(selector: string): Step[] {
  if (!selector.startsWith('$')) return [{ ...emptyStep(true), names: [selector] }];
  let segments: Segment[];
  try {
    ({ segments } = parseJsonPath(selector));
  } catch {
    throw new SelectorError(`${JSON.stringify(selector)} is not valid JSONPath${correctionFor(selector)}`);
  }
  return segments.map(toStep);
}

/** The selector of a member name at any depth. */
export function nameSelector(name: string): string {
  return name.startsWith('$') || name === '' ? `$..${nameStep(name)}` : name;
}

/** Whether a step takes the item at `index` of an array of `length`, other than by its wildcard. */
export function takesItem({ allItems, indices, slices }: Step, index: number, length: number): boolean {
  if (allItems || indices.includes(index) || indices.includes(index - length)) return true;
  return slices.some(({ start, end, step }) => {
    const stride = step ?? 1;
    const [lowest, highest] = stride > 0 ? [0, length] : [-1, length - 1];
    const bound = (given: number): number => Math.min(Math.max(given < 0 ? length + given : given, lowest), highest);
    const from = start === null ? (stride > 0 ? lowest : highest) : bound(start);
    const to = end === null ? (stride > 0 ? highest : lowest) : bound(end);
    return (stride > 0 ? index >= from && index < to : index <= from && index > to) && (index - from) % stride === 0;
  });
}

/** Whether what a step takes depends on the length of the array. */
export function countsFromEnd({ indices, slices }: Step): boolean {
  const bounds = slices.flatMap(({ start, end, step }) => [start ?? 0, end ?? 0, step ?? 1]);
  return [...indices, ...bounds].some((bound) => bound < 0);
}

type Draft = { -readonly [Key in keyof Step]: Step[Key] extends readonly (infer Item)[] ? Item[] : Step[Key] };

function emptyStep(atAnyDepth: boolean): Draft {
  return { atAnyDepth, wildcard: false, names: [], indices: [], allItems: false, slices: [] };
}

function exact(index: number | null): number {
  if (Number.isSafeInteger(index ?? 0)) return index ?? 0;
  throw new SelectorError('an index in JSONPath must be below 2^53');
}

function toStep({ type, node }: Segment): Step {
  const choices = node.type === 'BracketedSelection' ? node.selectors : [node];
  const step = emptyStep(type === 'DescendantSegment');
  for (const choice of choices) {
    if (choice.type === 'FilterSelector') throw new SelectorError('JSONPath filters ([?…]) are not supported');
    if (choice.type === 'WildcardSelector') step.wildcard = true;
    else if (choice.type === 'IndexSelector') step.indices.push(exact(choice.value));
    else if (choice.type !== 'SliceSelector') step.names.push(choice.value);
    else if (choice.start === null && choice.end === null && choice.step === null) step.allItems = true;
    else {
      [choice.start, choice.end, choice.step].forEach(exact);
      step.slices.push(choice);
    }
  }
  return step;
}

function correctionFor(selector: string): string {
  if (/^\$\w+$/.test(selector)) return `; for a member of that name, write ${JSON.stringify(nameSelector(selector))}`;
  const bracketed = selector.replace(
    /(\.?)\.(\w+-[\w-]*)/g,
    (_, deep: string, name: string) => deep + deep + nameStep(name),
  );
  if (bracketed !== selector) return `; a name with '-' goes in brackets: ${JSON.stringify(bracketed)}`;
  return selector.includes('[?') ? ', and filters are not supported' : '';
}

/** With `orAbove`, it is enough to take something that holds what `narrow` takes. */
function takesAll(wide: readonly Step[], narrow: readonly Step[], orAbove: boolean): boolean {
  // For each count of the wide selector's steps, whether they can end at the narrow step in hand.
  let matched = new Set([0]);
  for (const step of narrow) {
    if (orAbove && matched.has(wide.length)) return true;
    const next = new Set<number>();
    for (const count of matched) {
      const own = wide.at(count);
      if (own?.atAnyDepth) next.add(count);
      if (own && (own.atAnyDepth || !step.atAnyDepth) && takesStep(own, step)) next.add(count + 1);
    }
    matched = next;
  }
  return matched.has(wide.length);
}

function takesStep(wide: Step, narrow: Step): boolean {
  if (wide.wildcard || narrow.wildcard) return wide.wildcard;
  const takesItems =
    wide.allItems ||
    (!narrow.allItems && narrow.slices.length === 0 && narrow.indices.every((index) => wide.indices.includes(index)));
  return takesItems && narrow.names.every((name) => wide.names.includes(name));
}

const stepsOf = oncePerObject(({ selector }: Rule) => parseSelector(selector));

/** Whether one rule does all that another does, in any document, so that the other can go. */
export function replaces(wide: Rule, narrow: Rule): boolean {
  if (wide.kind !== narrow.kind) return false;
  const doesAsMuch = KINDS[wide.kind].doesAsMuch?.(wide, narrow) === true || effectKey(wide) === effectKey(narrow);
  return doesAsMuch && takesAll(stepsOf(wide), stepsOf(narrow), KINDS[wide.kind].reachesBelow === true);
}
