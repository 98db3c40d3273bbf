import assert from 'node:assert/strict';
import { mkdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { MB, writeLarge } from './data';
import { CLI, inScratch, ms, runNode, times } from './timing';

export function benchHuge(): void {
  inScratch((folder) => {
    const [before, after, lines] = ['fixtures/before.json', 'after.json', 'rows.jsonl'];
    const measure = (title: string, input: string, words: string[], code = 0) => {
      const { time, peak, stdout } = runNode(folder, [CLI, ...words], code);
      const { size } = statSync(join(folder, input));
      console.log(
        `${title}, ${Math.round(size / MB)} MB: ${ms(time)}, peak ${Math.round(peak / MB)} MB, ${times(peak / size)} one input`,
      );
      return stdout;
    };
    mkdirSync(join(folder, 'fixtures'));
    writeLarge(join(folder, lines), 'API-shaped', 900 * MB);
    measure('fingerprint of JSON Lines', lines, ['fingerprint', lines]);
    rmSync(join(folder, lines));

    writeLarge(join(folder, before), 'API-shaped', 900 * MB);
    measure('fingerprint', before, ['fingerprint', before]);
    runNode(folder, [CLI, 'accept']);
    measure('check', before, ['check']);
    writeLarge(
      join(folder, after),
      'API-shaped',
      900 * MB,
      (record, index) => (record.comments += Number(index % 150_000 === 1)),
    );
    const { groups, files } = JSON.parse(measure('diff', before, ['diff', before, after, '--format', 'json'], 1));
    assert.equal(groups[0].label, 'comments');
    console.log(`    ${groups[0].count} changes, compared by the method "${files[0].method}"`);
  });
}
