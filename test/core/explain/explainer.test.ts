import assert from 'node:assert/strict';
import { Explainer } from '../../../src/core/explain/explainer';
import { gatherRules } from '../../../src/core/rules/kinds';
import { rulesIn } from '../../support/planning';
import { explain, learn, sides } from '../diff/sides';

const range = (length: number) => Array.from({ length }, (_, index) => index);
const summary = ({ groups }: any) =>
  groups.map((group: any) => `${group.impact === 'noise' ? '~' : ''}${group.op} ${group.selector} ${group.count}`);
const [THEN, NOW] = ['2024-03-01T10:00:00Z', '2024-06-09T17:30:00Z'];
const [OLD_ID, NEW_ID] = ['3f2b8c1e-9a47-4d02-b6e1-5c7d90aa41f3', 'c81d4e2a-07bf-4a39-8e55-d2946b1f7c08'];

/** One field's change in a file that was recorded again. */
function rerecorded(name: string, before: any, after: any) {
  const { groups } = explain([
    [
      { fetchedAt: THEN, [name]: before },
      { fetchedAt: NOW, [name]: after },
    ],
  ]);
  return groups.filter(({ label }) => label !== 'fetchedAt');
}

describe('groups', () => {
  it('are one per kind of change and field, across files and depths, removals and type changes first', () => {
    const explanation = explain([
      [
        { orders: [{ total: 1 }, { total: 2 }], gone: 1, kind: 1 },
        { orders: [{ total: 3 }, { total: 4 }], kind: 'a', seen: true },
      ],
      [{ user: {} }, { user: { seen: true } }],
    ]);
    assert.deepEqual(summary(explanation), [
      'removed $.gone 1',
      'retyped $.kind 1',
      'added $..seen 2',
      'changed $.orders[*].total 2',
    ]);
    assert.equal(explanation.groups[2].files.length, 2);
  });

  it('are not split by keys that are ids', () => {
    assert.deepEqual(summary(explain([[{ users: { 10001: 1, 10002: 1 } }, { users: { 10001: 2, 10002: 2 } }]])), [
      'changed $..users.* 2',
    ]);
  });

  it('give exact values and the place in the new file', () => {
    const [change] = explain([['{"a":10.0}', '{\n  "a": 11.50}']]).groups[0].changes;
    assert.deepEqual(change, {
      file: '0.json',
      path: ['a'],
      old: '10',
      new: '11.5',
      span: { start: 9, end: 14 },
      line: 2,
      column: 8,
    });
  });

  it("never mix an envelope's field with a body's, and show distinct values first", () => {
    const call = (status, state) => [{ scope: 'https://a.test', path: '/a', status, response: { status: state } }];
    const files: any = [
      ...range(11).map(() => [call(200, 'open'), call(200, 'paid')]),
      [call(200, 'open'), call(200, 'void')],
      [call(200, 'open'), call(500, 'open')],
    ];
    const [status, body] = explain(files, {}, { examples: 3 }).groups;
    assert.deepEqual([status.title, status.count, body.count], ['status 200 → 500', 1, 12]);
    assert.deepEqual(
      body.changes.slice(0, 2).map((change) => change.new),
      ['"paid"', '"void"'],
    );
  });

  it('show the words that changed in a long text, and keep a cut value valid JSON', () => {
    const text = (word: string) => ({ text: `${'far away '.repeat(2000)}the ${word} fox${' runs on'.repeat(2000)}` });
    const [change] = explain([[text('brown'), text('grey')]]).groups[0].changes;
    assert.deepEqual(
      change.words?.filter(({ op }) => op !== 'same'),
      [
        { op: 'removed', text: 'brown' },
        { op: 'added', text: 'grey' },
      ],
    );
    assert.ok(JSON.stringify(change).length < 10_000 && JSON.parse(change.old ?? '').endsWith('…'));
  });

  it('include a file that is on one side only', () => {
    const explainer = new Explainer();
    const [view] = sides({ a: 1 }, 0);
    explainer.addLone('new.json', 'added', view);
    explainer.addLone('gone.json', 'removed', view);
    const changes = explainer.finish().groups.map(({ title, changes: [{ file, path }] }) => [title, file, path]);
    assert.deepEqual(changes, [
      ['fixture added', 'new.json', []],
      ['fixture removed', 'gone.json', []],
    ]);
  });

  it('say why a file whose bytes differ has no change', () => {
    const files: any = [
      ['[1]', '[1]'],
      ['[1]', '[ 1.0 ]'],
      [{ at: 1 }, { at: 2 }],
      [{ n: 100 }, { n: 101 }],
    ];
    const { equal, files: outcomes } = explain(files, { mask: ['at'], tolerance: { n: 0.1 } });
    assert.ok(equal);
    assert.deepEqual(
      outcomes.map(({ note }) => note?.match(/spelling|noise|tolerance/)?.[0]),
      [undefined, 'spelling', 'noise', 'tolerance'],
    );
  });
});

