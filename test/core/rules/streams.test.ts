import assert from 'node:assert/strict';
import fc from 'fast-check';
import { fingerprintView } from '../../../src/core/fingerprint/fingerprint';
import { forEachCovered } from '../../../src/core/rules/coverage';
import { rulesProblems } from '../../../src/core/rules/deny-list-schema';
import { compareViews, differences, explain, sides } from '../diff/sides';

const sent = (events: any[]) => ({
  body: events.map((event) => `${typeof event === 'string' ? event : `data: ${JSON.stringify(event)}`}\n\n`).join(''),
});
const rulesWith = (options = {}) => ({ decode: ['body'], streams: [{ at: 'body', text: ['text'], ...options }] });
const pieces = (texts: string[], more = {}) => texts.map((text) => ({ delta: { text }, ...more }));

function same(before: any, after: any, rules: any) {
  const views = sides(before, after, rules);
  const equal = fingerprintView(views[0]) === fingerprintView(views[1]);
  assert.equal(compareViews(...views).equal, equal, 'the diff agrees with the fingerprint');
  return equal;
}
const saysSame = (before: any[], after: any[], options = {}) => same(sent(before), sent(after), rulesWith(options));

describe('a stream under a streams rule', () => {
  it('is the same exactly when its text is, however it is cut', () => {
    const cut = fc.array(fc.constantFrom('a', 'b', 'ab', '', '[1]', '[', '1]'), { minLength: 1, maxLength: 4 });
    const law = fc.property(cut, cut, (a, b) => saysSame(pieces(a), pieces(b)) === (a.join('') === b.join('')));
    fc.assert(law, { seed: 1, numRuns: 300 });
  });

  it('leaves out comments and pings, but no ping that tells something', () => {
    const [a, b] = pieces(['a', 'b']);
    for (const pause of [
      ': wait',
      'event: ping\ndata: {"type":"ping"}',
      { type: 'heartbeat', at: '2030-01-01T10:00:00Z' },
    ])
      assert.ok(saysSame([a, pause, b], [a, b]));
    assert.ok(saysSame([a, `: wait\ndata: ${JSON.stringify(b)}`], [a, b]));
    for (const event of [{ type: 'ping', error: 'busy' }, { state: 'ping' }, {}])
      assert.ok(!saysSame([a, event, b], [a, b]));
  });

  it('keeps text from moving to another block, speaker or side of an event', () => {
    const split = (first: string, second: string) => [
      [...pieces([first], { index: 0 }), ...pieces([second], { index: 1 })],
      [{ text: first, thought: true }, { text: second }],
      [
        { text: first, role: 'user' },
        { text: second, role: 'model' },
      ],
      [{ text: first }, { type: 'stop' }, { text: second }],
      [{ text: first, finish_reason: 'stop' }, { text: second }],
    ];
    split('a', 'bc').forEach((events, at) => assert.ok(!saysSame(events, split('ab', 'c')[at]), `case ${at}`));
  });

  it('counts all else that a piece carries', () => {
    const plain = pieces(['a', 'b', 'c'], { id: 'x' });
    for (const middle of [{}, { id: 'y' }, { id: 'x', more: null }])
      assert.ok(!saysSame(plain, plain.with(1, pieces(['b'], middle)[0])));
  });

  it('joins the pieces that open and close a text to the rest', () => {
    const answer = (a: string, b: string, c: string) => [
      { delta: { role: 'model', text: a } },
      { delta: { text: b } },
      { delta: { text: c }, finishReason: 'STOP' },
    ];
    assert.ok(saysSame(answer('a', 'b', 'cd'), answer('ab', 'c', 'd')));
    assert.ok(!saysSame(answer('a', 'b', 'c'), answer('a', 'bc', '').slice(0, 2)));
  });

  it('keeps the turns of two texts', () => {
    const [why, what] = [
      { why: 'a', text: '' },
      { why: '', text: 'b' },
    ];
    assert.ok(!saysSame([why, what], [what, why], { text: ['why', 'text'] }));
  });

  it('counts the last of a running total, and only the type of filler', () => {
    const options = { running: ['tokens'], filler: ['n'] };
    const cut = [
      { text: 'a', tokens: 1, n: 1 },
      { text: 'b', tokens: 2, n: 2 },
    ];
    assert.ok(saysSame(cut, [{ text: 'ab', tokens: 2, n: 1 }], options));
    for (const other of [{ tokens: 3, n: 1 }, { tokens: 2, n: '1' }, { tokens: 2 }])
      assert.ok(!saysSame(cut, [{ text: 'ab', ...other }], options));
  });

  it('takes bare data that reads as JSON for text', () => {
    assert.ok(saysSame(['data: see', 'data: [1]'], ['data: see[1]'], { text: ['$.data'] }));
    assert.ok(!saysSame(['data: see', 'data: [1]'], ['data: see', 'data: [ 1]'], { text: ['$.data'] }));
  });

  it('shows other wording as one change with both texts, and so does a stream with no rule', () => {
    const files: any = [[sent(pieces(['Four', ' boxes'])), sent(pieces(['Fi', 've b', 'oxes']))]];
    for (const rules of [rulesWith(), {}]) {
      const listed = explain(files, rules).groups.filter(({ impact }) => impact !== 'noise');
      assert.deepEqual(
        listed.flatMap(({ changes }) => changes.map((change) => [change.old, change.new])),
        [['"Four boxes"', '"Five boxes"']],
      );
    }
  });

  it('is compared event by event past 20,000 events, where no rule joins it', () => {
    const recut = (count: number) => {
      const rest = Array(count - 2).fill('x');
      return differences({ chunks: ['a', 'bc', ...rest] }, { chunks: ['ab', 'c', ...rest] }).length;
    };
    assert.deepEqual([recut(20_000), recut(20_001)], [1, 2]);
  });

  it('leaves the other rules in effect in the events that it joins', () => {
    const [view] = sides(sent(pieces(['a', 'b'], { pad: 'x' })), {}, { ...rulesWith(), mask: ['pad'] });
    const masked: unknown[] = [];
    forEachCovered(view, ({ rule, path }) => rule.kind === 'mask' && masked.push(path[1]));
    assert.deepEqual(masked, [0, 1]);
  });

  it('refuses a selector that is none', () => {
    assert.deepEqual(rulesProblems({ streams: ['body', { at: 'body', text: ['$.a'] }] }), []);
    assert.equal(rulesProblems({ streams: [{ at: 'body', text: ['$.'] }], concurrent: [{ at: '$' }] }).length, 2);
  });
});

