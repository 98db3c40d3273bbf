import { ANY_RECORD } from '../rules/merged-shape';
import type { Part } from '../rules/parts';
import type { ViewNode } from '../rules/view-node';
import { haveOneForm } from '../text/id-forms';
import { formOfParts } from './content-form';
import type { Pair, Place } from './place';

/** Whether a time is as it was, though it is near one recording's clock and not the other's. */
export function isSameTime(before: ViewNode, after: ViewNode): boolean {
  const isTime = (node: ViewNode): boolean =>
    node.parts().some((part) => typeof part !== 'string' && part.kind === 'time');
  return before.value.text() === after.value.text() && (isTime(before) || isTime(after));
}

/** Whether two covered ids differ in form only as two random tokens may. */
export function differByChance(before: ViewNode, after: ViewNode): boolean {
  const [old, fresh] = [before.parts(), after.parts()];
  const unlabelled = (parts: readonly Part[]): string =>
    formOfParts(parts.map((part) => (typeof part !== 'string' && part.kind === 'id' ? { ...part, label: '' } : part)));
  return (
    old.length === 1 && unlabelled(old) === unlabelled(fresh) && haveOneForm(before.value.text(), after.value.text())
  );
}

/** Whether one side of a shape only shows less than the other: `null` fits any type, and an empty list any items. */
export function isGapInShape({ before, after }: Pair): boolean {
  if (!before.isShape || !after.isShape) return false;
  if (before.type !== after.type) return before.type === 'null' || after.type === 'null';
  return before.type === 'array' && before.size !== after.size;
}

/** The same for a map of records that is empty on one side. */
export function isEmptyMapInShape({ step, before, after }: Place): boolean {
  return step === ANY_RECORD && (before ?? after)?.isShape === true;
}
