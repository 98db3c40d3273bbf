import { type Difference, isPair, type Place } from '../diff/place';
import { isContainer } from '../json/value';
import type { ViewNode } from '../rules/view';
import { wordsOf } from '../text/words';

const LONGEST_JUDGED = 200_000;

/** A string or number that became another: the only kind of change that can be noise. */
export interface Edit {
  readonly difference: Difference;
  readonly before: string;
  readonly after: string;
  readonly isNumber: boolean;
  /** Its name, as `wordsOf` gives it. */
  readonly words: string;
  readonly inHeaders: boolean;
}

/** The edit that a difference is, unless it is of another kind or a `keep` rule calls it data. */
export function editOf(difference: Difference): Edit | undefined {
  const { op, cause, place } = difference;
  if (op !== 'changed' || cause || !isPair(place) || isContainer(place.after) || place.after.type === 'boolean')
    return undefined;
  if (isKept(place) || place.after.end - place.after.start > LONGEST_JUDGED) return undefined;
  const holder = holderOf(place);
  return {
    difference,
    before: place.before.text(),
    after: place.after.text(),
    isNumber: place.after.type === 'number',
    words: wordsOf(place.name),
    inHeaders: holder?.after?.format === 'headers' || /headers?$/i.test(holder?.name ?? ''),
  };
}

/** The object that has a place, or the list that it is in, as a member. */
export function holderOf(place: Place): Place | undefined {
  let member: Place | undefined = place;
  while (member && typeof member.step !== 'string') member = member.parent;
  return member?.parent;
}

/** Whether a place has a sibling whose name matches. Only the first few are asked, since records are small. */
export function hasSibling(place: Place, name: RegExp): boolean {
  const object: ViewNode | undefined = holderOf(place)?.after;
  for (let index = 0; object && index < Math.min(object.size, 100); index++)
    if (name.test(object.key(index))) return true;
  return false;
}

function isKept(place: Place): boolean {
  for (let at: Place | undefined = place; at; at = at.parent) if (at.after?.state.has('keep')) return true;
  return false;
}
