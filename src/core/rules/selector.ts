import parseJsonPath from 'jsonpath-rfc9535/parser';
import { nameStep } from '../json/paths';

/** One segment of a selector: which children it takes, of a value or of anything below it. */
export interface Step {
  readonly atAnyDepth: boolean;
  readonly wildcard: boolean;
  readonly names: readonly string[];
  /** Negative indices count from the end. */
  readonly indices: readonly number[];
}

/** A selector that we cannot use, and why. */
export class SelectorError extends Error {}

type Segment = ReturnType<typeof parseJsonPath>['segments'][number];

/** The steps of a selector: RFC 9535 JSONPath if it starts with `$`, else a member name at any depth. */
export function parseSelector(selector: string): Step[] {
  if (!selector.startsWith('$')) return [{ atAnyDepth: true, wildcard: false, names: [selector], indices: [] }];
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

function toStep({ type, node }: Segment): Step {
  const choices = node.type === 'BracketedSelection' ? node.selectors : [node];
  const step = { atAnyDepth: type === 'DescendantSegment', wildcard: false, names: [] as string[], indices: [] as number[] };
  for (const choice of choices) {
    if (choice.type === 'FilterSelector') throw new SelectorError('JSONPath filters ([?…]) are not supported');
    if (choice.type === 'SliceSelector') throw new SelectorError('JSONPath slices ([start:end]) are not supported');
    if (choice.type === 'WildcardSelector') step.wildcard = true;
    else if (choice.type !== 'IndexSelector') step.names.push(choice.value);
    else if (Number.isSafeInteger(choice.value)) step.indices.push(choice.value);
    else throw new SelectorError('an index in JSONPath must be below 2^53');
  }
  return step;
}

function correctionFor(selector: string): string {
  if (/^\$\w+$/.test(selector)) return `; for a member of that name, write ${JSON.stringify(nameSelector(selector))}`;
  const bracketed = selector.replace(/(\.?)\.(\w+-[\w-]*)/g, (_, deep: string, name: string) => deep + deep + nameStep(name));
  if (bracketed !== selector) return `; a name with '-' goes in brackets: ${JSON.stringify(bracketed)}`;
  return selector.includes('[?') ? ', and filters are not supported' : '';
}
