import type { Claim } from '../../contract/breaks';
import { isTimeUnder } from '../../contract/shape';
import { type Difference, formatOf, isPair, type Operation } from '../../diff/place';
import { isContainer, type Path } from '../../json/value';
import { classify, Role } from '../../recording/names';
import type { Impact, Rule } from '../../rules/rule';
import { haveOneForm, idFormOf, isMissingId } from '../../text/id-forms';
import { anywhere, isName, pathShapeOf, shownPath, tailOf } from '../../text/path-shapes';
import { notationOf } from '../../text/times';
import { isScrubbed, looksGenerated } from '../../text/tokens';
import { CAUSES, type ChangeCause } from './causes';

/** What a change means for a client, and which group it belongs in. */
export interface Assessment {
  readonly cause: ChangeCause;
  readonly impact: Impact;
  /** Equal for the changes of one group. */
  readonly key: string;
  readonly op: Operation;
  readonly label: string;
  readonly title: string;
  /** The group's selector where its places have more than one shape. */
  readonly anyDepth: string;
  /** Whether the change only follows from the one that its group is about. */
  readonly follows?: boolean | undefined;
  readonly shapeRules?: readonly Rule[];
  /** What makes it a break: by the contract, with counts, or else as each answer shows it. */
  readonly why?: string;
  readonly symptom?: string;
  /** What the contract has yet to settle, and what the change is if that does not hold. */
  readonly claim?: Claim | undefined;
  readonly otherwise?: Assessment;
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
export function ofField({ op, path }: Located, cause: ChangeCause, zone: Zone, what?: string, from = 0): Assessment {
  const tail = tailOf(pathShapeOf(path));
  const anyDepth = anywhere(tail);
  const label = labelOf(path, tail, from, zone);
  const isItem = what === undefined && typeof path.at(-1) === 'number' && (op === 'added' || op === 'removed');
  const happened = isItem ? `${label.replace(/\[\*\]$/, '')}: item ${op}` : label + (what ?? ` ${VERBS[op]}`);
  const key = [cause, op, zone, anyDepth, what ?? ''].join('\n');
  return { cause, impact: CAUSES[cause], key, op, label, title: leadOf(zone, label) + happened, anyDepth };
}

/** The words that say where a field is. A response's body needs none. */
function leadOf(zone: Zone, label: string): string {
  if (zone.endsWith('header')) return `${zone.replace('response ', '')} `;
  return zone === 'request body' && !label.startsWith('request') ? 'request ' : '';
}

/** A change as part of a cause that has words of its own. */
export function ofCause(difference: Located, cause: ChangeCause, label: string, title: string): Assessment {
  const anyDepth = anywhere(tailOf(pathShapeOf(difference.path)));
  return { cause, impact: CAUSES[cause], key: `${cause}\n${title}`, op: difference.op, label, title, anyDepth };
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

/** The marks of `2024-05-01T10:17:23` show its notation. What follows them varies with the fraction and the zone. */
const MARKS_OF_NOTATION = 4;

/** How a time or an id changed its form, if it did: `ISO time → HTTP date`. */
export function formChangeOf({ op, place, cause }: Difference): string | undefined {
  if (op !== 'changed' || cause || !isPair(place) || place.after.size > 0) return undefined;
  const texts = [place.before.value.text(), place.after.value.text()];
  const [old, fresh] = texts;
  const { roles } = classify(place.name);
  if (isTimeUnder(roles, old)) {
    if (isTimeUnder(roles, fresh))
      return notationOf(old) === notationOf(fresh) ? undefined : `${notationOf(old)} → ${notationOf(fresh)}`;
    // A far or an early year is a time too, and an empty value says "none".
    const [oldMarks, newMarks] = texts.map((text) => text.replace(/[\dA-Za-z]/g, ''));
    const isOutOfRange = oldMarks.startsWith(newMarks.slice(0, MARKS_OF_NOTATION)) && /\d/.test(fresh);
    return fresh === '' || isOutOfRange || isScrubbed(fresh) ? undefined : 'time → other text';
  }
  const isId = (roles & (Role.OwnId | Role.NamedId)) !== 0 && place.after.type === 'string' && looksGenerated(old);
  if (!isId || texts.some((text) => text === '' || isScrubbed(text)) || haveOneForm(old, fresh)) return undefined;
  const [oldForm, newForm] = texts.map((id) => idFormOf(id).replace(/(?<=.)token$/, '…'));
  return `id ${oldForm} → ${isMissingId(fresh) ? fresh : newForm}`;
}
