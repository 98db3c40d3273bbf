import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { version } from '../../package.json';
import { DENY_LIST, Sandbox } from '../support/sandbox';

const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const start = () =>
  new Sandbox({ [DENY_LIST]: { mask: ['at'] }, 'a.json': '{"b":1.0, // note\n"at":9007199254740993}\n' });

describe('canonicalize and fingerprint', () => {
  it('print the hashed bytes, and their SHA-256 as sha256sum would', () => {
    const sandbox = start();
    const raw = sandbox.expect(0, 'canonicalize', 'a.json').stdout;
    assert.equal(raw, '{"at":9007199254740993,"b":1}');
    assert.equal(sandbox.expect(0, 'fingerprint', '--raw', 'a.json').stdout, `${sha256(raw)}  a.json\n`);
    assert.equal(
      sandbox.expect(0, 'fingerprint', 'a.json').stdout,
      `${sha256(sandbox.expect(0, 'canonicalize', '--content', 'a.json').stdout)}  a.json\n`,
    );
    assert.equal(sandbox.expect(0, 'canonicalize', '--rfc8785', 'a.json').stdout, '{"at":9007199254740992,"b":1}');
  });

  it('read standard input, as JSON or as lines', () => {
    assert.equal(start().run(['fingerprint', '-'], { input: '[ 1 ]' }).stdout, `${sha256('[1]')}  -\n`);
    assert.equal(start().run(['fingerprint', '--lines', '-'], { input: '1\n2' }).stdout, `${sha256('1\n2\n')}  -\n`);
    assert.match(start().run(['canonicalize', '-'], { input: '[' }).stderr, /^<stdin>:1:2: /);
  });

  it('go on past a bad file, and exit 2', () => {
    const { stdout, stderr } = start()
      .write({ 'bad.json': '{"a":1,\n"a":2}' })
      .expect(2, 'fingerprint', 'bad.json', 'absent.json', 'a.json');
    assert.equal(stderr, 'bad.json:2:1: duplicate key "a", first at 1:2\nabsent.json:1:1: no such file or folder\n');
    assert.match(stdout, /^\w{64} {2}a\.json\n$/);
  });

  it('rewrite a file only with --write, and never with rules or rounding', () => {
    const sandbox = start();
    for (const option of ['--content', '--rfc8785']) sandbox.expect(2, 'canonicalize', '--write', option, 'a.json');
    sandbox.expect(0, 'canonicalize', '--write', 'a.json');
    assert.equal(sandbox.read('a.json'), '{\n  "at": 9007199254740993,\n  "b": 1.0 // note\n}\n');
  });
});

describe('usage', () => {
  it('has --version and --help', () => {
    assert.equal(start().expect(0, '--version').stdout, `${version}\n`);
    assert.match(start().expect(0, 'check', '--help').stdout, /--strict[^]*--config/);
  });

  it('exits 2 when it is wrong', () => {
    for (const words of [[], ['chekc'], ['check', '--format', 'xml'], ['canonicalize'], ['diff', 'a', 'b', 'c']])
      assert.equal(start().expect(2, ...words).stdout, '');
  });
});
