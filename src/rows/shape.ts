import type { Spelling } from './spellings';

/** What a Parquet schema says about how one place in a row may be written. */
export interface Shape {
  /** Columns and struct fields: for these, null and absent are one. */
  readonly fields?: ReadonlyMap<string, Shape>;
  /** The items of a list, or the values of a map. */
  readonly inner?: Shape;
  readonly spelling?: Spelling;
}

/** All that either of two schemas says. */
export function mergeShapes(a: Shape | undefined, b: Shape | undefined): Shape | undefined {
  if (!a || !b) return a ?? b;
  const fields = new Map<string, Shape>();
  for (const name of [...(a.fields?.keys() ?? []), ...(b.fields?.keys() ?? [])]) {
    fields.set(name, mergeShapes(a.fields?.get(name) ?? a.inner, b.fields?.get(name) ?? b.inner) ?? {});
  }
  return { fields, inner: mergeShapes(a.inner, b.inner), spelling: a.spelling ?? b.spelling };
}
