import { writeFiles } from '../../support/files';

function fixtureOf(megabytes: number): string {
  const item = `{"text": "${'🌿🌿 a'.repeat(1000)}", "kind": 1}`;
  return `{"price": 12, "items": [\n${new Array(megabytes * 105).fill(item).join(',\n')}\n]}\n`;
}

export default function prepare(folder: string): void {
  writeFiles(folder, {
    'fixtures/long.json': fixtureOf(9),
    'fixtures/large.json': fixtureOf(3),
    'fixtures/slow.json': `[\n${Array.from({ length: 400_000 }, (_, n) => `{"price": 12, "n": ${n}, "tags": ["a", "b"]}`).join(',\n')}\n]`,
    'fixtures/huge.json': fixtureOf(52),
  });
}
