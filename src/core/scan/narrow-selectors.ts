import { pathToSelector } from '../json/paths';
import type { Path } from '../json/value';
import type { Field } from '../signals/evidence/field';

/**
 * Selectors that take `fields` and none of `data`, all of one column, with as few indices as that needs:
 * `$[0,2].items[*].id`. Where the data is not listed, every index is kept.
 */
export function narrowSelectors(fields: readonly Field[], data: readonly Field[] | undefined): string[] {
  const leadsToData = new Set<string>();
  for (const { path } of data ?? []) for (const at of indexPositions(path)) leadsToData.add(indicesUpTo(path, at));
  const indicesByFrame = new Map<
    string,
    { readonly before: string; readonly after: string; readonly indices: Set<number> }
  >();
  for (const { path, column } of fields) {
    const positions = indexPositions(path);
    const free = data && positions.find((at) => !leadsToData.has(indicesUpTo(path, at)));
    const at = free ?? positions[positions.length - 1];
    const before = pathToSelector(path.slice(0, at));
    const after = column.stepsBelow(at + 1);
    const frame = indicesByFrame.get(before) ?? { before, after, indices: new Set() };
    indicesByFrame.set(before, frame);
    frame.indices.add(Number(path[at]));
  }
  return [...indicesByFrame.values()].map(
    ({ before, after, indices }) => `${before}[${[...indices].sort((a, b) => a - b).join()}]${after}`,
  );
}

function indexPositions(path: Path): number[] {
  return path.flatMap((step, at) => (typeof step === 'number' ? at : []));
}

function indicesUpTo(path: Path, last: number): string {
  return path.filter((step, at) => at <= last && typeof step === 'number').join();
}
