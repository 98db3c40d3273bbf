import assert from 'node:assert/strict';
import { parse } from 'jsonc-parser';
import { runHere } from '../support/in-process';
import { DENY_LIST, LOCK, Sandbox } from '../support/sandbox';

const [A, B] = ['a', 'b'].map((name) => `fixtures/${name}.json`);
const HOUR = 3_600_000;
const clockOf = (day: number) => Date.UTC(2030, 0, day, 10, 11, 12 + day);
const timeOf = (day: number, later = 0) => new Date(clockOf(day) + later).toISOString();

/** One exchange as nock records it, with headers in a list and a body in a string. */
const call = (day: number, body, { path = '/things', headers = [] as string[] } = {}) => ({
  scope: 'https://api.example.com',
  method: 'GET',
  path,
  status: 200,
  response: JSON.stringify(body),
  rawHeaders: ['Date', new Date(clockOf(day)).toUTCString(), 'Content-Type', 'application/json', ...headers],
});

function guarded(files, rules = {}) {
  const sandbox = new Sandbox({ ...files, [DENY_LIST]: rules });
  sandbox.git('init');
  run(sandbox, 0, 'accept');
  return sandbox.commit();
}

function run(sandbox: Sandbox, code: number, ...words: string[]) {
  const { output } = runHere(sandbox, ...words);
  assert.equal(output.code, code, `${words.join(' ')}:\n${output.stdout}${output.stderr}`);
  return output.stdout;
}

const rulesOf = (sandbox: Sandbox) => parse(sandbox.read(DENY_LIST));
const listed = (sandbox: Sandbox) =>
  JSON.parse(run(sandbox, 1, 'check', '--format', 'json')).diff.groups.map(({ title }) => title);

describe('cover', () => {
  const cases = {
    'masks a word': ['sunny', 'rainy', { mask: ['x'] }],
    'numbers an id': ['ord_4Kq81xPz77', 'ord_9Lm22wQa05', { ids: ['x'] }],
    'lets a time with no clock be any time': ['2020-03-04T05:06:07Z', '2021-08-09T10:11:12Z', { times: ['x'] }],
    'lets a list come in any order': [['a', 'b', 'c'], ['c', 'a', 'b'], { unordered: ['x'] }],
    'lets a run have any length': [['wait', 'done'], ['wait', 'wait', 'done'], { repeats: ['x'] }],
    'leaves out a member that comes and goes': [1, undefined, { deny: ['x'] }],
    'covers only what moved in an object': [{ a: 'p', b: 'q' }, { a: 'r', b: 'q' }, { mask: ['$.x.a'] }],
    'masks a field with nothing to clear': [1, 1, { mask: ['x'] }],
  };
  for (const [promise, [before, after, rules]] of Object.entries(cases)) {
    it(promise, () => {
      const sandbox = guarded({ [A]: { x: before, total: 1 } }).write({ [A]: { x: after, total: 1 } });
      run(sandbox, 0, 'cover', 'x');
      assert.deepEqual(rulesOf(sandbox), rules);
      run(sandbox, 0, 'check');
    });
  }

  it('lets only the piece of a text move that moved', () => {
    const sandbox = guarded({ [A]: { x: 'served by node 17 in eu' } }).write({ [A]: { x: 'served by node 4 in eu' } });
    run(sandbox, 0, 'cover', 'x');
    run(sandbox.write({ [A]: { x: 'served by node 230 in eu' } }), 0, 'check');
    run(sandbox.write({ [A]: { x: 'served by node 4 in us' } }), 1, 'check');
  });

  it('pins the distance of a time from the clock, through headers and a body that no rule opens', () => {
    const recorded = (day: number, later = HOUR) => ({ [A]: [call(day, { until: timeOf(day, later) })] });
    const sandbox = guarded(recorded(1)).write(recorded(2));
    run(sandbox, 0, 'cover', '$[*].response.until');
    assert.deepEqual(rulesOf(sandbox).fresh, [{ at: '$[*].response.until', within: '1m', after: '1h' }]);
    run(sandbox.write(recorded(3)), 0, 'check');
    run(sandbox.write(recorded(3, HOUR / 12)), 1, 'check');
  });

  it('reaches a header by its name in any case', () => {
    const recorded = (mood: string) => ({ [A]: [call(1, {}, { headers: ['X-Mood', mood] })] });
    const sandbox = guarded(recorded('calm')).write(recorded('wild'));
    run(sandbox, 0, 'cover', 'X-Mood');
    run(sandbox, 0, 'check');
  });

  it('ends a warning', () => {
    const sandbox = guarded({ [A]: [call(1, { updated_at: timeOf(1) })] });
    run(sandbox, 0, 'cover', 'updated_at');
    assert.equal(rulesOf(sandbox).fresh.length, 1);
    assert.doesNotMatch(run(sandbox, 0, 'scan'), /updated_at/);
  });

  it('says what it hides, and accepts no other change', () => {
    const sandbox = guarded({ [A]: { x: 'p', total: 1 } }).write({ [A]: { x: 'q', total: 2 } });
    assert.match(
      run(sandbox, 0, 'cover', 'x'),
      /Adds mask x\nHides 1 place in 1 file by mask x: \$\.x\nClears 1 change/,
    );
    assert.deepEqual(listed(sandbox), ['total changed']);
  });

  it('refuses to open a body in which an old rule would then hide a change', () => {
    const recorded = (x: string, total: number) => ({ [A]: [call(1, { x, total })] });
    const sandbox = guarded(recorded('p', 1), { mask: ['total'] }).write(recorded('q', 2));
    assert.match(sandbox.expect(2, 'cover', 'x').stderr, /would also hide the change to \$\[0\]\.response\.total/);
  });

  it('writes nothing where a selector finds nothing, a type changed, or it is only asked', () => {
    const sandbox = guarded({ [A]: { x: 1, y: 1 } }).write({ [A]: { x: 'one', y: 2 } });
    assert.match(sandbox.expect(2, 'cover', 'y', 'z').stderr, /no fixture has a field at z/);
    sandbox.expect(2, 'cover', 'x');
    run(sandbox, 0, 'cover', 'y', '--dry-run');
    assert.deepEqual(rulesOf(sandbox), {});
  });

  it('does not loosen its own rule when it is asked twice, and takes back a keep', () => {
    const sandbox = guarded({ [A]: { x: 'ord_4Kq81xPz77' } }, { keep: ['x'] }).write({ [A]: { x: 'ord_9Lm22wQa05' } });
    run(sandbox, 0, 'cover', 'x');
    assert.match(run(sandbox, 0, 'cover', 'x'), /cover it already/);
    assert.deepEqual(rulesOf(sandbox), { ids: ['x'] });
  });

  it('accepts no fixture in a project that is not set up', () => {
    const sandbox = new Sandbox({ [A]: { x: 1 } });
    run(sandbox, 0, 'cover', 'x');
    assert.equal(sandbox.has(LOCK), false);
  });
});

