/** Stands where a rule hid something. */
export interface Placeholder {
  readonly kind: 'mask' | 'id' | 'time' | 'pattern' | 'signature';
  /** What still counts: a masked value's type, an id's form, a time's notation, a pattern's regex, a signature's scheme. */
  readonly label: string;
  /** What was hidden. For an id, equal originals are one id. */
  readonly original: string;
}

/** A stretch of a scalar or key under the rules: data, or a placeholder. Empty text is never a part. */
export type Part = string | Placeholder;

/** Rewrites the data among parts and leaves the placeholders; `rewrite` gives `undefined` for no change. */
export function rewriteText(parts: readonly Part[], rewrite: (text: string) => Part[] | undefined): Part[] {
  const rewritten: Part[] = [];
  for (const part of parts) {
    const pieces = typeof part === 'string' ? rewrite(part) : undefined;
    for (const piece of pieces ?? [part]) if (piece !== '') rewritten.push(piece);
  }
  return rewritten;
}

/** A placeholder as people read it, such as `<masked string>`. */
export function placeholderText({ kind, label }: Placeholder): string {
  if (kind === 'mask') return `<masked ${label}>`;
  if (kind === 'time' && label !== '') return `<time: ${label}>`;
  return kind === 'signature' ? `<${label} signature>` : `<${kind}>`;
}

/** Parts as people read them. Data can spell this text too, so it is never hashed. */
export function partsText(parts: readonly Part[]): string {
  return parts.map((part) => (typeof part === 'string' ? part : placeholderText(part))).join('');
}

/** The ids among some parts, in order. */
export function idsIn(parts: readonly Part[]): string[] {
  const ids: string[] = [];
  for (const part of parts) if (typeof part !== 'string' && part.kind === 'id') ids.push(part.original);
  return ids;
}

const PLAIN = /^[ !#-[\]-~]*$/;

/** Text as JSON spells it between its quotes. */
export function escaped(text: string): string {
  return PLAIN.test(text) ? text : JSON.stringify(text).slice(1, -1);
}

/** Text that is equal exactly for equal parts, counting all ids as alike. */
export function formOfParts(parts: readonly Part[]): string {
  let form = '';
  for (const part of parts)
    form += typeof part === 'string' ? escaped(part) : `\x01${part.kind}:"${escaped(part.label)}"\x02`;
  return form;
}
