import type { Spelling } from './spellings';

/** What a Parquet schema says about how one place in a row may be written. */
export interface ParquetLayout {
  /** Columns and struct fields: for these, null and absent are one. */
  readonly fields?: ReadonlyMap<string, ParquetLayout>;
  /** The items of a list, or the values of a map. */
  readonly inner?: ParquetLayout;
  readonly spelling?: Spelling;
}

/** All that either of two schemas says. */
export function mergeLayouts(a: ParquetLayout | undefined, b: ParquetLayout | undefined): ParquetLayout | undefined {
  if (!a || !b) return a ?? b;
  const fields = new Map<string, ParquetLayout>();
  for (const name of [...(a.fields?.keys() ?? []), ...(b.fields?.keys() ?? [])]) {
    fields.set(name, mergeLayouts(a.fields?.get(name) ?? a.inner, b.fields?.get(name) ?? b.inner) ?? {});
  }
  return { fields, inner: mergeLayouts(a.inner, b.inner), spelling: a.spelling ?? b.spelling };
}