describe('keep', () => {
  const data = (kept, other) => ({ order: { x: kept, y: other }, meta: { x: other } });
  for (const rules of [
    { mask: ['x', 'y'] },
    { mask: ['$'] },
    { deny: ['order', 'meta'] },
    { shape: ['order', 'meta'] },
  ]) {
    it(`makes a field count under ${JSON.stringify(rules)}, and the others still move`, () => {
      const sandbox = guarded({ [A]: data(1, 1) }, rules).write({ [A]: data(1, 2) });
      run(sandbox, 0, 'keep', '$.order.x');
      run(sandbox, 0, 'check');
      run(sandbox.write({ [A]: data(1, 3) }), 0, 'check');
      assert.deepEqual(listed(sandbox.write({ [A]: data(2, 3) })), ['x changed']);
    });
  }

  it('reaches into a body that a rule masks whole', () => {
    const recorded = (total: number, x: number) => ({ [A]: [call(1, { total, x })] });
    const sandbox = guarded(recorded(1, 1), { mask: ['response'] });
    run(sandbox, 0, 'keep', 'total');
    run(sandbox.write(recorded(1, 2)), 0, 'check');
    run(sandbox.write(recorded(2, 2)), 1, 'check');
  });

  it('takes away the pattern that hides a parameter of a URL, and no other', () => {
    const patterns = ['page', 'nonce'].map((name) => ({ at: 'path', regex: `(?<=${name}=)\\d+` }));
    const sandbox = guarded({ [A]: [call(1, {}, { path: '/things?page=11&nonce=777' })] }, { patterns });
    run(sandbox, 0, 'keep', '$[*].path.query.page');
    assert.deepEqual(rulesOf(sandbox).patterns, [patterns[1]]);
  });

  it('keeps one item of a list', () => {
    const sandbox = guarded({ [A]: { rows: [{ x: 1 }, { x: 1 }] } }, { mask: ['x'] });
    run(sandbox, 0, 'keep', '$.rows[0].x');
    run(sandbox.write({ [A]: { rows: [{ x: 1 }, { x: 2 }] } }), 0, 'check');
    run(sandbox.write({ [A]: { rows: [{ x: 2 }, { x: 2 }] } }), 1, 'check');
  });

  it('leaves the rule to the other fixtures where it is for one', () => {
    const sandbox = guarded({ [A]: { x: 1 }, [B]: { x: 1 } }, { mask: ['x'] });
    run(sandbox, 0, 'keep', 'x', '--in', A);
    run(sandbox.write({ [B]: { x: 2 } }), 0, 'check');
    run(sandbox.write({ [A]: { x: 2 } }), 1, 'check');
  });

  it('shows a change that the rule hid, and says so beforehand', () => {
    const sandbox = guarded({ [A]: { x: 1 } }, { mask: ['x'] }).write({ [A]: { x: 2 } });
    assert.match(run(sandbox, 0, 'keep', 'x'), /Removes mask x\nShows 1 change.*\nMakes 1 passing fixture fail/);
    assert.deepEqual(listed(sandbox), ['x changed']);
  });

  it('says which rules for ids it switches off, and how many entries it rewrites', () => {
    const rules = { clock: ['now'], fresh: [{ at: 'created_at', within: '1h', ids: ['id'] }] };
    const sandbox = guarded({ [A]: { now: timeOf(1), created_at: timeOf(1), id: 'ord_4Kq81xPz77' } }, rules);
    const said = run(sandbox, 0, 'keep', 'id');
    assert.match(said, /Switches off fresh created_at within 1h with id in 1 of 2 places: \$\.id/);
    assert.match(said, /Rewrites the lock's entries for 1 fixture/);
    run(sandbox, 0, 'check');
  });
});
