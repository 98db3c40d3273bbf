import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { assertFixture } from '../../src';
import { fileFormatOf, formatNamedBy } from '../../src/core/formats/file-format';
import { NO_RULES } from '../../src/core/rules/rule-set';
import { View } from '../../src/core/rules/view';
import { secretWarningsOf } from '../../src/core/scan/secret-warnings';
import { cassetteOf, inventor } from '../support/credentials';
import { runHere } from '../support/in-process';
import { CLI, DENY_LIST, LOCK, Sandbox } from '../support/sandbox';
import { describeWithShared, sharedPath } from '../support/shared-data';

const invent = inventor('gate');
const FILE = 'fixtures/me.json';
const run = (sandbox, ...words) => runHere(sandbox, ...words).output;
const codesOf = (sandbox, ...lines) => lines.map((line) => run(sandbox, ...line.split(' ')).code);
const sending = (token, body = { name: 'Ada' }) => ({
  [FILE]: cassetteOf({ sentHeaders: { Authorization: `Bearer ${token}` }, body }),
});
const HIDDEN = { [DENY_LIST]: { deny: ['Authorization'], failOn: [] } };
const GATES = ['check', 'check --staged', 'diff --against main', 'check --strict'];
function gatesOf(sandbox) {
  sandbox.git('add', '--all');
  return codesOf(sandbox, ...GATES);
}

