import assert from 'node:assert/strict';
import { DENY_LIST, Sandbox } from '../support/sandbox';
import { inventor } from '../support/credentials';

const CASSETTE =
  'interactions:\n- request: {method: GET, uri: "https://a.test/"}\n  response:\n    status: {code: 200}\n    body: {string: \'{"price": 1}\'}\n';

describe('YAML fixtures', () => {
  const files = {
    'test/fixtures/a.yaml': CASSETTE,
    'test/fixtures/users.yml': 'sam:\n  name: <%= name %>\n',
    'test/fixtures/a.png': 'x',
  };

  it('are found unasked only where they are cassettes, and init says what it passed over', () => {
    const sandbox = new Sandbox(files);
    assert.match(sandbox.expect(0, 'init', '--yes').stderr, /Passed over 2 files/);
    assert.deepEqual(sandbox.statuses(0), { 'test/fixtures/a.yaml': 'unchanged' });
  });

  it('may be any YAML that a glob names', () =>
    assert.deepEqual(new Sandbox({ 'k8s/a.yml': 'kind: Pod', [DENY_LIST]: { fixtures: ['k8s/*'] } }).statuses(1), {
      'k8s/a.yml': 'new',
    }));

  it('show a change on its line, and stay fixtures when they break', () => {
    const sandbox = Sandbox.adopted(files);
    assert.match(
      sandbox.write({ 'test/fixtures/a.yaml': CASSETTE.replace('1}', '2}') }).expect(1, 'check').stdout,
      /a\.yaml:5:\d+ .*price {2}1 → 2/,
    );
    assert.match(sandbox.write({ 'test/fixtures/a.yaml': 'a: [\n' }).expect(2, 'check').stderr, /a\.yaml:\d+:\d+: /);
  });

  it('are never rewritten', () => {
    const sandbox = new Sandbox(files);
    assert.match(
      sandbox.expect(2, 'canonicalize', '--write', 'test/fixtures/a.yaml').stderr,
      /YAML is never rewritten/,
    );
    assert.equal(sandbox.read('test/fixtures/a.yaml'), CASSETTE);
  });
});

describe('init', () => {
  it('looks in __snapshots__ and pacts too', () => {
    const sandbox = Sandbox.adopted({ 'src/__snapshots__/a.json': '1', 'pacts/b.json': '2', 'src/c.json': '3' });
    assert.deepEqual(Object.keys(sandbox.statuses(0)), ['pacts/b.json', 'src/__snapshots__/a.json']);
  });

  it("looks in a folder named mappings only where it is WireMock's", () => {
    const stub = { uuid: 'a', request: { method: 'GET', url: '/a' }, response: { status: 200 } };
    const found = (mapping: object) =>
      Object.keys(Sandbox.adopted({ 'fixtures/a.json': '1', 'res/mappings/b.json': mapping }).statuses(0));
    assert.deepEqual([stub, { properties: {} }].map(found), [
      ['fixtures/a.json', 'res/mappings/b.json'],
      ['fixtures/a.json'],
    ]);
  });

  describe('beside a deny-list', () => {
    const stub = { uuid: 'a', request: { method: 'GET', url: '/a' }, response: { status: 200 } };
    const beside = (text: string) => {
      const sandbox = new Sandbox({ [DENY_LIST]: text, 'fixtures/a.json': '1', 'res/mappings/b.json': stub });
      const { stderr } = sandbox.expect(0, 'init', '--yes');
      return { stderr, text: sandbox.read(DENY_LIST), paths: Object.keys(sandbox.entries()) };
    };

    it('still looks for folders, and keeps what a person wrote', () => {
      const { stderr, text, paths } = beside('{\n  "mask": ["n"] // ours\n}');
      assert.match(stderr, /now also guards mappings\//);
      assert.match(text, /"mask": \["n"\], \/\/ ours/);
      assert.deepEqual(paths, ['fixtures/a.json', 'res/mappings/b.json']);
    });

    it('adds no folder that its globs rule out', () => {
      for (const given of ['{"fixtures": ["fixtures/*"]}', '{"fixtures": ["!res/"]}']) {
        const { text, paths } = beside(given);
        assert.deepEqual([text, paths], [given, ['fixtures/a.json']]);
      }
    });
  });

  it('takes a hand-written second that all fixtures share for a constant, unless its fractions differ', () => {
    const isFrozen = (fraction: (at: number) => number) => {
      const files = [1, 2, 3, 4, 5].map((at) => [
        `fixtures/${at}.json`,
        { fetchedAt: `2024-05-01T12:34:56.${fraction(at)}Z` },
      ]);
      return Sandbox.adopted(Object.fromEntries(files)).read('fixture-guard.jsonc').includes('"frozen"');
    };
    assert.deepEqual([() => 123, (at: number) => 100 + at].map(isFrozen), [true, false]);
  });

  it('leaves a doubtful rule under --yes, and says how to take it', () => {
    const stamped = (timestamp) => ({ 'fixtures/a.json': { name: 'Fern', reading: { timestamp } } });
    const sandbox = new Sandbox(stamped(1_657_271_411));
    assert.match(sandbox.expect(0, 'init', '--yes').stderr, /Left out 1 doubtful rule.*fixture-guard cover/);
    sandbox.write(stamped(1_657_299_999)).expect(1, 'check');
  });

  it('offers to exclude what it cannot read', () => {
    const sandbox = new Sandbox({ 'fixtures/a.json': '1', 'fixtures/template.json': '{"n": {{request.id}} }' });
    assert.match(sandbox.expect(2, 'init').stderr, /Nothing was written.*--yes/);
    assert.match(sandbox.expect(0, 'init', '--yes').stderr, /Excluded 1 file/);
    assert.deepEqual(sandbox.statuses(0), { 'fixtures/a.json': 'unchanged' });
  });

  it("takes a time that most fixtures share for a scrubber's constant, and guards the ids beside it", () => {
    const frozen = (id) => ({
      headers: { Date: 'Tue, 01 Jan 2030 12:34:56 GMT' },
      body: { id, created_at: '2030-01-01T12:34:56Z' },
    });
    const sandbox = Sandbox.adopted(
      Object.fromEntries([1, 2, 3, 4, 5].map((at) => [`fixtures/${at}.json`, frozen(48213970 + at)])),
    );
    sandbox.write({ 'fixtures/1.json': frozen(50917342) }).expect(1, 'check');
  });

  it('writes no token that is a key', () => {
    const token = inventor().token(24);
    const sandbox = Sandbox.adopted({
      'fixtures/a.json': { tokens: { [token]: { requestId: 'req_8f3a2b1c' } }, labels: { requestId: 'Request ID' } },
    });
    assert.match(sandbox.read(DENY_LIST), /tokens\.\*\.requestId/);
  });
});

describe('learn', () => {
  it('offers shape only as a choice', () => {
    const page = (first) => ({
      'fixtures/a.json': {
        body: JSON.stringify({
          list: [0, 1, 2].map((at) => ({ id: first + at, name: `n${first + at}`, size: first * at })),
        }),
      },
    });
    const sandbox = Sandbox.guarded(page(100)).write(page(200));
    assert.match(sandbox.expect(0, 'learn', '--apply').stdout, /Your choice[^]*shape \$\.body\.list/);
    sandbox.expect(1, 'check');
    sandbox.expect(0, 'learn', '--apply', '--shape');
    sandbox.write(page(300)).expect(0, 'check');
  });
});
