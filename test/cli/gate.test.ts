import assert from 'node:assert/strict';
import fc from 'fast-check';
import { DENY_LIST, Sandbox } from '../support/sandbox';

const call = (response, rawHeaders = {}) => [
  {
    scope: 'https://a.test',
    method: 'GET',
    path: '/a',
    status: 200,
    rawHeaders: { 'Content-Type': 'application/json', ...rawHeaders },
    response,
  },
];
const ACCEPTED = call({ a: 1, b: 1 });
const EDITS = {
  breaking: call({ a: 1 }),
  added: call({ a: 1, b: 1, c: 1 }),
  value: call({ a: 2, b: 1 }),
  transport: call({ a: 1, b: 1 }, { Vary: 'Accept' }),
};
const each = (make) =>
  Object.fromEntries(Object.keys(EDITS).map((impact) => [`fixtures/${impact}.json`, make(impact)]));
const project = (denyList = {}) => Sandbox.guarded({ [DENY_LIST]: denyList, ...each(() => ACCEPTED) });

describe('--fail-on and failOn', () => {
  it('fail only on the impacts that they name', () => {
    const sandbox = project().write({ 'fixtures/value.json': EDITS.value });
    for (const command of ['check', 'diff']) {
      assert.match(sandbox.expect(0, command, '--fail-on', 'breaking,added').stdout, /^Passed: [^]*1 → 2/);
      sandbox.expect(1, command, '--fail-on', 'value');
    }
    sandbox.expect(2, 'check', '--fail-on', 'breakign');
  });

  it('go by the override, and the flag goes before both', () => {
    const sandbox = project({
      failOn: ['breaking'],
      overrides: [{ files: ['fixtures/added.json'], failOn: ['value'] }],
    });
    sandbox.write({ 'fixtures/value.json': EDITS.value }).expect(0, 'check');
    sandbox.expect(1, 'check', '--fail-on', 'value');
    sandbox.write({ 'fixtures/added.json': EDITS.value }).expect(1, 'check');
  });

  it('still fail on what cannot be explained, and on what cannot be read', () => {
    const sandbox = project({ failOn: ['breaking'] });
    sandbox.write({ 'fixtures/new.json': '{' }).expect(2, 'check');
    sandbox.remove('fixtures/new.json').remove('.git').write({ 'fixtures/value.json': EDITS.value }).expect(1, 'check');
  });

  it('equal the default with every impact', () => {
    const sandbox = project();
    const law = fc.property(fc.subarray(Object.keys(EDITS), { maxLength: 2 }), (edited) => {
      sandbox.write(each((impact) => (edited.includes(impact) ? EDITS[impact] : ACCEPTED)));
      assert.deepEqual(
        sandbox.run(['check', '--fail-on', 'breaking,added,value,transport,noise']),
        sandbox.run(['check']),
      );
    });
    fc.assert(law, { seed: 11, numRuns: 8 });
  });
});

describe('accept --only', () => {
  it('takes just the fixtures whose changes all have these impacts', () => {
    const sandbox = project().write({
      ...each((impact) => EDITS[impact]),
      'fixtures/added.json': call({ a: 2, b: 1, c: 1 }),
      'fixtures/new.json': '1',
    });
    sandbox.expect(0, 'accept', '--only', 'value,transport');
    assert.deepEqual(Object.values(sandbox.statuses(1)), ['changed', 'changed', 'new', 'unchanged', 'unchanged']);
  });
});

describe('the page', () => {
  const fields = (prefix: string, count: number, value) =>
    Object.fromEntries(Array.from({ length: count }, (_, at) => [`${prefix}${at}`, value]));
  const files = (response) =>
    Object.fromEntries(Array.from({ length: 30 }, (_, at) => [`fixtures/${at}.json`, call(response)]));
  const reviewed = (gone: number) =>
    Sandbox.guarded(files({ ...fields('gone', gone, 1), ...fields('v', 400, 'a'.repeat(50)) })).write(
      files({ ...fields('came', 90, 1), ...fields('v', 400, 'b'.repeat(50)) }),
    );

  it('opens with the verdict and the impacts, fits 70 lines and a comment, and ends with the next command', () => {
    const sandbox = reviewed(12);
    const lines = sandbox.expect(1, 'check').stdout.trimEnd().split('\n');
    assert.deepEqual(lines.slice(0, 2), [
      'Failed: 30 fixtures, 30 changed',
      'Groups of changes: 12 breaking, 90 added, 400 value, 0 transport, 0 noise',
    ]);
    assert.ok(lines.length < 70 && lines.at(-1).endsWith('fixture-guard accept'));
    assert.ok(Buffer.byteLength(sandbox.expect(1, 'check', '--format', 'markdown').stdout) < 60_000);
  });

  it('never drops a breaking group', () =>
    assert.equal(
      reviewed(100)
        .expect(1, 'check')
        .stdout.match(/^ {2}gone\d+ removed/gm).length,
      100,
    ));
});

describe('reports in CI', () => {
  it("start no workflow command with a user's text", () => {
    const name = process.platform === 'win32' ? 'a ##[error]' : '::error::a ##[error]';
    const fixture = (v) => ({ '::set-output name=a::': v, 'b ##[group]': `##vso[task.complete]${v}` });
    const sandbox = Sandbox.guarded({ [DENY_LIST]: { fixtures: ['*.json'] }, [`${name}.json`]: fixture(1) }).write({
      [`${name}.json`]: fixture(2),
    });
    for (const words of [
      ...['text', 'json', 'markdown', 'sarif', 'patch'].map((format) => ['diff', '--format', format]),
      ['check'],
      ['accept'],
    ]) {
      const { stdout, stderr } = sandbox.run(words);
      assert.doesNotMatch(stdout + stderr, /^\s*::|##(?:vso)?\[/m, words.join(' '));
    }
  });

  it("name files from the repository's top, with all that code scanning requires", () => {
    const sandbox = Sandbox.guarded({ [`pkg/${DENY_LIST}`]: {}, 'pkg/fixtures/a.json': '1' }).write({
      'pkg/fixtures/a.json': '2',
    });
    const report = (format) => sandbox.run(['check', '--format', format], { cwd: 'pkg' }).stdout;
    assert.match(report('github'), /^::error file=pkg\/fixtures\/a\.json,/);
    const [{ tool, results }] = JSON.parse(report('sarif')).runs;
    const { artifactLocation, region } = results[0].locations[0].physicalLocation;
    assert.deepEqual([artifactLocation.uri, Object.keys(region).length], ['pkg/fixtures/a.json', 4]);
    assert.ok(
      tool.driver.rules[0].fullDescription.text && tool.driver.rules[0].help.text && results[0].partialFingerprints,
    );
  });

  it('hold no more results than code scanning takes', () => {
    const body = Object.fromEntries(
      Array.from({ length: 900 }, (_, at) => [`part${at}`, { requestId: 'req_8f3a2b1c' }]),
    );
    const sandbox = new Sandbox(
      Object.fromEntries(Array.from({ length: 28 }, (_, at) => [`fixtures/${at}.json`, body])),
    );
    const [{ results, invocations }] = JSON.parse(sandbox.expect(0, 'check', '--format', 'sarif').stdout).runs;
    assert.equal(results.length, 25_000);
    assert.match(invocations[0].toolExecutionNotifications[0].message.text, /of 25200/);
  });
});
