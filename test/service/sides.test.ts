import assert from 'node:assert/strict';
import { readDocument } from '../../src/core/json/read';
import { NO_RULES } from '../../src/core/rules/rule-set';
import { View } from '../../src/core/rules/view';
import { sideBySide } from '../../src/report/readable/readable';
import { changeRowsIn } from '../../src/service/review/rows';
import { call, PLAIN_WRITERS } from '../core/recorders/writers';
import { sidesOf } from '../../src/service/sides';
import { DENY_LIST, Sandbox } from '../support/sandbox';
import { accepted, opened, REQUEST_ID, textAt, rowsOfReview } from './open';

const A = 'fixtures/a.json';
const sides = (sandbox, branch?, path = A) => sidesOf(opened(sandbox), { file: sandbox.path(path), branch });

/** The line on each side at which a click on a group's first change opens Explain. */
function linesAt(sandbox, title: RegExp): string[] {
  const group = rowsOfReview(sandbox).find(({ isGroup, label }) => isGroup && title.test(label));
  const [{ file, change }] = changeRowsIn(group);
  const found = sidesOf(opened(sandbox), { file, under: change.under }, change.address);
  return ['before', 'after'].map((side) => found[side].split('\n')[found.positions[side]?.line - 1]?.trim());
}

describe('the sides of Explain', () => {
  it('are the accepted and the current content, with noise masked', () => {
    const sandbox = accepted({ [DENY_LIST]: { mask: ['t'] }, [A]: { t: 1, a: 1 } })
      .write({ [A]: { t: 2, a: 3 } })
      .commit();
    const { before, after } = sides(sandbox);
    assert.deepEqual(
      [before, after],
      [1, 3].map((a) => `{\n  "t": <masked number>,\n  "a": ${a}\n}\n`),
    );
  });

  it('are empty where a fixture is new or missing', () => {
    const sandbox = accepted({ [A]: 1 })
      .write({ 'fixtures/b.json': 2 })
      .remove(A);
    const texts = (path) => (({ before, after }) => [before, after])(sides(sandbox, undefined, path));
    assert.deepEqual([A, 'fixtures/b.json'].map(texts), [
      ['1\n', ''],
      ['', '2\n'],
    ]);
  });

  it('start a review where HEAD left the branch, whatever the branch did since', () => {
    const sandbox = accepted({ [A]: 1 });
    sandbox.git('branch', 'feature');
    sandbox
      .write({ [A]: 2 })
      .commit()
      .git('switch', 'feature');
    assert.equal(sides(sandbox.write({ [A]: 3 }), 'main').before, '1\n');
  });

  it('hide their ids alike, so that an inserted item is the only difference', () => {
    const items = (first, names) =>
      names.map((name, at) => ({ id: `itm_${first + at}Kq7`, name, url: `/items/itm_${first + at}Kq7` }));
    const sandbox = accepted({ [DENY_LIST]: { ids: ['id'] }, [A]: items(100, ['a', 'b', 'c']) }).write({
      [A]: items(500, ['new', 'a', 'b', 'c']),
    });
    const { before, after } = sides(sandbox);
    assert.deepEqual(JSON.parse(after.replace(/^ *\+/gm, '')).slice(1), JSON.parse(before));
  });

  it('show the values of an id that changed its type', () => {
    const sandbox = accepted({ [DENY_LIST]: { ids: ['id'] }, [A]: { id: 'itm_4Kq81xTz07' } }).write({
      [A]: { id: 48151623 },
    });
    assert.deepEqual(linesAt(sandbox, /^id: string → number/), ['"id": "itm_4Kq81xTz07"', '"id": 48151623']);
  });

  it('pair the records of an unordered list as the list of changes does', () => {
    const rates = (...all) => ({ rates: all.map(([service, rate]) => ({ rate, service })) });
    const sandbox = accepted({ [DENY_LIST]: { unordered: ['rates'] }, [A]: rates(['Ground', 5], ['Express', 9]) });
    const { before, after } = sides(sandbox.write({ [A]: rates(['Express', 1], ['Ground', 5]) }));
    assert.equal(before.replace('"rate": 9', '"rate": 1'), after);
    assert.deepEqual(linesAt(sandbox, /^rate changed/), ['"rate": 9,', '"rate": 1,']);
  });

  it('mark a removal where it was, and tell it from the item that took its index', () => {
    const sandbox = accepted({
      [A]: {
        a: 1,
        gone: true,
        list: [
          { name: 'first', n: 1 },
          { name: 'second', n: 2 },
        ],
      },
    });
    sandbox.write({ [A]: { a: 1, list: [{ name: 'second', n: 3 }] } });
    assert.deepEqual(linesAt(sandbox, /^gone removed/), ['- "gone": true,', '// gone removed']);
    assert.deepEqual(linesAt(sandbox, /^list: item removed/), ['- {', '// item removed']);
    assert.deepEqual(linesAt(sandbox, /^n changed/), ['"n": 2', '"n": 3']);
  });

  it('have no line in common but those of what stayed', () => {
    const item = (name) => ({ name, kind: 'bed', size: 2, tags: ['north', 'dry'] });
    const sandbox = accepted({ [A]: { gone: item('a'), kept: 1 } }).write({ [A]: { kept: 1, come: item('a') } });
    const [before, after] = (['before', 'after'] as const).map((side) => sides(sandbox)[side].split('\n'));
    assert.deepEqual(
      before.filter((line) => after.includes(line)),
      ['{', '  "kept": 1,', '}', ''],
    );
  });

  it('open a long text at the word that differs', () => {
    const text = (word) => ({ text: `${'The same words. '.repeat(50)}${word}.` });
    const sandbox = accepted({ [A]: text('Red') }).write({ [A]: text('Blue') });
    const { after, positions } = sides(sandbox);
    assert.equal(after.split('\n')[positions.after.line - 1].slice(positions.after.column - 1), 'Blue."');
  });

  it('open what only the contract shows at the record that it is about', () => {
    const answer = (...records) => [
      { scope: 'https://a.test', method: 'GET', path: '/beds', status: 200, response: records },
    ];
    const bed = (name, size) => ({ name, size });
    const sandbox = accepted({ [A]: answer(bed('a', 1), bed('b', 2), bed('c', 3)) });
    sandbox.write({ 'fixtures/b.json': answer(bed('north', 4), bed('south', 'two')) });
    assert.match(
      linesAt(sandbox, /^size: number → string/)[1],
      /^"size": "two" {2}\/\/ size: number → string, against/,
    );
  });

  it('show a change that a new rule hides', () => {
    const sandbox = accepted({ [A]: { price: 1 } }).write({ [A]: { price: 200 }, [DENY_LIST]: { mask: ['price'] } });
    assert.deepEqual(linesAt(sandbox, /^price changed/), ['"price": 1', '"price": 200']);
  });

  it('say so where two secrets are shortened alike', () => {
    const sandbox = accepted({ [A]: { password: 'first-one' } }).write({ [A]: { password: 'second-one' } });
    assert.match(linesAt(sandbox, /^password changed/)[1], /^"password": "…" {2}\/\/ the difference is in a part/);
  });

  it('show a change in any part of any recorder, and across two recorders', () => {
    const calls = (given) => [call({ method: 'POST', sent: { n: 1 }, headers: { 'X-Plan': 'free' }, ...given })];
    const edits = [
      { body: { total: 77 } },
      { sent: { n: 77 } },
      { headers: { 'X-Plan': '77' } },
      { path: '/cart?page=77' },
      { status: 477 },
    ];
    const viewOf = (value) => new View(readDocument(JSON.stringify(value)), NO_RULES);
    for (const [name, write] of Object.entries(PLAIN_WRITERS))
      for (const edit of edits)
        for (const earlier of [write, PLAIN_WRITERS.nock, PLAIN_WRITERS.HAR]) {
          const { lines } = sideBySide(viewOf(earlier(calls({}))), viewOf(write(calls(edit))));
          const has = (side) => lines[side].some(({ text }) => text.includes('77'));
          assert.deepEqual([has('before'), has('after')], [false, true], `${name} ${JSON.stringify(edit)}`);
        }
  });

  it('mask in a review only what both deny-lists hide', () => {
    const sandbox = accepted({ [A]: { price: 1 } }).write({ [A]: { price: 200 }, [DENY_LIST]: { mask: ['price'] } });
    assert.match(sides(sandbox, 'main').after, /"price": 200/);
  });

  it('say why an accepted version cannot be had', () => {
    assert.throws(
      () =>
        sides(
          accepted({ [A]: 1 })
            .remove('.git')
            .write({ [A]: 2 }),
        ),
      /cannot be shown: .*git/,
    );
  });

  it('carry the warnings over to the opened text, in JSON Lines too', () => {
    const record = { body: JSON.stringify({ requestId: REQUEST_ID, z: [] }), other: { requestId: null } };
    for (const path of [A, 'fixtures/a.jsonl']) {
      const { after, marks } = sides(new Sandbox({ [path]: JSON.stringify(record) }), undefined, path);
      assert.deepEqual(
        marks.map(({ range }) => textAt(after, range)),
        [`"${REQUEST_ID}"`],
      );
    }
  });
});
