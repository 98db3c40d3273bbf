import assert from 'node:assert/strict';
import { harOf } from '../support/har';
import { runHere } from '../support/in-process';
import { Sandbox } from '../support/sandbox';

describe('accept --only with causes', () => {
  const file = (name, body) => ({ [`fixtures/${name}.har`]: harOf([`GET /${name}`, body]) });

  it('takes just the fixtures whose changes all have these causes or impacts', () => {
    const sandbox = Sandbox.guarded({
      ...file('grown', { a: 1 }),
      ...file('both', { b: 1 }),
      ...file('retyped', { c: 1 }),
      ...file('gone', { d: [true] }),
    });
    sandbox.remove('fixtures/gone.har').write({
      ...file('grown', { a: 1, more: 1 }),
      ...file('both', { b: 2, more: 1 }),
      ...file('retyped', { c: 'one' }),
    });
    const taken = (only) => runHere(sandbox, 'accept', '--only', only).output.stdout.match(/\w+(?=\.har)/g);
    assert.deepEqual(taken('field-added'), ['grown']);
    assert.deepEqual(taken('fixture-removed'), ['gone']);
    assert.deepEqual(taken('added,value-changed'), ['both']);
    sandbox.write(file('fresh', { e: null }));
    assert.deepEqual(taken('fixture-added'), ['fresh']);
    assert.deepEqual(taken('type-changed'), ['retyped']);
  });

  it('lists the choices for a word that is neither', () =>
    assert.match(new Sandbox().expect(2, 'accept', '--only', 'added,typo').stderr, /breaking, .*field-removed, /));
});
