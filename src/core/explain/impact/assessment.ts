import { type Difference, formatOf, type Operation } from '../../diff/place';
import { isContainer, type Path } from '../../json/value';
import type { Impact, Rule } from '../../rules/rule';
import { anywhere, isName, pathShapeOf, shownPath, tailOf } from '../../text/path-shapes';

/** What a change means for a client, and which group it belongs in. */
export interface Assessment {
  readonly impact: Impact;
  /** Equal for the changes of one group. */
  readonly key: string;
  readonly op: Operation;
  readonly label: string;
  readonly title: string;
  /** The group's selector where its places have more than one shape. */
  readonly anyDepth: string;
  /** Whether the change only follows from the one that its group is about. */
  readonly follows?: boolean;
  readonly shapeRules?: readonly Rule[];
}

/** Where in a fixture a change is. A group never mixes two of these. */
export type Zone = 'response body' | 'request body' | 'response header' | 'request header' | 'envelope';

type Located = Pick<Difference, 'op' | 'path'>;

const VERBS: Readonly<Record<Operation, string>> = {
  removed: 'removed',
  added: 'added',
  retyped: 'changed its type',
  changed: 'changed',
  moved: 'reordered',
};

/** A change as one to its own field. `what` says what happened, where the kind of change does not. */
export function ofField({ op, path }: Located, impact: Impact, zone: Zone, what?: string, from = 0): Assessment {
  const tail = tailOf(pathShapeOf(path));
  const anyDepth = anywhere(tail);
  const label = labelOf(path, tail, from, zone);
  const isItem = what === undefined && typeof path.at(-1) === 'number' && (op === 'added' || op === 'removed');
  const happened = isItem ? `${label.replace(/\[\*\]$/, '')}: item ${op}` : label + (what ?? ` ${VERBS[op]}`);
  const key = [impact, op, zone, anyDepth, what ?? ''].join('\n');
  return { impact, key, op, label, title: leadOf(zone, label) + happened, anyDepth };
}

/** The words that say where a field is. A response's body needs none. */
function leadOf(zone: Zone, label: string): string {
  if (zone.endsWith('header')) return `${zone.replace('response ', '')} `;
  return zone === 'request body' && !label.startsWith('request') ? 'request ' : '';
}

/** A change as part of a cause that has words of its own. */
export function ofCause(difference: Located, impact: Impact, label: string, title: string): Assessment {
  const anyDepth = anywhere(tailOf(pathShapeOf(difference.path)));
  return { impact, key: `${impact}\n${title}`, op: difference.op, label, title, anyDepth };
}

/** How a value's type changed: `: string → number`. */
export function typeChange({ place: { before, after } }: Difference): string {
  const [old, fresh] = [before, after].map((node) =>
    node && isContainer(node) && formatOf(node) ? formatOf(node) : node?.type.replace('array', 'list'),
  );
  return `: ${old ?? ''} → ${fresh ?? ''}`;
}

/** `from` is the depth at which a body starts: the names above it are the recorder's. */
function labelOf(path: Path, tail: readonly string[], from: number, zone: Zone): string {
  const at = path.length - tail.length;
  if (tail.length > 0 && isName(tail[0]) && at >= from) return String(shownPath(path)[at]) + tail.slice(1).join('');
  const inside = pathShapeOf(path.slice(from)).join('');
  return (from > 0 ? zone : 'top level') + inside;
}
