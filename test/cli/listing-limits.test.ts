import { countOf, itHolds, many } from '../report/samples';
import { DENY_LIST, Sandbox } from '../support/sandbox';

describe('commands that list', () => {
  function fieldsOfRule(count) {
    const fixture = Object.fromEntries(many(count, (index) => ['abcd'[index], { at: 1 }]));
    const { stdout } = new Sandbox({ [DENY_LIST]: { mask: ['at'] }, 'fixtures/a.json': fixture }).expect(0, 'rules');
    return [countOf(stdout, '    $'), stdout.includes('…')];
  }
  function statsOf(count) {
    const record = (index) => ({
      status: 'changed',
      durationMs: index + 1,
      decidedBy: 'diff',
      changedPaths: [`${index}`],
    });
    const log = JSON.stringify({ version: 1, durationMs: 1, fixtures: many(count, record) });
    return new Sandbox({ log }).json(0, 'stats', 'log');
  }
  const isConflict = (count) =>
    new Sandbox().expect(0, 'git-diff', ...many(count, () => 'a')).stdout.includes('conflict');
  // prettier-ignore
  itHolds([
    ['rules names 3 fields of a rule', fieldsOfRule, { 3: [3, false], 4: [3, true] }],
    ['stats names 10 paths', (n) => statsOf(n).topPaths.length, { 10: 10, 11: 10 }],
    ['stats gives the median and the 95th percentile', (n) => statsOf(n).latency.fixture, { 100: { median: 50, p95: 95, max: 100 } }],
    ['git-diff takes fewer than 7 words for a conflict', isConflict, { 6: true, 7: false }],
  ]);
});
