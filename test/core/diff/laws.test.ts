import assert from 'node:assert/strict';
import fc from 'fast-check';
import { applyPatch } from 'fast-json-patch';
import { jsonPatchText } from '../../../src/core/diff/patch';
import { DEFAULT_LIMITS } from '../../../src/core/diff/place';
import { Walk } from '../../../src/core/diff/walk';
import { Explainer } from '../../../src/core/explain/explainer';
import { fingerprintView } from '../../../src/core/fingerprint/fingerprint';
import { readDocument } from '../../../src/core/json/read';
import { acceptSelection } from '../../../src/project/check/accept';
import { checkSelection } from '../../../src/project/check/check';
import { selectFixtures } from '../../../src/project/fixtures/selection';
import { accepted, opened } from '../../service/open';
import { DENY_LIST } from '../../support/sandbox';
import { compareViews, differences, sides } from './sides';

const RUNS = { seed: 4, numRuns: Number(process.env.PROPERTY_RUNS ?? 1000) };
const IDS = ['id-0001', 'id-0002', 'id-0003'];
const key = fc.constantFrom('a', 'b', 'id', 'body', 'headers', 'Date', 'x-y', 'a/~', ...IDS);
const scalar = fc.constantFrom<any>(
  ...[0, 1, 2, 1.5, true, null, '', 'x', 'é', 'tmp-1', 'tmp-2', 'x-y', 'Date', ...IDS, '/u/id-0001', '/u/id-0002'],
  ...[
    '{"a":"1"}',
    '{ "a": "1" }',
    'a=1&b=2',
    '{"a":"1","b":"2"}',
    'eyJhIjoiMSJ9',
    'data: {"a":1}\n\n',
    '2024-01-01T00:00:00Z',
  ],
  ...['/f?sv=1&sig=aaa', '/f?sv=1&sig=bbb'],
);
const { value } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 4 }, scalar, tie('list'), tie('map')),
  list: fc.array(tie('value'), { maxLength: 5 }),
  map: fc.dictionary(key, tie('value'), { maxKeys: 4, noNullPrototype: true }),
}));
const selector = fc.constantFrom(
  'a',
  'b',
  'id',
  'body',
  'headers',
  '$[0]',
  '$..[-1]',
  '$.*',
  '$..a[*]',
  '$..headers.date',
);
const some = fc.array(selector, { maxLength: 2 });
const rules = fc.record(
  {
    deny: fc.array(selector, { maxLength: 1 }),
    mask: fc.array(selector, { maxLength: 1 }),
    unordered: fc.array(fc.oneof(selector, fc.constantFrom('$', '$..*')), { maxLength: 2 }),
    headers: some,
    decode: some,
    signedUrls: some,
    ids: some,
    idKeys: some,
    times: some,
    repeats: some,
    streams: fc.constantFrom(
      [],
      ['body'],
      [{ at: '$..*', text: ['a'], running: ['b'], filler: ['id'] }],
      [{ at: '$', text: ['$'] }],
    ),
    concurrent: fc.constantFrom([], [{ at: '$', by: ['$.a'] }], [{ at: '$..*', by: ['$'] }]),
    patterns: fc.constant([{ at: '$', regex: 'tmp-\\d' }]),
  },
  { requiredKeys: [] },
);

/** A copy with a few random edits, of the kinds that rules may or may not cover. */
function mutated(original: any, dice: number[], spare: any[]) {
  let at = 0;
  const roll = () => dice[at++ % dice.length];
  const edit = (node: any): any => {
    const die = roll();
    if (die === 0) return spare[roll() % spare.length];
    if (node === null || typeof node !== 'object') return node;
    const entries = Object.entries(node).map(([name, child]) => [name, edit(child)]);
    if (die === 1) entries.splice(roll() % (entries.length + 1), 1);
    if (die === 2) entries.splice(roll() % (entries.length + 1), 0, ['b', spare[0]]);
    if (die >= 3 && die < 7) entries.reverse();
    return Array.isArray(node) ? entries.map(([, child]) => child) : Object.fromEntries(entries);
  };
  const text = JSON.stringify(edit(original), null, roll() % 2);
  return roll() % 2 ? text : text.replace(/id-000(\d)/g, (_, digit) => `id-000${(Number(digit) % 3) + 1}`);
}

const pair = fc
  .tuple(
    value,
    fc.array(fc.noBias(fc.nat(20)), { minLength: 40, maxLength: 40 }),
    fc.array(value, { minLength: 1, maxLength: 3 }),
  )
  .map(([original, dice, spare]) => [JSON.stringify(original), mutated(original, dice, spare)]);

