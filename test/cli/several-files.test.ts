import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { DENY_LIST, Sandbox } from '../support/sandbox';
import { playwright, wiremock } from '../support/several-files';

const [A, B] = ['fixtures/a.json', 'fixtures/b.json'];

describe('side files', () => {
  for (const [recorder, record] of Object.entries({ playwright, wiremock })) {
    it(`of ${recorder} are a part of their fixture, in check, a review and the index`, () => {
      const sandbox = Sandbox.adopted(record(0));
      assert.deepEqual(Object.values(sandbox.remove('fixtures').write(record(1)).statuses(0)), ['noise']);
      sandbox.commit().remove('fixtures').write(record(2, 9));
      for (const words of [['check'], ['diff'], ['diff', '--against', 'HEAD~1']])
        assert.match(sandbox.expect(1, ...words).stdout, /price changed[^]*1 → 9/);
      sandbox.git('add', '--all');
      assert.match(sandbox.expect(1, 'check', '--staged').stdout, /1 → 9/);
      sandbox.expect(0, 'accept');
      assert.equal(Object.keys(sandbox.entries()).length, 1);
    });
  }

  it('are named in the report where only they changed, and can be named to check their fixture', () => {
    const [mapping, body] = Object.keys(wiremock(0));
    const sandbox = Sandbox.adopted(wiremock(0)).write(wiremock(0, 9)).commit();
    assert.deepEqual(
      sandbox.json(1, 'check', body).fixtures.map(({ path, status, partOf }) => [path, status, partOf]),
      [
        [mapping, 'changed', undefined],
        [body, 'changed', mapping],
      ],
    );
  });

  it('that an earlier recording left behind are no fixtures', () =>
    void Sandbox.adopted(playwright(0)).write(playwright(1)).expect(0, 'check'));

  it("are never read outside the project's folder", () => {
    const sandbox = new Sandbox({
      'outside.json': '"private"',
      [`pkg/${DENY_LIST}`]: { sideFiles: [{ at: 'file', in: '.' }] },
      [`pkg/${A}`]: { file: '../../outside.json' },
    });
    assert.match(
      sandbox.expect(2, 'canonicalize', '--content', `pkg/${A}`).stderr,
      /a\.json:2:11: .*outside the project/,
    );
    if (process.platform === 'win32') return;
    symlinkSync('../../outside.json', sandbox.path('pkg/fixtures/link'));
    assert.doesNotMatch(
      sandbox.write({ [`pkg/${A}`]: { file: 'link' } }).expect(2, 'canonicalize', '--content', `pkg/${A}`).stdout,
      /private/,
    );
  });
});

describe('a renamed fixture', () => {
  const order = (price, day) => ({
    sku: 'pen',
    shop: 'north',
    colour: 'red',
    price,
    fetchedAt: `2030-01-0${day}T10:11:12Z`,
  });
  const renamed = () =>
    Sandbox.guarded({ [A]: order(1, 1) })
      .remove(A)
      .write({ [B]: order(2, 2) });

  it('is compared with its old self in check, diff and learn', () => {
    const sandbox = renamed();
    assert.deepEqual(
      sandbox.json(1, 'check').fixtures.map(({ status, movedFrom }) => [status, movedFrom]),
      [
        ['new', A],
        ['missing', undefined],
      ],
    );
    for (const words of [['check'], ['diff'], ['diff', '--against', 'HEAD']])
      assert.match(sandbox.expect(1, ...words).stdout, /1 → 2/);
    assert.match(sandbox.expect(0, 'learn').stdout, /fetchedAt/);
  });

  it('takes its old entry away when it is accepted', () => {
    const sandbox = renamed();
    sandbox.expect(0, 'accept', B);
    assert.deepEqual(sandbox.statuses(0), { [B]: 'unchanged' });
  });
});

describe('learning twice', () => {
  it('still finds the accepted version after the first recording was discarded', () => {
    const take = (day, more = {}) => ({
      [A]: { fetchedAt: `2030-01-0${day}T10:11:12Z`, requestId: 'req_8f3a2b1c', v: 1, ...more },
    });
    const sandbox = Sandbox.guarded(take(1));
    sandbox.write(take(2)).expect(0, 'learn', '--apply');
    sandbox.git('restore', A);
    sandbox.write(take(3, { requestId: 'req_77c1d0e2' })).expect(0, 'learn', '--apply');
    sandbox.expect(0, 'check');
  });
});