describe('exchanges under a concurrent rule', () => {
  const RULES = { concurrent: [{ at: '$', by: ['$.url'] }] };

  it('are the same exactly when each request gets the same answers in the same order', () => {
    const calls = fc.array(fc.record({ url: fc.constantFrom('/a', '/b'), answer: fc.nat(1) }), { maxLength: 3 });
    const replay = (list) =>
      ['/a', '/b'].map((url) => list.filter((call) => call.url === url).map(({ answer }) => answer));
    const law = fc.property(calls, calls, (a, b) =>
      [b, a.toReversed()].every((other) => same(a, other, RULES) === (replay(a).join(';') === replay(other).join(';'))),
    );
    fc.assert(law, { seed: 1, numRuns: 300 });
  });

  it('are not ordered by the values of ids, and must still refer to the same ones', () => {
    const calls = (first: string, second: string) => [
      { url: '/new', id: first },
      { url: '/new', id: second },
      { url: `/o/${first}/a` },
      { url: `/o/${second}/b` },
    ];
    const rules = { ...RULES, ids: ['id'] };
    const [before, after] = [calls('a4Kq81x2', 'z7Tp03m9'), calls('y1Lw55c8', 'b9Hd27r4')];
    assert.ok(same(before, [after[3], after[0], after[2], after[1]], rules));
    assert.ok(!same(before, [after[1], after[0], after[2], after[3]], rules));
  });

  it('may poll among other requests', () => {
    const [poll, other] = [{ url: '/job' }, { url: '/me' }];
    assert.ok(same([poll, other, poll], [other, poll], { ...RULES, repeats: ['$'] }));
  });
});
