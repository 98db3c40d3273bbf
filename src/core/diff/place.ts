import { isContainer, type Path } from '../json/value';
import type { Effect } from '../rules/rule';
import type { ViewNode } from '../rules/view-node';

/** The kinds of change. */
export type Operation = 'removed' | 'retyped' | 'added' | 'changed' | 'moved';

/** How a pair of documents was compared; each step down is a fallback from a limit. */
export type Method = 'aligned' | 'position' | 'fingerprint';

/** One place in two documents, linked to the places above it. A side is absent where only the other has it. */
export interface Place {
  readonly parent: Place | undefined;
  /** Absent at the top, and for the inside of an opened value, which has the path of the value. */
  readonly step: string | number | undefined;
  /** Its step in the old document, where both have it. */
  readonly oldStep?: string | number | undefined;
  /** Its whole path in the old document, where that is laid out otherwise, so that no steps lead there. */
  readonly oldPath?: Path;
  /** The nearest member name; empty if there is none. */
  readonly name: string;
  readonly before: ViewNode | undefined;
  readonly after: ViewNode | undefined;
  /** The rule that would open this value, where it was opened for reading only. */
  readonly opened?: Effect;
  /** Whether equal siblings made its pairing a guess. */
  readonly guessed?: boolean;
}

/** A place that both documents have. */
export interface Pair extends Place {
  readonly before: ViewNode;
  readonly after: ViewNode;
}

/** Why two values differ, where they do not show it themselves. */
export type Cause = 'layout' | 'encoding' | 'format' | 'reference' | 'order' | 'key' | 'limit' | 'fingerprint';

/** One difference, with the nodes that it is about. */
export interface Difference {
  readonly op: Operation;
  readonly path: Path;
  readonly place: Place;
  readonly cause?: Cause;
}

/** The path of a place: in the new document, except for the last step of something removed. */
export function pathOf(place: Place): Path {
  const steps: (string | number)[] = [];
  for (let at: Place | undefined = place; at; at = at.parent) if (at.step !== undefined) steps.push(at.step);
  return steps.reverse();
}

/** The path of a place in the old document. */
export function oldPathOf(place: Place | undefined): Path {
  if (!place || place.oldPath) return place?.oldPath ?? [];
  const step = place.oldStep ?? place.step;
  return step === undefined ? oldPathOf(place.parent) : [...oldPathOf(place.parent), step];
}

/** The place of two children, by their indices; -1 stands for a side that has none. */
export function childPlace(parent: Pair, from: number, to: number, guessed = parent.guessed): Place {
  const step = to < 0 ? parent.before.step(from) : parent.after.step(to);
  return {
    parent,
    step,
    oldStep: from < 0 || to < 0 ? undefined : parent.before.step(from),
    name: typeof step === 'string' ? step : parent.name,
    before: from < 0 ? undefined : parent.before.child(from),
    after: to < 0 ? undefined : parent.after.child(to),
    guessed,
  };
}

/** Whether both documents have a place. */
export function isPair(place: Place): place is Pair {
  return place.before !== undefined && place.after !== undefined;
}

/** What a container is written as, where that is data. Headers are an object like any other. */
export function formatOf(node: ViewNode): string {
  return isContainer(node) && node.format !== 'headers' ? (node.format ?? '') : '';
}

/** Where a comparison gives up detail to keep its time and memory in bounds. */
export interface Limits {
  /** How many items of each array are aligned at once. Longer arrays are aligned a window at a time. */
  readonly alignedItems: number;
  /** How many differences one file may have before its fingerprint alone speaks for the rest. */
  readonly differences: number;
  /** How many changes are listed; the others are only counted. */
  readonly listed: number;
  /** About how many of one group's changes are listed. */
  readonly examples: number;
}

/** The limits that hold unless a caller gives others: far past any recording, and within the memory of one process. */
export const DEFAULT_LIMITS: Limits = {
  alignedItems: 1_000_000,
  differences: 5_000_000,
  listed: 10_000,
  examples: Infinity,
};
