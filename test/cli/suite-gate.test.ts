import assert from 'node:assert/strict';
import { runHere } from '../support/in-process';
import { DENY_LIST, Sandbox } from '../support/sandbox';

const bed = (id: number, more: object = {}) => [
  {
    scope: 'https://a.test',
    method: 'GET',
    path: `/beds/${1000 + id}`,
    status: 200,
    response: { id, size: 2, ...more },
  },
];
const codeOf = (sandbox: Sandbox, line: string) => runHere(sandbox, ...line.split(' ')).output.code;

function garden() {
  const beds = [{ roof: 'glass' }, { roof: 'glass' }, {}].map((more, id) => [`fixtures/${id}.json`, bed(id, more)]);
  const sandbox = new Sandbox({ [DENY_LIST]: {}, ...Object.fromEntries(beds) });
  sandbox.git('init');
  runHere(sandbox, 'accept');
  return sandbox.commit();
}

describe('a narrowed gate', () => {
  it('gives one fixture the verdict that the suite would, by the accepted versions of the others', () => {
    const sandbox = garden().write({ 'fixtures/0.json': bed(0) });
    assert.equal(codeOf(sandbox, 'check fixtures/0.json --fail-on breaking'), 0);
    sandbox.write({ 'fixtures/0.json': bed(0, { size: undefined }), 'fixtures/1.json': bed(1, { size: undefined }) });
    assert.equal(codeOf(sandbox, 'check fixtures/0.json --fail-on breaking'), 1);
  });

  it('passes a new fixture that fits and a deleted one, which the default gate fails', () => {
    for (const sandbox of [
      garden().write({ 'fixtures/7.json': bed(7, { path: 'gravel' }) }),
      garden().remove('fixtures/0.json'),
    ])
      assert.deepEqual([codeOf(sandbox, 'check --fail-on breaking'), codeOf(sandbox, 'check')], [0, 1]);
  });

  it('stops a new fixture that contradicts the contract', () => {
    for (const more of [{ size: 'two' }, { size: undefined }])
      assert.equal(codeOf(garden().write({ 'fixtures/7.json': bed(7, more) }), 'check --fail-on breaking'), 1);
  });

  it('goes by the whole suite in a review too', () => {
    const sandbox = garden().write({ 'fixtures/0.json': bed(0), 'fixtures/7.json': bed(7) });
    assert.equal(sandbox.run(['diff', '--against', 'HEAD', '--fail-on', 'breaking']).code, 0);
    sandbox.write({ 'fixtures/7.json': bed(7, { size: 'two' }) });
    assert.equal(sandbox.run(['diff', '--against', 'HEAD', '--fail-on', 'breaking']).code, 1);
  });
});
