import assert from 'node:assert/strict';
import { sidesOf } from '../../src/service/sides';
import { DENY_LIST, Sandbox } from '../support/sandbox';
import { accepted, opened, REQUEST_ID, textAt } from './open';

const A = 'fixtures/a.json';
const sides = (sandbox, branch?, path = A) => sidesOf(opened(sandbox), { file: sandbox.path(path), branch });

describe('the sides of Explain', () => {
  it('are the accepted and the current content, with noise masked', () => {
    const sandbox = accepted({ [DENY_LIST]: { mask: ['t'] }, [A]: { t: 1, a: 1 } })
      .write({ [A]: { t: 2, a: 3 } })
      .commit();
    const { before, after } = sides(sandbox);
    assert.deepEqual(
      [before, after].map((text) => JSON.parse(text)),
      [1, 3].map((a) => ({ a, t: '<masked number>' })),
    );
  });

  it('are empty where a fixture is new or missing', () => {
    const sandbox = accepted({ [A]: 1 })
      .write({ 'fixtures/b.json': 2 })
      .remove(A);
    assert.deepEqual(sides(sandbox), { before: '1\n', after: '', marks: [], position: undefined });
    assert.deepEqual(sides(sandbox, undefined, 'fixtures/b.json'), {
      before: '',
      after: '2\n',
      marks: [],
      position: undefined,
    });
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

  it('number their ids alike, so that an inserted item is the only difference', () => {
    const items = (first, names) =>
      names.map((name, at) => ({ id: `itm_${first + at}Kq7`, name, url: `/items/itm_${first + at}Kq7` }));
    const sandbox = accepted({ [DENY_LIST]: { ids: ['id'] }, [A]: items(100, ['a', 'b', 'c']) }).write({
      [A]: items(500, ['new', 'a', 'b', 'c']),
    });
    const { before, after } = sides(sandbox);
    assert.deepEqual(JSON.parse(after).slice(1), JSON.parse(before));
  });

  it('open at the change that was asked about', () => {
    const sandbox = accepted({
      [A]: [
        { a: 1, z: 1 },
        { a: 1, z: 1 },
      ],
    }).write({
      [A]: [
        { a: 2, z: 1 },
        { a: 1, z: 7 },
      ],
    });
    const { after, position } = sidesOf(opened(sandbox), { file: sandbox.path(A) }, [1, 'z']);
    assert.equal(after.split('\n')[position.line - 1].trim(), '"z": 7');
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
