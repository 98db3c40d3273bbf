import assert from 'node:assert/strict';
import { pairRenamed, portraitOf } from '../../../src/core/diff/renamed-files';
import { sides } from './sides';

const parcel = Object.fromEntries(Array.from({ length: 60 }, (_, at) => [`field${at}`, `value ${at}`]));
const file = (path: string, ...urls: string[]) => {
  const exchanges = urls.map((url) => ({
    scope: 'https://api.example.com',
    method: 'POST',
    path: url,
    status: 200,
    response: parcel,
  }));
  return portraitOf(path, sides(exchanges, exchanges)[0]);
};

describe('pairing renamed files', () => {
  const old = file('parcels/buys.json', '/parcels', '/parcels/buy');

  it('follows the same requests into any folder', () => {
    assert.deepEqual(
      [...pairRenamed([old], [file('other/x.json', '/parcels', '/parcels/buy')])],
      [['other/x.json', old.path]],
    );
  });

  it('follows a file that asks anew only within its folder', () => {
    const asksAnew = (path: string) => pairRenamed([old], [file(path, '/parcels', '/forms')]).size;
    assert.deepEqual(['parcels/buys-one.json', 'forms/creates.json'].map(asksAnew), [1, 0]);
  });
});
