import type { Difference, Place } from '../../core/diff/place';
import { remember } from '../../core/json/collections';

/** What differs at one path of the new version, and below it. */
export class ChangeTree {
  /** The differences of the value itself. */
  readonly own: Difference[] = [];
  readonly below = new Map<string | number, ChangeTree>();
  /** The children that only the old version has. An item's step is its old index, so they are kept apart. */
  readonly gone: Difference[] = [];

  /** `place` has the value as the diff read it: opened, and beside the partner that the diff gave it. */
  private constructor(public place: Place) {}

  /** Sorts some differences by their paths; `undefined` if there is none. */
  static of(differences: readonly Difference[]): ChangeTree | undefined {
    let root: ChangeTree | undefined;
    const treeAt = (place: Place): ChangeTree => {
      if (!place.parent) return (root ??= new ChangeTree(place));
      const parent = treeAt(place.parent);
      if (place.step === undefined) return Object.assign(parent, { place });
      return parent.below.get(place.step) ?? remember(parent.below, place.step, new ChangeTree(place));
    };
    for (const difference of differences) {
      const { after, parent } = difference.place;
      if (!after && parent) treeAt(parent).gone.push(difference);
      else treeAt(difference.place).own.push(difference);
    }
    return root;
  }
}

/** Whether a difference is about the whole of its value, and not only about its name, its order or its packing. */
export function isWhole({ cause }: Difference): boolean {
  return cause !== 'key' && cause !== 'order' && cause !== 'encoding' && cause !== 'layout';
}
