import assert from 'node:assert/strict';
import { applyPatch } from 'fast-json-patch';
import { DENY_LIST, Sandbox } from '../support/sandbox';
import { inventor } from '../support/credentials';

const [A, B, C] = ['a', 'b', 'c'].map((name) => `fixtures/${name}.json`);
const changesOf = ({ groups }) =>
  groups.flatMap(({ op, changes }) => changes.map(({ file, path }) => `${op} ${file} ${path.join('.')}`.trim())).sort();

describe('diff', () => {
  it('compares two files with no set-up', () => {
    const sandbox = new Sandbox({
      'old.json': { orders: [{ total: 10 }] },
      'new.json': '{"orders":[{"total":11.50}]}',
    });
    const {
      equal,
      groups: [{ op, selector, likelyNoise, changes }],
    } = sandbox.json(1, 'diff', 'old.json', 'new.json');
    assert.deepEqual([equal, op, selector, likelyNoise], [false, 'changed', '$.orders[*].total', false]);
    assert.deepEqual(changes, [
      { file: 'new.json', path: ['orders', 0, 'total'], old: '10', new: '11.5', line: 1, column: 21 },
    ]);
  });

  it('takes either side from standard input', () => {
    const sandbox = new Sandbox({ 'a.jsonl': '1\n2\n' });
    assert.match(sandbox.run(['diff', 'a.jsonl', '-'], { input: '1\n3' }).stdout, /2 → 3/);
    assert.match(sandbox.run(['diff', '-', 'a.jsonl'], { input: '1\n3' }).stdout, /3 → 2/);
  });

  it('says so where only spelling differs', () =>
    assert.match(
      new Sandbox({ 'a.json': '[1.0]', 'b.json': '[1]' }).expect(0, 'diff', 'a.json', 'b.json').stdout,
      /spelling/,
    ));

  it("compares two folders under NEW's rules, and goes on past a broken file", () => {
    const sandbox = new Sandbox({
      'old/a.json': { at: 1, v: 1 },
      'old/b.json': '1',
      'new/a.json': { at: 2, v: 2 },
      'new/c.json': '2',
      [`new/${DENY_LIST}`]: { mask: ['at'] },
    });
    const expected = ['added new/c.json', 'changed new/a.json v', 'removed new/b.json'];
    assert.deepEqual(changesOf(sandbox.json(1, 'diff', 'old', 'new')), expected);
    assert.deepEqual(
      changesOf(sandbox.write({ 'old/d.json': '[', 'new/d.json': '1' }).json(2, 'diff', 'old', 'new')),
      expected,
    );
  });

  it('compares the fixtures with a ref, or with their accepted versions', () => {
    const sandbox = Sandbox.guarded({ [A]: { v: 1 }, [B]: '1' })
      .write({ [A]: { v: 2 }, [C]: '2' })
      .remove(B)
      .commit();
    const expected = [`added ${C}`, `changed ${A} v`, `removed ${B}`];
    assert.deepEqual(changesOf(sandbox.json(1, 'diff', '--against', 'HEAD~1')), expected);
    assert.deepEqual(changesOf(sandbox.json(1, 'diff')), expected);
    sandbox.expect(0, 'diff', '--against', 'HEAD');
  });

  it('explains a ref that does not exist, and a folder with no git', () => {
    const sandbox = Sandbox.guarded({ [A]: '1' });
    for (const ref of ['nope', '--output=x'])
      assert.match(sandbox.expect(2, 'diff', `--against=${ref}`).stderr, /no branch, tag or commit named/);
    assert.match(sandbox.remove('.git').expect(2, 'diff', '--against', 'HEAD').stderr, /not in a git repository/);
  });

  it('gives a patch that turns the old file into the new, rules aside', () => {
    const [old, fresh] = [
      { at: 1, list: [1, 2, 3], 'a/b': 1 },
      { at: 2, list: [0, 1, 3] },
    ];
    const sandbox = new Sandbox({ [DENY_LIST]: { deny: ['at'] }, 'old.json': old, 'new.json': fresh });
    assert.deepEqual(
      applyPatch(old, JSON.parse(sandbox.expect(1, 'diff', 'old.json', 'new.json', '--format', 'patch').stdout))
        .newDocument,
      fresh,
    );
  });
});