describe('the limit on listed changes', () => {
  const listed = ({ groups }: any) => groups.map(({ count, changes }: any) => [count, changes.length]);

  it('drops folded changes first, and keeps each count and an example', () => {
    const noisy = (time: string) => range(50).map((id) => ({ id, fetchedAt: time }));
    const explanation = explain(
      [
        [noisy(THEN), noisy(NOW)],
        [{ n: range(15) }, { n: range(15).map((n) => n + 0.5) }],
        [{}, { late: 1 }],
      ],
      {},
      { listed: 17 },
    );
    assert.deepEqual(listed(explanation), [
      [1, 1],
      [15, 15],
      [50, 1],
    ]);
    assert.ok(explanation.truncated);
  });

  it('holds when every change is to another field', () => {
    const fields = (value: number) => Object.fromEntries(range(300).map((at) => [`field${at}`, value]));
    const counts = listed(explain([[fields(1), fields(2)]], {}, { listed: 20 }));
    assert.deepEqual(
      [0, 1].map((column) => counts.reduce((sum: number, row: number[]) => sum + row[column], 0)),
      [300, 20],
    );
  });
});

describe('the fold', () => {
  const signed = (date: string, signature: string) =>
    `https://b.example/k?X-Amz-Algorithm=AWS4-HMAC-SHA256&X-Amz-Date=${date}&X-Amz-Signature=${signature}`;
  const noise: [string, any, any][] = [
    ['requestId', OLD_ID, NEW_ID],
    ['durationMs', 12, 480],
    ['id', OLD_ID, NEW_ID],
    ['expiresAt', '2024-03-01T11:00:00Z', '2024-06-09T18:30:01Z'],
    ['link', signed('20240301T100000Z', 'aa11'), signed('20240609T173000Z', 'bb22')],
    ['bucket', 'tmp-20240301100000123-ab3de', 'tmp-20240609173000456-zzk9q'],
    ['message', `queued at ${THEN}`, `queued at ${NOW}`],
    ['headers', { 'Set-Cookie': 'sid=a81Bc9; Path=/' }, { 'Set-Cookie': 'sid=Zk20dd; Path=/' }],
  ];
  for (const [name, before, after] of noise) {
    it(`takes a new ${name}, and offers rules that cover it`, () => {
      const [group] = rerecorded(name, before, after);
      const files: any = [
        [
          { fetchedAt: THEN, [name]: before },
          { fetchedAt: NOW, [name]: after },
        ],
      ];
      assert.equal(group.impact, 'noise');
      assert.ok(explain(files, rulesIn(learn(files).proposals)).equal);
    });
  }

  const real: [string, any, any][] = [
    ['amount', 1709280000, 1717950000],
    ['total', '1250000', '1250990'],
    ['age', 41, 42],
    ['title', 'Order 4411 shipped', 'Order 4412 shipped'],
    ['dueAt', '2025-01-01T09:00:00Z', '2025-01-02T09:00:00Z'],
    ['birthday', '2004-03-01', '2004-06-09'],
    ['plan_id', 'pro_2023', 'team_2024'],
    ['model', 'gpt-4o-2024-05-13', 'gpt-4o-2024-08-06'],
    ['iban', 'DE89370400440532013000', 'DE02120300000000202051'],
    ['handler', 'getUserByIdV2', 'getTeamByKeyV3'],
    ['content', 'VGVzdCBjb250ZW50IDEyMw==', 'QW5vdGhlciB0ZXh0IDQ1Ng=='],
    ['url', `/users/${OLD_ID}/posts`, `/users/${NEW_ID}/drafts`],
    ['id', OLD_ID, `${OLD_ID}x`],
    ['requestId', OLD_ID, null],
    ['updatedAt', THEN, 'never'],
    ['headers', { 'Set-Cookie': 'theme=dark' }, { 'Set-Cookie': 'theme=light' }],
  ];
  for (const [name, before, after] of real) {
    it(`leaves out ${name} going from ${JSON.stringify(before)} to ${JSON.stringify(after)}`, () => {
      assert.deepEqual(
        rerecorded(name, before, after).map(({ impact }) => impact === 'noise'),
        [false],
      );
    });
  }

  it('offers a pattern that works beside one that is already there', () => {
    const file = (fetchedAt: string, name: string) => ({ fetchedAt, name });
    const files: any = [
      [file(THEN, 'run-17-be544a1.tar'), file(NOW, 'run-18-7cb0a5c.tar')],
      [file(THEN, 'run-15-0d9e3f2.tar'), file(NOW, 'run-19-a41c8b6.tar')],
    ];
    const rules = [{ kind: 'patterns', selector: '$', regex: 'run-\\d+' } as const];
    const offered = learn(files, gatherRules(rules)).proposals.map(({ rule }) => rule);
    assert.ok(explain(files, gatherRules([...rules, ...offered])).equal);
  });

  it('follows a replaced id into other strings, but not past an edit beside it', () => {
    const file = (fetchedAt: string, id: number, note: string) => ({
      fetchedAt,
      id,
      url: `/things/${id}`,
      note: `${note} ${id}`,
    });
    assert.deepEqual(summary(explain([[file(THEN, 4001234, 'paid'), file(NOW, 4009876, 'void')]])), [
      'changed $.note 1',
      '~changed $.fetchedAt 1',
      '~changed $.id 1',
      '~changed $.url 1',
    ]);
  });

  it('leaves out an id that changed when nothing else did', () => {
    assert.deepEqual(summary(explain([[{ customer_id: OLD_ID }, { customer_id: NEW_ID }]])), [
      'changed $.customer_id 1',
    ]);
  });

  it('leaves out a reference that went from one known record to another', () => {
    const file = (fetchedAt: string, owner_id: string) => ({ fetchedAt, owner_id, users: [OLD_ID, NEW_ID] });
    assert.equal(summary(explain([[file(THEN, OLD_ID), file(NOW, NEW_ID)]]))[0], 'changed $.owner_id 1');
  });

  it('leaves out one constant that became another everywhere', () => {
    const files: any = range(3).map(() => [
      { fetchedAt: THEN, client_id: OLD_ID },
      { fetchedAt: NOW, client_id: NEW_ID },
    ]);
    assert.deepEqual(summary(explain(files)), ['changed $.client_id 3', '~changed $.fetchedAt 3']);
  });

  it('leaves out what a `keep` rule calls data', () => {
    assert.deepEqual(summary(explain([[{ fetchedAt: THEN }, { fetchedAt: NOW }]], { keep: ['fetchedAt'] })), [
      'changed $.fetchedAt 1',
    ]);
  });

  it('reads the time of the recording from a field that a rule masks', () => {
    const file = (time: string) => ({ fetchedAt: time, shippedAt: time });
    assert.deepEqual(summary(explain([[file(THEN), file(NOW)]], { mask: ['fetchedAt'] })), ['~changed $.shippedAt 1']);
  });

  it('lists a renamed value once, with the addresses that repeat it', () => {
    const user = (login: string) => ({
      login,
      a: `/users/${login}`,
      b: `/users/${login}/keys`,
      c: `/users/${login}/orgs`,
    });
    assert.deepEqual(
      summary(explain([[user('ann'), user('bea')]])).filter((line: string) => line[0] !== '~'),
      ['changed $.login 4'],
    );
  });
});
