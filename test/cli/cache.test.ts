import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { DiskCache } from '../../src/node/cache';
import { runHere } from '../support/in-process';
import { CLI, DENY_LIST, Sandbox } from '../support/sandbox';
import { playwright, wiremock } from '../support/several-files';

const CACHE = '.git/fixture-guard';
const DATE = 'Wed, 01 May 2024 10:17:23 GMT';
const MIB = 1024 * 1024;

/** Each file has versions of one size. They differ in data, in noise, and in whether they can be read at all. */
const VERSIONS = {
  'fixtures/a.json': [
    '{"requestId":"req_8f3a2b1c","price":1}',
    '{"requestId":"req_77c1d0e2","price":1}',
    '{"requestId":"req_8f3a2b1c","price":2}',
    '{"requestId":"req_8f3a2b1c","price":,}',
  ],
  // As data, this name narrows the rule that is offered for the other files.
  'fixtures/b.json': ['{"in":{"something":"Request ID"}}', '{"in":{"requestId":"Request ID"}}'],
  'fixtures/c.json': [`{"headers":{"Date":"${DATE}"},"file":"c.txt"}`, `{"headers":{"Date":"${DATE}"},"file":"d.txt"}`],
  'bodies/c.txt': [
    '{"on":{"something":"req_5d1e9b7a"},"price":1}',
    '{"on":{"something":"req_5d1e9b7a"},"price":2}',
    '{"on":{"requestId":"req_5d1e9b7a"},"price":1}',
    '{"on":{"requestId":"Request name"},"price":1}',
  ],
  [DENY_LIST]: ['"mask":["other"]', '"mask":["price"]', '"mask":["requestId"]', '"keep":["requestId"]'].map((rule) =>
    `{"sideFiles":[{"at":"file","in":"../bodies"}],${rule}}`.padEnd(80),
  ),
};
const FIRST = Object.fromEntries(Object.entries(VERSIONS).map(([path, [first]]) => [path, first]));
const COMMANDS = ['check', 'check --strict', 'check --format json', 'check --staged', 'scan'].map((line) =>
  line.split(' '),
);

const filesIn = (sandbox: Sandbox, folder = CACHE) =>
  sandbox.has(folder) ? readdirSync(sandbox.path(folder)).map((name) => sandbox.path(join(folder, name))) : [];
const contentOf = (sandbox: Sandbox) => filesIn(sandbox).map((file) => readFileSync(file, 'utf8'));
const forget = (sandbox: Sandbox) => rmSync(sandbox.path(CACHE), { recursive: true, force: true });

function inGit(files) {
  const sandbox = new Sandbox(files);
  sandbox.git('init');
  return sandbox;
}

