import fc from 'fast-check';

export const SEEDED = { seed: 8785, numRuns: 300 };

const text = fc.oneof(
  fc.string({ maxLength: 6 }),
  fc.string({ unit: 'binary', maxLength: 12 }),
  fc.constantFrom('a', 'b', 'ab', 'a b', '__proto__', '10', '9', '\ud800', '\uffff', '😀', 'x'.repeat(300), '"\\/\n'),
);

/** JSON values with awkward keys, strings and numbers. */
export const jsonValue = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(text, fc.integer(), fc.double({ noNaN: true, noDefaultInfinity: true }), fc.boolean(), fc.constant(null)),
    fc.array(tie('value'), { maxLength: 5 }),
    fc.array(fc.tuple(text, tie('value')), { maxLength: 8 }).map((entries) => Object.fromEntries(entries)),
  ),
})).value as fc.Arbitrary<any>;

/** Gives `pick(n)`, a repeatable whole number below `n`. */
export const picker = fc.integer().map((seed) => (limit: number) => {
  seed = (Math.imul(seed, 1103515245) + 12345) | 0;
  return (seed >>> 8) % limit;
});

export function shuffled<Item>(items: Item[], pick): Item[] {
  return items
    .map((item) => ({ item, rank: pick(1000) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}

/** The same data in another spelling: key order, escapes, numbers, space, and with `comments`, JSONC's extras. */
export function respell(value, pick, comments?: string[]): string {
  const gap = () => {
    if (!comments || pick(5) > 0) return ['', '', ' ', '\n  ', '\r\n\t'][pick(5)];
    comments.push(`c${comments.length};`);
    return pick(2) ? `/* ${comments.at(-1)} */` : `// ${comments.at(-1)}\n`;
  };
  const quote = (content: string) => {
    if (pick(2)) return JSON.stringify(content).replaceAll('/', '\\/');
    return `"${content.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)}"`;
  };
  const list = (entries: string[]) =>
    entries.join(',') + (comments && entries.length > 0 && pick(3) === 0 ? ',' : '') + gap();
  const write = (part): string => {
    if (typeof part === 'string') return quote(part);
    if (typeof part === 'number')
      return pick(2)
        ? JSON.stringify(part)
        : part.toExponential().replace(/(\.\d+)?e/, (_, fraction) => `${fraction ?? '.'}00E`);
    if (typeof part !== 'object' || part === null) return String(part);
    if (Array.isArray(part)) return `[${list(part.map(padded))}]`;
    return `{${list(shuffled(Object.entries(part), pick).map(([key, member]) => `${gap()}${quote(key)}${gap()}:${padded(member)}`))}}`;
  };
  const padded = (part) => gap() + write(part) + gap();
  return padded(value);
}

/** RFC 8785 by the book, to compare against. */
export function referenceForm(value): string {
  if (Array.isArray(value)) return `[${value.map(referenceForm).join(',')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  return `{${Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${referenceForm(value[key])}`)
    .join(',')}}`;
}
