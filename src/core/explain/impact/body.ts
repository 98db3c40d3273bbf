import { type Difference, isPair, type Place } from '../../diff/place';
import { classify, Role } from '../../recording/names';
import { XML_ORDER } from '../../rules/encodings/xml';
import { haveOneForm, idFormOf, isMissingId } from '../../text/id-forms';
import { isDataKey } from '../../text/path-shapes';
import { isEpoch, notationOf, readTime } from '../../text/times';
import { isScrubbed, looksGenerated } from '../../text/tokens';
import { type Assessment, ofField, typeChange } from './assessment';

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