describe('secrets at the gate', function () {
  this.timeout(120_000);

  it('fails on a new one whatever the rules, the lock and failOn say, and only warns of it once it is committed', () => {
    const sandbox = Sandbox.guarded({ ...sending('REDACTED'), ...HIDDEN }).write(sending(invent.token()));
    run(sandbox, 'accept');
    assert.deepEqual(gatesOf(sandbox), [1, 1, 1, 1]);
    assert.match(
      run(sandbox, 'check').stdout,
      /^Failed: 1 fixture, 0 changed, 1 new secret[^]*scrub[^]*revoke[^]*filter_headers/,
    );
    sandbox.git('switch', '--create', 'work');
    assert.deepEqual(gatesOf(sandbox.commit()), [0, 0, 1, 1]);
    assert.match(run(sandbox, 'check').stdout, /^Passed[^]*warning \(secret\)/);
    assert.deepEqual(codesOf(sandbox, 'diff --against main --fail-on none'), [1]);
    assert.deepEqual(
      codesOf(sandbox.write(sending('REDACTED', { name: 'Bo' })), 'diff --against main --fail-on none'),
      [0],
    );
  });

  it("passes a session's next token at the same place, and fails on another lasting key there", () => {
    const sandbox = Sandbox.guarded({ ...sending(invent.token()), ...HIDDEN });
    assert.deepEqual(gatesOf(sandbox.write(sending(invent.token()))), [0, 0, 0, 1]);
    sandbox.write(sending(invent.github())).commit();
    assert.deepEqual(gatesOf(sandbox.write(sending(invent.github()))), [1, 1, 1, 1]);
  });

  it('fails only what is staged where there is no commit', () => {
    const sandbox = new Sandbox({ ...sending(invent.github()), ...HIDDEN });
    run(sandbox, 'accept');
    assert.deepEqual(codesOf(sandbox, 'check'), [0]);
    sandbox.git('init');
    sandbox.git('add', '--all');
    assert.deepEqual(codesOf(sandbox, 'check', 'check --staged'), [0, 1]);
  });

  it('takes neither a rename nor an ignored fixture for a new secret, but does take a copy', () => {
    const files = sending(invent.github());
    const sandbox = Sandbox.guarded({ ...files, ...HIDDEN });
    sandbox.git('mv', FILE, 'fixtures/you.json');
    run(sandbox, 'accept');
    assert.deepEqual(gatesOf(sandbox), [0, 0, 0, 1]);
    run(sandbox.commit().write(files), 'accept');
    assert.deepEqual(codesOf(sandbox, 'check'), [1]);
    assert.deepEqual(codesOf(sandbox.write({ '.gitignore': 'me.json' }), 'check'), [0]);
  });

  it('lets allowSecrets end one, shows that in the review, and leaves it at scrub', () => {
    const sandbox = Sandbox.guarded({ ...sending('REDACTED'), ...HIDDEN });
    const files = sending(invent.github());
    sandbox.write({ ...files, [DENY_LIST]: { ...HIDDEN[DENY_LIST], allowSecrets: ['authorization'] } });
    assert.deepEqual(gatesOf(sandbox), [0, 0, 0, 0]);
    assert.match(run(sandbox, 'diff', '--against', 'main').stdout, /added allowSecrets authorization/);
    assert.match(run(sandbox, 'rules').stdout, /allowSecrets authorization.*1 place|1 place.*allowSecrets/s);
    run(sandbox, 'scrub');
    assert.deepEqual(JSON.parse(sandbox.read(FILE)), files[FILE]);
  });

  it('prints a secret in no format and keeps it in no cache, though it recurs under a harmless name', () => {
    const [old, fresh] = [invent.token(), invent.token()];
    const sandbox = Sandbox.guarded(sending(old, { name: `of ${old}` })).write(sending(fresh, { name: `of ${fresh}` }));
    const printed = ['check', 'scan', 'diff'].flatMap((command) =>
      ['text', 'json', 'markdown', 'github', 'sarif'].map((format) =>
        Object.values(run(sandbox, command, '--format', format)).join(),
      ),
    );
    const cache = sandbox.path('.git/fixture-guard');
    const kept = readdirSync(cache).map((name) => readFileSync(`${cache}/${name}`, 'utf8'));
    assert.match(kept.join(), /lastingKeys/);
    for (const secret of [old, fresh]) assert.ok(![...printed, ...kept].join().includes(secret.slice(14, 30)));
  });

  it('counts them at init, which proposes no rule for a lasting key', () => {
    const issued = () => ({ [FILE]: cassetteOf({ body: { access_token: invent.github(), expires_in: 3600 } }) });
    const sandbox = new Sandbox(issued());
    sandbox.git('init');
    sandbox.commit().write(issued()).commit().write(issued()).commit();
    assert.match(run(sandbox, 'init', '--yes').stdout, /Found 1 secret\./);
    assert.doesNotMatch(sandbox.read(DENY_LIST), /access_token/);
  });

  it('finds and scrubs one in a side file', () => {
    const stub = {
      uuid: invent.uuid(),
      request: { method: 'GET', url: '/me' },
      response: { status: 200, bodyFileName: 'me.txt' },
    };
    const sandbox = Sandbox.adopted({ 'mappings/me.json': stub, '__files/me.txt': 'hello\r\n' });
    run(sandbox.write({ '__files/me.txt': `hello ${invent.github()}\r\n` }), 'accept');
    assert.deepEqual(gatesOf(sandbox), [1, 1, 1, 1]);
    assert.match(run(sandbox, 'check').stdout, /a GitHub token in the response's body \(in __files\/me\.txt\)/);
    run(sandbox, 'scrub');
    assert.equal(sandbox.read('__files/me.txt'), 'hello REDACTED_GITHUB_TOKEN\r\n');
    assert.deepEqual(codesOf(sandbox, 'check'), [0]);
  });

  it('finds one at the end of a stream that is too long to hold', () => {
    const line = `${JSON.stringify({ text: 'to be '.repeat(170) })}\n`;
    const sandbox = new Sandbox({ 'fixtures/log.jsonl': `${line.repeat(66_000)}{"note":"${invent.github()}"}` });
    const [{ places }] = JSON.parse(run(sandbox, 'check', '--format', 'json').stdout).warnings;
    assert.deepEqual(places, [{ path: [66_000, 'note'], line: 66_001, column: 10 }]);
  });
});

describe('scrub in a guarded project', function () {
  this.timeout(120_000);

  it('keeps a passing fixture passing, accepts no change, and gives the lock back at undo', () => {
    const other = (price) => ({ 'fixtures/other.json': { price, api_key: inventor().hex(32) } });
    const sandbox = Sandbox.guarded({ ...sending(invent.github()), ...other(1) }).write(other(2));
    const lock = sandbox.read(LOCK);
    run(sandbox, 'scrub');
    assert.deepEqual(sandbox.statuses(1), { [FILE]: 'unchanged', 'fixtures/other.json': 'changed' });
    assert.deepEqual(codesOf(sandbox, 'diff --against main --fail-on breaking'), [0]);
    assert.match(sandbox.expect(2, 'restore', '--undo').stderr, /no restore to undo/);
    sandbox.expect(0, 'scrub', '--undo');
    assert.equal(sandbox.read(LOCK), lock);
  });

  it('makes a new recording with another key pass', () => {
    const sandbox = Sandbox.guarded(sending(invent.github()));
    run(sandbox, 'scrub');
    sandbox.commit().write(sending(invent.github()));
    assert.deepEqual(codesOf(sandbox, 'check', 'scrub', 'check --strict'), [1, 0, 0]);
  });

  it('is not taken back by restore', () => {
    const sandbox = Sandbox.guarded({ ...sending(invent.token()), ...HIDDEN }).write(sending('FILTERED'));
    assert.match(run(sandbox, 'restore').stderr, /git's version holds a secret/);
    assert.match(sandbox.read(FILE), /FILTERED/);
  });
});

describe('assertFixture', () => {
  it('refuses to write a new secret, and still passes a fixture that has one', () => {
    const [old, fresh] = [invent.github(), invent.github()];
    const sandbox = new Sandbox({ [DENY_LIST]: {}, [FILE]: { note: old } });
    const script = `require(${JSON.stringify(CLI.replace('cli.js', 'index.js'))}).assertFixture('${FILE}', { note: process.argv[1] }, { update: true })`;
    const { stderr } = spawnSync(process.execPath, ['-e', script, fresh], {
      cwd: sandbox.folder,
      env: {},
      encoding: 'utf8',
    });
    assert.match(stderr, /was not written, since the value holds a secret:\s+\$\.note: a GitHub token/);
    assert.ok(!stderr.includes(fresh.slice(8)));
    assertFixture(sandbox.path(FILE), { note: old });
  });
});

describeWithShared('secrets in outside data', 'stories/secrets.mjs', function () {
  this.timeout(600_000);

  it('finds and scrubs every planted credential, prints none, and is quiet on every look-alike', () => {
    const { status, stdout, stderr } = spawnSync(process.execPath, [sharedPath('stories/secrets.mjs'), CLI], {
      encoding: 'utf8',
    });
    assert.equal(status, 0, stdout + stderr);
  });

  it('gives at most one warning for the calm files and a scrubbed suite', () => {
    const files = ['corpus/calm', 'corpus/suites/crmne+ruby_llm'].flatMap((folder) =>
      readdirSync(sharedPath(folder), { recursive: true, encoding: 'utf8' })
        .filter((name) => formatNamedBy(name))
        .map((name) => sharedPath(folder, name)),
    );
    const found = files.flatMap((file) =>
      secretWarningsOf(new View(fileFormatOf(file).read(readFileSync(file)), NO_RULES)),
    );
    assert.ok(files.length > 100 && found.length <= 1, `${found.length} in ${files.length} files`);
  });
});