describe('the laws of the diff', function () {
  this.timeout(600_000);

  it('is empty exactly when the content fingerprints match, under any rules and limits', () => {
    const seen = { equal: 0, different: 0 };
    const limits = fc.constantFrom({}, {}, { alignedItems: 2 }, { differences: 1 });
    const law = fc.property(pair, rules, limits, fc.boolean(), ([a, b], given, limit, folded) => {
      const [before, after] = sides(a, b, given, { foldBelow: folded ? 30 : 0 });
      const equal = fingerprintView(before) === fingerprintView(after);
      const comparison = compareViews(before, after, limit);
      const explainer = new Explainer(limit);
      explainer.add('a.json', before, after);
      const { groups } = explainer.finish();
      assert.deepEqual(
        [comparison.equal, comparison.differences.length === 0, groups.length === 0],
        [equal, equal, equal],
      );
      for (const change of groups.flatMap(({ changes }) => changes))
        for (const text of [change.old, change.new]) JSON.parse(text ?? '0');
      seen[equal ? 'equal' : 'different']++;
    });
    fc.assert(law, RUNS);
    assert.ok(Math.min(seen.equal, seen.different) > RUNS.numRuns / 5);
  });

  it('finds the place itself, and no false one, without help from the fingerprint', () => {
    const plainRules = rules.map(({ ids, idKeys, ...rest }) =>
      JSON.parse(JSON.stringify(rest).replace(/\[0\]|\[-1\]/g, '[*]')),
    );
    const law = fc.property(pair, plainRules, ([a, b], given) => {
      const [before, after] = sides(a, b, given);
      const causes: unknown[] = [];
      new Walk(before, after, DEFAULT_LIMITS, { difference: ({ cause }) => causes.push(cause) }).run(() => false);
      assert.equal(causes.length === 0, fingerprintView(before) === fingerprintView(after));
    });
    fc.assert(law, RUNS);
  });

  it('never lets a tolerance on one number clear a change elsewhere', () => {
    const law = fc.property(pair, rules, ([a, b], given) => {
      const wrap = (text: string, n: number) => `[${text}, {"n": ${n}}, 0]`;
      const [before, after] = sides(wrap(a, 100), wrap(b, 101), { ...given, tolerance: { n: 0.5 } });
      const [plain, same] = sides(wrap(a, 100), wrap(b, 100), given);
      if (compareViews(before, after).equal) assert.equal(fingerprintView(plain), fingerprintView(same));
    });
    fc.assert(law, RUNS);
  });

  it('holds the same for JSON Lines', () => {
    const law = fc.property(pair, rules, ([a, b], given) => {
      const lines = (text: string) =>
        [JSON.parse(text), 0]
          .flat()
          .map((line) => JSON.stringify(line))
          .join('\n');
      const [before, after] = sides(lines(a), lines(b), given, { lines: true });
      assert.equal(
        compareViews(before, after).differences.length === 0,
        fingerprintView(before) === fingerprintView(after),
      );
    });
    fc.assert(law, RUNS);
  });

  it('writes a patch that another library applies to get the new file', () => {
    const law = fc.property(
      fc.oneof(
        pair,
        fc.tuple(value, value).map((both) => both.map((one) => JSON.stringify(one))),
      ),
      ([a, b]) => {
        const patch = JSON.parse(jsonPatchText(readDocument(a), readDocument(b)));
        assert.deepEqual(applyPatch(JSON.parse(a), patch, true).newDocument, JSON.parse(b));
      },
    );
    fc.assert(law, RUNS);
  });

  it('reports one insertion as one change, whatever the list holds', () => {
    const law = fc.property(fc.array(value, { maxLength: 12 }), value, fc.nat(), (list, item, place) => {
      const found = differences(list, list.toSpliced(place % (list.length + 1), 0, item));
      assert.deepEqual(
        found.map((line) => line.split(' ')[0]),
        ['added'],
      );
    });
    fc.assert(law, RUNS);
  });

  it('never lets drift add up: accepting what passes leaves the mark where it was', () => {
    let refused = 0;
    const law = fc.property(fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 3, maxLength: 5 }), (steps) => {
      const sandbox = accepted({ [DENY_LIST]: { tolerance: { n: 0.01 } }, 'fixtures/a.json': { n: 1000 } });
      const inProject = (task) => {
        const workspace = opened(sandbox).workspaceOf(sandbox.folder);
        return task(workspace, selectFixtures(workspace));
      };
      let now = 1000;
      for (const step of steps) {
        sandbox.write({ 'fixtures/a.json': { n: (now += step) } });
        const [{ status }] = inProject(checkSelection).verdicts;
        assert.equal(status, 100 * (now - 1000) <= now ? 'noise' : 'changed');
        if (status === 'changed') return void refused++;
        inProject(acceptSelection);
        sandbox.commit();
      }
    });
    fc.assert(law, { ...RUNS, numRuns: 6 });
    assert.ok(refused > 0, 'no run drifted past the bound');
  });

  it('clears an unordered list exactly when some order of it is within tolerance', () => {
    const points = fc.array(fc.tuple(fc.nat(3), fc.nat(3)), { minLength: 4, maxLength: 4 });
    const fits = (olds: number[][], news: number[][]): boolean =>
      olds.length === 0 ||
      news.some(
        (point, at) =>
          point.every((n, axis) => Math.abs(n - olds[0][axis]) <= 1) && fits(olds.slice(1), news.toSpliced(at, 1)),
      );
    const law = fc.property(points, points, (olds, news) => {
      const { equal } = compareViews(...sides(olds, news, { unordered: ['$'], tolerance: { $: { absolute: 1 } } }));
      assert.equal(equal, fits(olds, news));
    });
    fc.assert(law, RUNS);
  });
});
