import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import safeStableStringify from 'safe-stable-stringify';
import { parse, stringify } from 'yaml';
import { fingerprintDocument } from '../src/core/fingerprint/fingerprint';
import { readYaml } from '../src/core/formats/file-format';
import { KB, MB, records } from './data';
import { ms, race, times } from './timing';

/** A cassette as vcrpy lays one out, with a 5 KB body in each exchange. */
function cassette(size: number): Buffer {
  const interactions = Array.from({ length: Math.ceil(size / (6 * KB)) }, (_, page) => ({
    request: {
      body: null,
      headers: { Accept: ['*/*'], Connection: ['keep-alive'] },
      method: 'GET',
      uri: `https://api.example.com/v1/tickets?page=${page}`,
    },
    response: {
      body: { string: JSON.stringify(records('API-shaped', 5 * KB, page * 20)) },
      headers: Object.fromEntries(Array.from({ length: 15 }, (_, at) => [`X-Header-${at}`, [`value ${page} ${at}`]])),
      status: { code: 200, message: 'OK' },
    },
  }));
  return Buffer.from(stringify({ interactions, version: 1 }, { singleQuote: true, indentSeq: false }));
}

export function benchYaml(): void {
  const ours = (bytes: Buffer) => fingerprintDocument(readYaml(bytes));
  const peer = (bytes: Buffer) => hash('sha256', safeStableStringify(parse(bytes.toString())));
  const [small, large] = [0.2, 2].map((size) => {
    const bytes = cassette(size * MB);
    assert.equal(ours(bytes), peer(bytes));
    const timings = race({ ours: () => ours(bytes), peer: () => peer(bytes) }, 7);
    console.log(
      `YAML to fingerprint, ${size} MB: ${ms(timings.ours)}, ${times(timings.peer / timings.ours)} the yaml package with a stable stringifier`,
    );
    return timings.ours;
  });
  console.log(`Ten times the YAML: ${times(large / small)} the time`);
}
