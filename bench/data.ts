import { closeSync, openSync, writeSync } from 'node:fs';

export const KB = 1000;
export const MB = 1000 * KB;

// All ASCII, which is the peers' best case: any other letter slows their step from bytes to text.
const WORDS =
  'order invoice harbour bakery rye shipped pending the of and with for customer refund coffee note late early window route'.split(
    ' ',
  );

type Random = (limit: number) => number;

function randomFrom(seed: number): Random {
  let state = Math.imul(seed + 1, 0x9e3779b1) | 1;
  return (limit) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % limit;
  };
}

const words = (random: Random, count: number) =>
  Array.from({ length: count }, () => WORDS[random(WORDS.length)]).join(' ');
const hex = (random: Random, length: number) => Array.from({ length }, () => random(16).toString(16)).join('');
const pastTime = (random: Random) => new Date(1.5e12 + random(2e8) * 1000).toISOString();

/** One record of each kind of data. The same index always gives the same record. */
export const SHAPES = {
  'API-shaped': (index: number) => {
    const random = randomFrom(index);
    const login = `user${random(100_000)}`;
    return {
      id: 1_000_000 + index,
      url: `https://api.example.com/v1/tickets/${1_000_000 + index}`,
      title: words(random, 5),
      state: random(2) ? 'open' : 'closed',
      locked: random(10) === 0,
      user: {
        login,
        id: random(1e7),
        avatar_url: `https://media.example.com/u/${login}`,
        type: 'User',
        site_admin: false,
      },
      labels: Array.from({ length: random(3) }, () => ({
        id: random(1e6),
        name: words(random, 1),
        color: hex(random, 6),
        default: false,
      })),
      assignee: null,
      comments: random(50),
      score: random(10_000) / 100,
      created_at: pastTime(random),
      updated_at: pastTime(random),
      ...(random(3) === 0 && { closed_at: pastTime(random) }),
      body: words(random, 12),
    };
  },
  'number-heavy': (index: number) => {
    const random = randomFrom(index);
    return {
      series: index,
      points: Array.from({ length: 20 }, () => [random(36e7) / 1e6 - 180, random(1e9) / 7e6, random(9000)]),
    };
  },
  'string-heavy': (index: number) => {
    const random = randomFrom(index);
    return {
      slug: hex(random, 24),
      title: words(random, 8),
      text: Array.from({ length: 4 }, () => `${words(random, 40)} "${words(random, 2)}".`).join('\n'),
    };
  },
};

export type Shape = keyof typeof SHAPES;

/** Records that add up to about `size` bytes, from the one at `first`. */
export function records(shape: Shape, size: number, first = 0): any[] {
  const list: object[] = [];
  for (let total = 0; total < size; total += JSON.stringify(list.at(-1)).length + 1)
    list.push(SHAPES[shape](first + list.length));
  return list;
}

/** A compact JSON document of about `size` bytes. */
export function documentOf(shape: Shape, size: number, first = 0): Buffer {
  return Buffer.from(JSON.stringify({ items: records(shape, size, first) }));
}

/** Writes a document, or JSON Lines, of about `size` bytes without holding it. `edit` may change each record. */
export function writeLarge(
  file: string,
  shape: Shape,
  size: number,
  edit: (record: any, index: number) => void = () => {},
): void {
  const [opening, between, closing] = file.endsWith('.jsonl') ? ['', '\n', '\n'] : ['{"items":[', ',', ']}'];
  const descriptor = openSync(file, 'w');
  for (let index = 0, written = 0; written < size;) {
    const batch = records(shape, MB, index);
    batch.forEach((record, offset) => edit(record, index + offset));
    writeSync(
      descriptor,
      (index === 0 ? opening : between) + batch.map((record) => JSON.stringify(record)).join(between),
    );
    index += batch.length;
    written += MB;
  }
  writeSync(descriptor, closing);
  closeSync(descriptor);
}
