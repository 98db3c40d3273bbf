import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MB, SHAPES } from './data';
import { CLI, inScratch, ms, runNode, times } from './timing';

const CALLS_IN_A_FILE = 10;
const SIZES = {
  base: { files: 200, endpoints: 200 },
  'ten times the files': { files: 2000, endpoints: 200 },
  'ten times the files and the endpoints': { files: 2000, endpoints: 2000 },
};

/** A name with no digit, which would make it an id. */
const nameOf = (index: number) => String(index).replace(/\d/g, (digit) => `${'bdfgklmnpr'[Number(digit)]}a`);

function measure({ files, endpoints }) {
  return inScratch((folder) => {
    mkdirSync(join(folder, 'fixtures'));
    for (let file = 0; file < files; file++) {
      const calls = Array.from({ length: CALLS_IN_A_FILE }, (_, index) => file * CALLS_IN_A_FILE + index).map(
        (call) => ({
          scope: 'https://shop.example',
          method: 'GET',
          path: `/${nameOf(call % endpoints)}/${call}`,
          status: 200,
          response: SHAPES['API-shaped'](call),
        }),
      );
      writeFileSync(join(folder, 'fixtures', `${file}.json`), JSON.stringify(calls));
    }
    const result = runNode(folder, [CLI, 'contract']);
    assert.ok(result.stdout.endsWith(`\n${endpoints} endpoints\n`));
    return result;
  });
}

/** `contract` with no set-up, at ten times the files and ten times the endpoints. */
export function benchContract(): void {
  const results = Object.values(SIZES).map(measure);
  Object.entries(SIZES).forEach(([name, { files, endpoints }], index) => {
    const { time, peak } = results[index];
    console.log(
      `contract, ${name} (${files} files, ${endpoints} endpoints): ${ms(time)}, ${times(time / results[0].time)}; ` +
        `peak ${Math.round(peak / MB)} MB, ${times(peak / results[0].peak)}`,
    );
  });
}
