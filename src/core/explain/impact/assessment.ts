import { type Difference, formatOf, isPair, type Operation, type Place } from '../../diff/place';
import { isContainer, type Path } from '../../json/value';
import { classify, Role } from '../../recording/names';
import { XML_ORDER } from '../../rules/encodings/xml';
import type { Impact, Rule } from '../../rules/rule';
import { haveOneForm, idFormOf, isMissingId } from '../../text/id-forms';
import { anywhere, isDataKey, isName, pathShapeOf, shownPath, tailOf } from '../../text/path-shapes';
import { isEpoch, notationOf, readTime } from '../../text/times';
import { isScrubbed, looksGenerated } from '../../text/tokens';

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

/** In these, a name that is sent twice becomes a list. */
const REPEATS_NAMES: ReadonlySet<string | undefined> = new Set(['xml', 'form', 'headers', 'events']);

/** The marks of `2024-05-01T10:17:23` show its notation. What follows them varies with the fraction and the zone. */
const MARKS_OF_NOTATION = 4;

/**
 * What a change to one record of a response's body means. `depth` is where the body starts, and `wasKnown` says
 * whether another record of its list had the field before.
 */
export function assessInBody(difference: Difference, depth: number, wasKnown: () => boolean): Assessment {
  const { op, path, place } = difference;
  const assess = (impact: Assessment['impact'], what?: string): Assessment =>
    ofField(difference, impact, 'response body', what, depth);
  const isField =
    path.length > depth && typeof place.step === 'string' && !isDataKey(place.step) && place.step !== XML_ORDER;
  if (op === 'removed') return assess(isField ? 'breaking' : 'value');
  if (op === 'added') return assess(isField && !wasKnown() ? 'added' : 'value');
  if (op === 'retyped') {
    const types = [place.before?.type, place.after?.type];
    if (types.includes('null')) return assess('value', types[0] === 'null' ? ' is no longer null' : ' is now null');
    return assess(types.includes('array') && repeatsNames(place) ? 'value' : 'breaking', typeChange(difference));
  }
  const form = formChangeOf(difference);
  return form === undefined ? assess('value') : assess('breaking', `: ${form}`);
}

/** How a time or an id changed its form, if it did: `ISO time → HTTP date`. */
export function formChangeOf({ op, place, cause }: Difference): string | undefined {
  if (op !== 'changed' || cause || !isPair(place) || place.after.size > 0) return undefined;
  const texts = [place.before.value.text(), place.after.value.text()];
  const [old, fresh] = texts;
  const { roles } = classify(place.name);
  const isTime = (text: string): boolean =>
    readTime(text) !== undefined && (!isEpoch(text) || (roles & (Role.Time | Role.Written)) !== 0);
  if (isTime(old)) {
    if (isTime(fresh))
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

function repeatsNames(place: Place): boolean {
  for (let at = place.parent; at; at = at.parent)
    if (at.after?.format)
      return REPEATS_NAMES.has(at.after.format) && (at.after.format === 'xml' || at === place.parent);
  return false;
}