/** What may happen to one of the cache's files, given its text and that of another. */
const DAMAGE = {
  cut: (text: string) => text.slice(0, -9),
  'cut at a line': (text: string) => text.slice(0, text.lastIndexOf('\n')),
  emptied: () => '',
  foreign: () => '{"version":7,"entries":[]}\n',
  altered: (text: string) => text.replace(/"content":"./g, '"content":"x'),
  swapped: (_: string, other: string) => other,
};

function damage(sandbox: Sandbox, kind: string) {
  const texts = contentOf(sandbox);
  filesIn(sandbox).forEach((file, index) => writeFileSync(file, DAMAGE[kind](texts[index], texts.at(index - 1))));
}

/** Writes a version of a file, and leaves its size and time as they always are. */
function edit(sandbox: Sandbox, path: string, version: number) {
  const text = VERSIONS[path][version];
  assert.equal(text.length, FIRST[path].length);
  sandbox.write({ [path]: text });
  utimesSync(sandbox.path(path), 1e9, 1e9);
}

function assertAsWithout(sandbox: Sandbox, words: string[]) {
  assert.deepEqual(runHere(sandbox, ...words).output, runHere(sandbox, ...words, '--no-cache').output);
}

describe('the cache', () => {
  it('changes no output, whatever is edited and whatever happens to it', () => {
    const sandbox = Sandbox.guarded(FIRST);
    const step = fc.record({
      change: fc.constantFrom(
        ...Object.entries(VERSIONS).flatMap(([path, texts]) => texts.map((_, version) => ({ path, version }))),
      ),
      isStaged: fc.boolean(),
      harm: fc.option(fc.constantFrom(...Object.keys(DAMAGE)), { freq: 2 }),
      commands: fc.shuffledSubarray(COMMANDS, { minLength: 2, maxLength: 2 }),
    });
    const property = fc.property(fc.array(step, { minLength: 4, maxLength: 4 }), (steps) => {
      for (const path of Object.keys(VERSIONS)) edit(sandbox, path, 0);
      sandbox.git('read-tree', 'HEAD');
      forget(sandbox);
      runHere(sandbox, 'check', '--format', 'json');
      for (const { change, isStaged, harm, commands } of steps) {
        edit(sandbox, change.path, change.version);
        // Git itself goes by size and time, unless it is told to look again.
        if (isStaged) sandbox.git('add', '--renormalize', '.');
        for (const words of commands) assertAsWithout(sandbox, words);
        if (!harm) continue;
        damage(sandbox, harm);
        assertAsWithout(sandbox, commands[0]);
      }
    });
    fc.assert(property, { seed: 14, numRuns: 6, endOnFailure: true });
  });

  for (const [promise, path, version] of [
    ['another fixture comes to hold data under its name', 'fixtures/b.json', 1],
    ["another fixture's side file comes to", 'bodies/c.txt', 3],
  ] as const)
    it(`offers a narrower rule for a warning once ${promise}`, () => {
      const sandbox = inGit(FIRST);
      const scan = () => runHere(sandbox, 'scan', 'fixtures/a.json').output;
      const before = scan();
      edit(sandbox, path, version);
      assert.notDeepEqual(scan(), before);
      assertAsWithout(sandbox, ['scan', 'fixtures/a.json']);
    });

  it('offers no rule for one file once the deny-list names too many, though no fixture is under other rules', () => {
    const sandbox = inGit({
      [DENY_LIST]: {},
      'fixtures/a.json': { requestId: 'req_8f3a2b1c' },
      'fixtures/b.json': { requestId: 'Request ID' },
    });
    assert.doesNotMatch(runHere(sandbox, 'check', '--format', 'json').output.stdout, /too many files/);
    sandbox.write({ [DENY_LIST]: { overrides: [{ files: ['1', '2', '3', '4', '5'], mask: ['other'] }] } });
    assert.match(runHere(sandbox, 'check', '--format', 'json').output.stdout, /too many files/);
  });

  it('tells equal bytes apart by their format, their rules and their side files', () => {
    const text = '{"file":"body.txt","requestId":"req_8f3a2b1c"}';
    const sandbox = inGit({
      [DENY_LIST]: {
        fixtures: ['*/a.*'],
        sideFiles: [{ at: 'file', in: '.' }],
        overrides: [{ files: ['masked/*'], mask: ['requestId'] }],
      },
      ...Object.fromEntries(['one/a.json', 'one/a.jsonl', 'two/a.json', 'masked/a.json'].map((path) => [path, text])),
      'one/body.txt': '1',
      'masked/body.txt': '1',
      'two/body.txt': '2',
    });
    runHere(sandbox, 'accept');
    assert.equal(new Set(Object.values<any>(sandbox.entries()).map(({ content }) => content)).size, 4);
  });

  it('sees a side file come and go', () => {
    const sandbox = Sandbox.guarded(FIRST);
    const passes = () => runHere(sandbox, 'check').output.code === 0;
    assert.ok(passes());
    sandbox.remove('bodies/c.txt');
    assert.ok(!passes());
    edit(sandbox, 'bodies/c.txt', 0);
    assert.ok(passes());
  });

  for (const words of COMMANDS.filter(([name]) => name === 'check'))
    it(`spares a second "${words.join(' ')}" every parse`, () => {
      const sandbox = inGit({ 'fixtures/a.json': FIRST['fixtures/a.json'], 'fixtures/b.yaml': 'interactions: []\n' });
      runHere(sandbox, 'accept', '--no-cache');
      sandbox.commit();
      assert.equal(new Set(runHere(sandbox, ...words).parsed).size, 2);
      assert.deepEqual(runHere(sandbox, ...words).parsed, []);
    });

  it('is neither read nor written with --no-cache', () => {
    const sandbox = inGit({ 'fixtures/a.json': '[1]' });
    sandbox.expect(0, 'accept', '--no-cache');
    sandbox.expect(0, '--no-cache', 'check');
    assert.ok(!sandbox.has(CACHE));
    runHere(sandbox, 'check');
    assert.ok(sandbox.has(CACHE));
    assert.deepEqual(runHere(sandbox, 'check', '--no-cache').parsed, ['[1]']);
  });

  it('takes nothing from another build', () => {
    const sandbox = inGit({ 'fixtures/a.json': '[1]' });
    sandbox.expect(0, 'check');
    assert.ok(sandbox.has(CACHE));
    assert.deepEqual(runHere(sandbox, 'check').parsed, ['[1]']);
  });

  it('is shared by processes that run at once', async () => {
    const paths = Array.from({ length: 150 }, (_, index) => `fixtures/${index % 3}/${index}.json`);
    const sandbox = Sandbox.guarded(
      Object.fromEntries(paths.map((path) => [path, { path, requestId: 'req_8f3a2b1c' }])),
    );
    const runs = ['0', '1', '2', ''].map((folder) => ['check', '--format', 'json', `fixtures/${folder}`]);
    const expected = runs.map((words) => sandbox.expect(0, ...words, '--no-cache').stdout);
    const atOnce = () =>
      Promise.all(
        runs.map(async (words) => {
          const { stdout, stderr } = await promisify(execFile)(process.execPath, [CLI, ...words], {
            cwd: sandbox.folder,
          });
          return stdout + stderr;
        }),
      );
    forget(sandbox);
    assert.deepEqual(await atOnce(), expected);
    assert.ok(sandbox.has(CACHE));
    assert.deepEqual(await atOnce(), expected);
  });

  it('is passed over in silence where it cannot be written', () => {
    const sandbox = inGit(FIRST).write({ [CACHE]: 'in the way' });
    assert.deepEqual(sandbox.run(['check']), sandbox.run(['check', '--no-cache']));
    assert.equal(sandbox.read(CACHE), 'in the way');
    sandbox
      .remove(CACHE)
      .write(Object.fromEntries(Array.from({ length: 64 }, (_, name) => [`${CACHE}/${name}/a`, ''])));
    assert.deepEqual(sandbox.run(['check']), sandbox.run(['check', '--no-cache']));
  });

  it('holds no secret, id or random value of a fixture', () => {
    const [token, key, session, requestId, id, name] = [
      '9fK2xQ7m',
      'Tz7wBq03',
      'Lm5cV2nH',
      'p41LwR8d',
      'G6hJ3sYe',
      'Zq8',
    ].map((start) => `${start}Xb4N7kPw2Rt9Vc5M`);
    const exchange = {
      request: { method: 'POST', url: `https://a.test/v1/items?access_token=${token}&X-Amz-Signature=${key}` },
      response: {
        status: 200,
        headers: { Date: DATE, 'Set-Cookie': `sid=${session}; Path=/`, 'X-Request-Id': requestId },
        body: JSON.stringify({
          id: `it_${id}`,
          created_at: '2024-05-01T10:17:20Z',
          name,
          access_token: token,
          link: `https://a.test/items/it_${id}?sid=${session}`,
          sessions: { [key]: { created_at: '2024-05-01T10:17:20Z' } },
        }),
      },
    };
    const sandbox = inGit({ 'fixtures/a.json': [exchange] });
    runHere(sandbox, 'check', '--format', 'json');
    const stored = contentOf(sandbox).join();
    assert.match(stored, /access_token/);
    assert.match(stored, /"rule":/);
    for (const value of [token, key, session, requestId, id, name]) assert.ok(!stored.includes(value), value);
  });

  it("is not brought along by a committed folder that poses as git's own", () => {
    const sandbox = inGit({ 'inner/fixtures/a.json': '[1]', [`inner/${DENY_LIST}`]: {} });
    const inner = Object.create(sandbox, { folder: { value: sandbox.path('inner') } });
    runHere(inner, 'accept');
    runHere(inner, 'check');
    assert.deepEqual(runHere(inner, 'check').parsed, []);
    const brought = Object.fromEntries(
      readdirSync(sandbox.path(CACHE)).map((name) => [`fixture-guard/${name}`, sandbox.read(`${CACHE}/${name}`)]),
    );
    inner.write({
      HEAD: 'ref: refs/heads/main\n',
      config: '[core]\nrepositoryformatversion = 0\nbare = false\nworktree = .\n',
      'objects/keep': '',
      'refs/keep': '',
      ...brought,
    });
    sandbox.commit();
    forget(sandbox);
    assert.deepEqual(runHere(inner, 'check').parsed, ['[1]']);
    assert.equal(sandbox.git('status', '--porcelain'), '');
  });

  it('stays within 64 files of 1 MiB, and keeps the newest entries', () => {
    const sandbox = new Sandbox();
    const open = () => new DiskCache(() => sandbox.path('.git'));
    const store = (keys: string[], bytes: number) => {
      const cache = open();
      for (const key of keys) cache.set(key, 'é'.repeat(bytes / 2));
      cache.close();
    };
    store(
      Array.from({ length: 1000 }, (_, index) => `old ${index}`),
      80_000,
    );
    store(['new'], MIB - 130);
    store(['too large'], MIB - 128);
    assert.equal(filesIn(sandbox).length, 64);
    assert.ok(filesIn(sandbox).every((file) => statSync(file).size <= MIB));
    assert.ok(open().get('new'));
    assert.equal(open().get('too large'), undefined);
  });
});

describe('init', () => {
  it('parses each fixture once, though its rules take several rounds', () => {
    const cassette = `interactions:\n- request: {method: GET, uri: "https://a.test/"}\n  response:\n    headers: {Date: ["${DATE}"]}\n    body: {string: '{"requestId":"req_8f3a2b1c"}'}\n`;
    const sandbox = inGit({ ...wiremock(0), ...playwright(1), 'fixtures/a.yaml': cassette });
    const { output, parsed } = runHere(sandbox, 'init', '--yes');
    assert.match(output.stdout, /Accepted 3 fixtures/);
    assert.match(sandbox.read(DENY_LIST), /"decode"/);
    for (const path of Object.keys(sandbox.entries()))
      assert.equal(parsed.filter((text) => text === sandbox.read(path)).length, 1, path);
  });
});
