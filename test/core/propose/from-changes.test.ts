import assert from 'node:assert/strict';
import { gatherRules } from '../../../src/core/rules/kinds';
import { lineOf } from '../../support/planning';
import { explain, learn as planned } from '../diff/sides';

const TIMES = ['2024-03-01T10:00:00Z', '2024-06-09T17:30:00Z', '2024-09-20T08:15:00Z'];

const learn = (files: [any, any][], rules = {}) => planned(files, rules).proposals;

const described = (files: [any, any][], rules = {}) => learn(files, rules).map(lineOf);

function recording(take: number, file: number) {
  const id = 4_100_000 + 37_111 * take + file;
  const name = `tmp-${TIMES[take].replace(/\D/g, '')}12${file}-${['k3x9a', 'pq7zt', 'm2wv8'][take]}`;
  return {
    headers: ['Date', new Date(TIMES[take]).toUTCString(), 'Accept', 'text/plain'],
    body: JSON.stringify({ id, name, url: `/repos/${name}/things/${id}`, owner: { id: 7_000_001 }, title: 'Hello' }),
  };
}

const recordings = (from: number, to: number): [any, any][] =>
  [0, 1, 2].map((file) => [recording(from, file), recording(to, file)]);

describe('learning', () => {
  it('proposes rules that silence the next recording, with the rules that open the way', () => {
    const proposals = learn(recordings(0, 1));
    assert.deepEqual([...new Set(proposals.map(({ rule }) => rule.kind))].sort(), [
      'clock',
      'decode',
      'headers',
      'ids',
      'patterns',
    ]);
    assert.ok(explain(recordings(1, 2), gatherRules(proposals.map(({ rule }) => rule))).equal);
  });

  it('leaves an id that held still guarded', () => {
    const rules = gatherRules(learn(recordings(0, 1)).map(({ rule }) => rule));
    const edited = { ...recording(1, 0), body: recording(1, 0).body.replace('7000001', '7000002') };
    assert.equal(explain([[recording(1, 0), edited]], rules).groups[0].selector, '$.body.owner.id');
  });

  it('proposes nothing that the rules already cover', () => {
    assert.deepEqual(learn(recordings(1, 2), gatherRules(learn(recordings(0, 1)).map(({ rule }) => rule))), []);
  });

  it('proposes nothing for a constant that became another, an amount, or an id that moved once', () => {
    const file = (take: number) => ({
      fetchedAt: TIMES[take],
      accept: `v${take}`,
      total: 100 + take,
      app_id: ['a81f3c9e77d2', '5be0d4417c9a'][take],
    });
    assert.deepEqual(described([0, 1, 2].map(() => [file(0), file(1)])), ['clock fetchedAt']);
    assert.deepEqual(described([[file(0), file(1)]]), ['clock fetchedAt']);
  });

  it('limits a rule to the files in which the field moves', () => {
    const still = { ...recording(0, 9), headers: [] };
    assert.deepEqual(learn([...recordings(0, 1), [still, still]]).find(({ rule }) => rule.kind === 'ids')?.scope, {
      except: ['3.json'],
    });
  });

  it('counts all that a selector reaches: members under `[*]`, and what lies below', () => {
    const id = (take: number, at: number) => ({ id: 4_100_000 + 37_111 * take + at });
    const file = (take: number, owner: number) => [
      { fetchedAt: TIMES[take], data: [id(take, 1), id(take, 2)], etag: ['a81f3c9e77d2', '5be0d4417c9a'][take] },
      { data: { owner: { id: owner } }, etag: { note: `${owner}` } },
    ];
    const rules = gatherRules(learn([[file(0, 7_000_001), file(1, 7_000_001)]]).map(({ rule }) => rule));
    assert.equal(explain([[file(1, 7_000_001), file(1, 7_000_002)]], rules).files[0].counts.changed, 2);
  });

  it('folds a generated name in a URL with a query, and one whose ending reads like a word', () => {
    const file = (take: number, ending: string) => {
      const name = `tmp-${TIMES[take].replace(/\D/g, '')}123-${ending}`;
      return {
        headers: ['Date', new Date(TIMES[take]).toUTCString(), 'Accept', 'text/plain'],
        body: { name, self: `https://api.example.com/repos/${name}/readme?ref=main` },
      };
    };
    for (const ending of ['pq7zt', 'ukeod']) {
      const { groups } = explain([[file(0, 'k3x9a'), file(1, ending)]]);
      assert.deepEqual(groups.map(({ label, impact }) => `${label} ${impact}`).sort(), [
        'date noise',
        'name noise',
        'self noise',
      ]);
    }
  });

  it('respects `keep`', () => {
    assert.deepEqual(described([[{ fetchedAt: TIMES[0] }, { fetchedAt: TIMES[1] }]], { keep: ['fetchedAt'] }), []);
  });
});
