import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, inScratch, ms, runNode, times } from './timing';

const CLOCK = 1.9e12;
const list = <Item>(length: number, item: (index: number) => Item) => Array.from({ length }, (_, index) => item(index));
const word = (index: number) => [...String(index)].map((digit) => 'bcdfghklmn'[digit]).join('a');
/** Fresh and old times stand side by side, so that no one place is always noise. */
const record = (index: number) => ({
  id: 48e6 + index,
  created_at: new Date(CLOCK - (index % 2) * 9e10 - 1234).toISOString(),
});
const response = (body: unknown, later = 0) => ({
  headers: { Date: new Date(CLOCK + later * 1000).toUTCString() },
  body,
});

/** Each gives a project's fixtures at a scale. */
const PROJECTS: Record<string, (scale: number) => unknown[]> = {
  files: (scale) =>
    list(300 * scale, (index) =>
      response({ [`kind${word(index % 50)}`]: list(5, (at) => record(index + at * 3)) }, index % 200),
    ),
  'keys with mixed times': (scale) => [
    response(Object.fromEntries(list(2000 * scale, (index) => [`field${word(index)}`, record(index)]))),
  ],
  depth: (scale) =>
    list(20, (file) =>
      response(
        list(90 * scale, record).reduce((inner, own) => ({ ...own, inner }), {}),
        file,
      ),
    ),
};

/** `init`, and `check` under the rules that it writes, at ten times the size. */
export function benchAdoption(): void {
  for (const [name, fixturesAt] of Object.entries(PROJECTS)) {
    const [small, large] = [1, 10].map((scale) =>
      inScratch((folder) => {
        mkdirSync(join(folder, 'fixtures'));
        fixturesAt(scale).forEach((data, index) =>
          writeFileSync(join(folder, 'fixtures', `${index}.json`), JSON.stringify(data)),
        );
        const [init, check] = [
          ['init', '--yes'],
          ['check', '--strict'],
        ].map((words) => runNode(folder, [CLI, ...words]));
        return { init, check };
      }),
    );
    const figures = (['init', 'check'] as const).map(
      (task) =>
        `${task} ${times(large[task].time / small[task].time)} (${ms(large[task].time)}, ${Math.round(large[task].peak / 1e6)} MB)`,
    );
    console.log(`Ten times the ${name}: ${figures.join(', ')}`);
  }
}
