import { afterLead } from '../../text/patterns';
import { isPlausibleId } from '../../text/tokens';
import { namedPiece, type Sign } from '../signal';
import { classify, type Name } from './names';

const VALUE = String.raw`[\w+/%:.=|-]`;
/** A name and its value, in a header line, a header's parameters, markup or an error message. */
const NAMED_VALUE = new RegExp(
  String.raw`(?<![\w-])((?:[Rr]equest |[Tt]race |[Cc]orrelation )?[A-Za-z][\w-]{1,40})(="?|: ?|>)(${VALUE}{8,200})`,
  'g',
);

/** The generated values that a longer text gives one of some names. */
export function piecesNamed(text: string, isWanted: (name: Name) => boolean, reason: string): Sign[] {
  return [...text.matchAll(NAMED_VALUE)].flatMap(({ index, 1: name, 2: joint, 3: value }) => {
    if (!isWanted(classify(name)) || !isPlausibleId(value) || /^\d{1,11}$/.test(value)) return [];
    const start = index + name.length + joint.length;
    return namedPiece(reason, `${afterLead(name + joint)}${VALUE}+`, start, start + value.length);
  });
}