describe('reports', () => {
  const SECRET = inventor().token(32);
  const HOSTILE = '\x1b[2J\u009b\u202e`</details>[x](https://example.com) @team\n::error::%0A';
  const sandbox = () => {
    const fixture = (text, token) => ({
      [HOSTILE]: text,
      headers: { Authorization: `Bearer ${token}`, 'Set-Cookie': `sid=${token}; Secure` },
    });
    return Sandbox.guarded({ 'fixtures/a,b.json': fixture('a', 'x'.repeat(32)) }).write({
      'fixtures/a,b.json': fixture(HOSTILE, SECRET),
    });
  };

  it('shorten secrets and hold no control character, in every format and in the log', () => {
    const project = sandbox();
    const outputs = ['text', 'json', 'markdown', 'github', 'sarif'].map(
      (format) => project.expect(1, 'check', '--verbose', '--format', format, '--log', 'run.log').stdout,
    );
    for (const output of [...outputs, project.read('run.log'), project.expect(0, 'stats', 'run.log').stdout]) {
      assert.ok(!output.includes(SECRET), output);
      assert.doesNotMatch(output.replaceAll('\n', ''), /[\p{Cc}\u202e]/u);
    }
  });

  it('keep fixture text inside code spans in Markdown', () => {
    const outsideCode = sandbox()
      .expect(1, 'check', '--format', 'markdown')
      .stdout.replace(/(`+)(?!`).*?(?<!`)\1(?!`)/g, '');
    assert.match(outsideCode, /^## Fixture Guard: Failed: 1 fixture, 1 changed/);
    assert.doesNotMatch(outsideCode, /@team|example\.com/);
  });

  it('pin a change to its line for GitHub and SARIF', () => {
    const project = sandbox();
    const { stdout } = project.expect(1, 'check', '--format', 'github');
    assert.match(stdout, /^::error file=fixtures\/a%2Cb\.json,line=2,col=\d+,title=.*%250A/m);
    assert.doesNotMatch(stdout, /^::error::/m);
    const { results } = JSON.parse(project.expect(1, 'check', '--format', 'sarif').stdout).runs[0];
    assert.ok(
      results.some(
        ({ ruleId, locations }) => ruleId === 'change/changed' && locations[0].physicalLocation.region.startLine === 2,
      ),
    );
  });
});

describe('--log and stats', () => {
  it('record what decided each fixture, and add it up', () => {
    const sandbox = Sandbox.guarded({
      [DENY_LIST]: { mask: ['at'], tolerance: { score: 0.5 } },
      [A]: { at: 1 },
      [B]: { score: 1 },
      [C]: [{ name: 'before' }],
    });
    sandbox.write({ [A]: { at: 2 }, [B]: { score: 1.1 }, [C]: [{ name: 'afterwards' }] });
    for (let run = 0; run < 2; run++) sandbox.expect(1, 'check', '--log', 'run.log');
    const [a, b, c] = JSON.parse(sandbox.read('run.log').split('\n')[1]).fixtures;
    assert.deepEqual(
      [a.decidedBy, b.decidedBy, b.epsilon, c.decidedBy, c.changedPaths],
      ['hash', 'tolerance', [{ relative: 0.5 }], 'diff', ['$[*].name']],
    );
    assert.doesNotMatch(sandbox.read('run.log'), /afterwards/);
    assert.match(
      sandbox.expect(0, 'stats', 'run.log').stdout,
      /^2 runs, 6 fixture checks\nSuppressed as noise: 67% \(4 of 6\), 2 by tolerance[^]* 2 {2}\$\[\*\]\.name/,
    );

    const { stdout, stderr } = sandbox
      .write({ 'run.log': `\ufeff${sandbox.read('run.log')}{"version":1,"dur` })
      .expect(2, 'stats', 'run.log');
    assert.match(stdout + stderr, /^2 runs[^]*run\.log:3:1: /);
    assert.match(sandbox.expect(2, 'stats', 'absent.log').stderr, /^absent\.log:1:1: no such file/);
  });
});
