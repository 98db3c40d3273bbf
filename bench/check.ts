import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { KB, records } from './data';
import { HASH_FILES } from './fingerprints';
import { CLI, inScratch, ms, race, runNode, times } from './timing';

const FIXTURES = 5000;

/** A project of recorded responses, set up by `init --yes`. */
export function writeProject(folder: string, count: number): void {
  mkdirSync(join(folder, 'fixtures'));
  for (let index = 0; index < count; index++) {
    const headers = {
      Date: new Date(1.9e12 + index * 1000).toUTCString(),
      'Content-Type': 'application/json',
      'X-Request-Id': `req_${(1e12 + index * 7919).toString(16)}`,
    };
    const recording = {
      request: { method: 'GET', url: `https://api.example.com/v1/tickets?page=${index}` },
      response: { status: 200, headers, body: records('API-shaped', 19.5 * KB, index * 50) },
    };
    writeFileSync(join(folder, 'fixtures', `${index}.json`), JSON.stringify(recording));
  }
  runNode(folder, [CLI, 'init', '--yes']);
}

export function benchCheck(): void {
  inScratch((folder) => {
    writeProject(folder, FIXTURES);
    const check = () =>
      assert.match(
        runNode(folder, [CLI, 'check', '--verbose']).stdout,
        new RegExp(`^Passed: ${FIXTURES} fixtures, 0 changed`, 'm'),
      );
    const { ours, script } = race(
      { ours: check, script: () => runNode(folder, [HASH_FILES, 'safe-stable-stringify', 'fixtures']) },
      3,
      0,
    );
    console.log(
      `check, ${FIXTURES} fixtures of 20 KB: ${ms(ours)}, ${times(ours / script)} the time of a script that only hashes`,
    );
  });
}
