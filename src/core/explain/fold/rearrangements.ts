import { type Difference, isPair, type Place } from '../../diff/place';
import { isContainer } from '../../json/value';
import { layoutOf } from '../../recorders/layout';
import { Role } from '../../recording/names';
import { confirmRearrangement } from '../../signals/ask';
import type { Rearrangement } from '../../signals/signal';
import type { FieldFinder } from './field-finder';
import type { Noise } from './judge';

type Sides = () => readonly [before: FieldFinder, after: FieldFinder];

/** The noise that a change of order, length, key or encoding is, if it is any. */
export function rearrangementNoise(difference: Difference, sides: Sides): Noise | undefined {
  const { op, cause, place } = difference;
  const isItem = typeof place.step === 'number' && (op === 'added' || op === 'removed');
  if ((isItem || op === 'retyped') && isHeader(isItem ? place.parent : place))
    return countOfHeader(isItem ? place.parent : place, sides);
  const kind = cause === 'order' || cause === 'encoding' || cause === 'key' ? cause : isItem ? 'length' : undefined;
  const around = kind === 'length' || kind === 'key' ? place.parent : place;
  if (!kind || !around || !isPair(around) || (kind === 'length' && !layoutOf(around.after.view.document)))
    return undefined;
  const [, finder] = sides();
  const holder = finder.fieldAt(around);
  if (!holder || finder.scan.cover.keeps(holder)) return undefined;
  const change: Rearrangement = {
    kind,
    holder,
    nodes: [around.before, around.after],
    opened: around.opened,
    ...(isItem && { item: [op === 'added' ? 1 : 0, place.step] }),
    ...(kind === 'key' && { keys: [String(place.oldStep), String(place.step)] }),
  };
  const finding = confirmRearrangement(change);
  return finding && { field: holder, findings: [finding] };
}

function isHeader(place: Place | undefined): boolean {
  return place?.parent?.after?.format === 'headers';
}

/** A header that may be anything may also be sent any number of times. */
function countOfHeader(header: Place | undefined, sides: Sides): Noise | undefined {
  const found = sides().map((side) => {
    const holder = header && side.fieldAt(header);
    const field = holder?.value.type === 'array' && holder.value.size > 0 ? holder.child(0) : holder;
    const finding =
      field?.is(Role.Header) && !isContainer(field.value) && !side.scan.cover.keeps(field)
        ? side.scan.findings(field).at(0)
        : undefined;
    return field && finding?.byName && finding.effect.kind === 'mask'
      ? { field, findings: [finding], isWarned: true }
      : undefined;
  });
  return found[0] && found[1];
}
