import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprintJson } from '../src';
import { CONTENDERS, FLOOR, OURS, PEERS } from './contenders';
import { documentOf, KB, MB, type Shape, SHAPES, writeLarge } from './data';
import { inScratch, median, ms, race, runNode, times } from './timing';

export const HASH_FILES = join(__dirname, 'hash-files.js');

const shapes = Object.keys(SHAPES) as Shape[];

function report(title: string, timings: Record<string, number>): void {
  const ratio = Math.min(...Object.keys(PEERS).map((peer) => timings[peer])) / timings[OURS];
  console.log(`${title}: ${ms(timings[OURS])}, ${times(ratio)} the fastest peer`);
  console.log(
    `    their time over ours: ${[...Object.keys(PEERS), FLOOR].map((name) => `${name} ${times(timings[name] / timings[OURS])}`).join(', ')}`,
  );
}

function raceOver(documents: Buffer[], rounds: number): Record<string, number> {
  for (const peer of Object.values(PEERS)) assert.equal(peer(documents[0]), CONTENDERS[OURS](documents[0]));
  const timings = race(
    Object.fromEntries(
      Object.entries(CONTENDERS).map(([name, hash]) => [name, () => documents.map((bytes) => hash(bytes))]),
    ),
    rounds,
  );
  return Object.fromEntries(Object.entries(timings).map(([name, time]) => [name, time / documents.length]));
}

/** Each contender in a process of its own, on `data.json`. */
function raceFresh(folder: string, rounds: number) {
  const runs = Array.from({ length: rounds }, () =>
    Object.keys(CONTENDERS).map((name) => {
      const { peak, stdout } = runNode(folder, [HASH_FILES, name, 'data.json']);
      return { peak, ...JSON.parse(stdout) };
    }),
  );
  assert.equal(runs[0][0].hash, runs[0][1].hash);
  const medians = (key: string) =>
    Object.fromEntries(
      Object.keys(CONTENDERS).map((name, index) => [name, median(runs.map((run) => run[index][key]))]),
    );
  return { timings: medians('time'), peaks: medians('peak') };
}

export function benchWarm(): void {
  for (const shape of shapes) report(`Fingerprint, 2 MB, ${shape}`, raceOver([documentOf(shape, 2 * MB)], 15));
  for (const shape of shapes) {
    const documents = Array.from({ length: 100 }, (_, index) => documentOf(shape, 20 * KB, index * 100));
    report(`Fingerprint, 20 KB, ${shape}`, raceOver(documents, 9));
  }
}

export function benchDenyRules(): void {
  const bytes = documentOf('API-shaped', 2 * MB);
  const absent = Array.from({ length: 14 }, (_, index) => (index % 2 ? `absent${index}` : `$..meta.absent${index}`));
  const rules = {
    deny: [
      'updated_at',
      'avatar_url',
      'closed_at',
      '$.items[*].comments',
      '$..labels[*].color',
      '$..user.type',
      ...absent,
    ],
  };
  const { none, twenty } = race(
    { none: () => fingerprintJson(bytes), twenty: () => fingerprintJson(bytes, rules) },
    25,
    10,
  );
  console.log(`20 deny rules, 2 MB: ${ms(twenty)}, ${times(twenty / none)} the time with none`);
}

export function benchCold(): void {
  inScratch((folder) => {
    writeFileSync(join(folder, 'data.json'), documentOf('API-shaped', 2 * MB));
    report('Fingerprint, 2 MB, API-shaped, first call in a fresh process', raceFresh(folder, 5).timings);
  });
}

export function benchLarge(): void {
  for (const shape of shapes) {
    inScratch((folder) => {
      writeLarge(join(folder, 'data.json'), shape, 100 * MB);
      const { timings, peaks } = raceFresh(folder, 3);
      report(`Fingerprint, 100 MB, ${shape}, fresh process`, timings);
      const [ours, leanest] = [peaks[OURS], Math.min(...Object.keys(PEERS).map((peer) => peaks[peer]))].map(
        (peak) => peak / (100 * MB),
      );
      console.log(`    peak memory: ${times(ours)} the input; the leanest peer ${times(leanest)}`);
    });
  }
}
