import type { Side } from '../../diff/likeness';
import type { Place } from '../../diff/place';
import { compareText } from '../../json/key-order';
import type { Value } from '../../json/value';
import type { Field } from '../../recording/field';
import type { FileScan } from '../../scan/file-scan';

/** Finds the field at a place of a comparison, on one of its sides, with no pass over the file. */
export class FieldFinder {
  private readonly known = new WeakMap<Place, Field | null>();

  constructor(
    readonly scan: FileScan,
    private readonly side: Side,
  ) {}

  fieldAt(place: Place): Field | undefined {
    let field = this.known.get(place);
    if (field === undefined) this.known.set(place, (field = this.find(place) ?? null));
    return field ?? undefined;
  }

  private find(place: Place): Field | undefined {
    if (!place[this.side]) return undefined;
    if (!place.parent) return this.scan.fields.root();
    const parent = this.fieldAt(place.parent);
    const step = this.side === 'before' ? (place.oldStep ?? place.step) : place.step;
    if (!parent || step === undefined) return parent;
    const index = indexOf(parent.value, step);
    return index < 0 ? undefined : this.scan.fields.opened(parent.child(index));
  }
}

function indexOf(parent: Value, step: string | number): number {
  if (typeof step === 'number') return parent.type === 'array' && step < parent.size ? step : -1;
  for (let low = 0, high = parent.type === 'object' ? parent.size - 1 : -1; low <= high;) {
    const middle = (low + high) >> 1;
    const order = compareText(parent.key(middle), step);
    if (order === 0) return middle;
    if (order < 0) low = middle + 1;
    else high = middle - 1;
  }
  return -1;
}
