import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import * as zlib from 'node:zlib';
import fc from 'fast-check';
import { decompress } from 'fzstd';
import YAML from 'yaml';
import { basic, cassetteOf, inventor } from '../../support/credentials';
import { runHere } from '../../support/in-process';
import { Sandbox } from '../../support/sandbox';
import { describeLimits } from '../signals/limits';

const run = (sandbox, ...words) => runHere(sandbox, ...words).output;
const repository = (files) => {
  const sandbox = new Sandbox(files);
  sandbox.git('init');
  return sandbox;
};
const scrubbed = (name, content) => {
  const sandbox = new Sandbox({ [name]: content });
  const { code, stderr } = run(sandbox, 'scrub', name);
  assert.equal(code, 0, stderr);
  return sandbox.read(name);
};

const COMPRESSIONS = [
  [(bytes) => bytes, (bytes) => bytes],
  [zlib.gzipSync, zlib.gunzipSync],
  [zlib.deflateSync, zlib.inflateSync],
  [zlib.brotliCompressSync, zlib.brotliDecompressSync],
] as ((bytes: Buffer) => Buffer)[][];
const halves = (bytes) => [bytes.subarray(0, bytes.length >> 1), bytes.subarray(bytes.length >> 1)];
const joined = (chunks, encoding) => Buffer.concat(chunks.map((chunk) => Buffer.from(chunk, encoding)));
/** Each puts bytes in a member, and takes them out again. */
const PACKINGS = {
  base64: [(bytes) => bytes.toString('base64'), (text) => Buffer.from(text, 'base64')],
  lines: [(bytes) => bytes.toString('base64').replace(/.{1,60}/g, '$&\n'), (text) => Buffer.from(text, 'base64')],
  hex: [(bytes) => halves(bytes).map((half) => half.toString('hex')), (list) => joined(list, 'hex')],
  chunks: [
    (bytes) => JSON.stringify(halves(bytes).map((half) => half.toString('base64'))),
    (text) => joined(JSON.parse(text), 'base64'),
  ],
  binary: [(bytes) => bytes, (bytes) => Buffer.from(bytes)],
};
const yamlOf = (defaultStringType, lineWidth) => (value) =>
  YAML.stringify(value, { version: '1.1', defaultStringType, defaultKeyType: 'PLAIN', lineWidth });
const WRITERS = [
  ['a.json', (value) => JSON.stringify(value, null, 2)],
  ['a.json', (value) => `\ufeff${JSON.stringify(value, null, '\t').replaceAll('\n', '\r\n').replaceAll('/', '\\/')}`],
  ['a.yaml', yamlOf('PLAIN', 80)],
  ['a.yaml', yamlOf('QUOTE_DOUBLE', 40)],
  ['a.yml', (value) => yamlOf('QUOTE_SINGLE', 60)(value).replaceAll('\n', '\r\n')],
] as const;

describe('scrub', function () {
  this.timeout(120_000);

  it('changes no other value, changes nothing a second time, and is undone to the byte', () => {
    const sandbox = repository({});
    const others = fc.dictionary(
      fc.constantFrom('a', 'b', 'é'),
      fc.oneof(fc.string({ unit: 'grapheme' }), fc.integer()),
    );
    const choices = [COMPRESSIONS, Object.keys(PACKINGS), WRITERS].map((all: readonly any[]) =>
      fc.constantFrom(...all),
    );
    const holds = (seed, kind, other, [compress, expand], packing, [name, write]) => {
      fc.pre(packing !== 'binary' || name !== 'a.json');
      const invent = inventor(seed);
      const secret = [invent.github(), invent.pem().trim(), `${invent.password()}"&é/x`, invent.jwt()][kind];
      const [pack, unpack] = PACKINGS[packing];
      const fileOf = (value, packed?: Buffer) => {
        const body = packed ?? compress(Buffer.from(JSON.stringify({ other, password: value, echo: `was ${value}.` })));
        const file: any = cassetteOf({
          sent: `said=${encodeURIComponent(value)}&n=1`,
          sentHeaders: { 'X-Note': [`it's ${value} again`] },
          headers: { 'Content-Length': [String(body.length)] },
        });
        file.interactions[0].response.body.string = pack(body);
        return file;
      };
      const path = `fixtures/${name}`;
      const written = write(fileOf(secret));
      sandbox.write({ [path]: written });

      const { code, stderr } = run(sandbox, 'scrub', path);
      assert.equal(code, 0, stderr);
      const once = sandbox.read(path);
      const read = name === 'a.json' ? JSON.parse(once.replace('\ufeff', '')) : YAML.parse(once, { version: '1.1' });
      const { request, response } = read.interactions[0];
      const packed = unpack(response.body.string);
      const placeholder = /REDACTED_\w+/.exec(request.body)![0];
      assert.deepEqual(JSON.parse(expand(packed).toString()), {
        other: { ...other },
        password: placeholder,
        echo: `was ${placeholder}.`,
      });
      const wanted = fileOf(placeholder, packed).interactions[0];
      assert.deepEqual(
        [request, response.headers, response.status],
        [wanted.request, wanted.response.headers, wanted.response.status],
      );
      if (packing === 'lines') assert.equal(response.body.string, wanted.response.body.string);

      assert.match(run(sandbox, 'scrub', path).stdout, /^0 secrets/);
      assert.equal(sandbox.read(path), once);
      assert.equal(run(sandbox, 'scrub', '--undo').code, 0);
      assert.equal(sandbox.read(path), written);
    };
    fc.assert((fc.property as any)(fc.nat(), fc.nat(3), others, ...choices, holds), { seed: 17, numRuns: 150 });
  });

  it('moves no other byte: comments, anchors, quotes and spellings stay', () => {
    const key = inventor().github();
    const text = (value) =>
      `# was ${value}\nbase: &b {note: '${value}', n: 1.50}\nsame: *b\nmore:\n  <<: *b\n  text: >-\n    use\n    ${value}\n`;
    assert.equal(scrubbed('a.yaml', text(key)), text('REDACTED_GITHUB_TOKEN'));
    const json = (value) => `{ /* ${value} */ "${value}": 12345678901234567890.0, "x": "\\u00e9 ${value}" }`;
    assert.equal(scrubbed('a.json', json(key)), json('REDACTED_GITHUB_TOKEN'));
  });

  it('gives one secret one placeholder in every file, and two in one file two', () => {
    const [one, two] = [1, 2].map((seed) => inventor(seed).token());
    const sandbox = new Sandbox({
      'fixtures/a.json': [{ access_token: one }, { access_token: two }],
      'fixtures/b.json': { path: `/sessions/${two}` },
      'fixtures/c.json': cassetteOf({ sentHeaders: { Authorization: basic(`${one}:`) } }),
    });
    assert.match(run(sandbox, 'scrub').stderr, /cannot be undone/);
    assert.deepEqual(sandbox.read('fixtures/a.json').match(/REDACTED\w+/g), [
      'REDACTED_ACCESS_TOKEN',
      'REDACTED_ACCESS_TOKEN_2',
    ]);
    assert.match(sandbox.read('fixtures/b.json'), /"\/sessions\/REDACTED_ACCESS_TOKEN_2"/);
    assert.match(sandbox.read('fixtures/c.json'), /"Basic REDACTED_AUTHORIZATION"/);
  });

  it("makes HAR's sizes and a checksum follow, and leaves a size that was wrong", () => {
    const har = (key) => {
      const text = JSON.stringify({ key });
      const headers = [
        { name: 'content-md5', value: createHash('md5').update(text).digest('base64') },
        { name: 'x-original-content-length', value: '7777' },
      ];
      const url = `https://shop.example/?api_key=${key}`;
      const request = {
        url,
        headers: [],
        queryString: [{ name: 'api_key', value: key }],
        headersSize: 50 + key.length,
      };
      const response = {
        status: 200,
        headers,
        headersSize: -1,
        bodySize: text.length,
        content: { size: text.length, text },
      };
      return JSON.stringify({ log: { entries: [{ request, response }] } }, null, 2);
    };
    assert.equal(scrubbed('a.har', har(inventor().github())), har('REDACTED_GITHUB_TOKEN'));
  });

  it('rewrites XML, events, a multipart body with a picture, and zstd', () => {
    const { password, bytes, github } = inventor();
    const secret = `${password()}&x`;
    const part = (name, content) => `--b\r\nContent-Disposition: form-data; name="${name}"\r\n\r\n${content}\r\n`;
    const picture = bytes(50).toString('latin1');
    const bodies = [
      (value) => `<?xml version="1.0"?><Login><Password>${value.replace('&', '&amp;')}</Password></Login>`,
      (value) => `event: done\ndata: ${JSON.stringify({ password: value })}\n\n`,
      (value) =>
        Buffer.from(`${part('file', picture)}${part('password', value)}--b--\r\n`, 'latin1').toString('base64'),
    ];
    for (const body of bodies)
      assert.deepEqual(
        JSON.parse(scrubbed('a.json', cassetteOf({ body: body(secret) }))),
        cassetteOf({ body: body('REDACTED_PASSWORD') }),
      );

    const content = Buffer.from(JSON.stringify({ note: github() }));
    const frame = Buffer.concat([
      Buffer.from([
        0x28,
        0xb5,
        0x2f,
        0xfd,
        0x20,
        content.length,
        ((content.length << 3) % 256) + 1,
        content.length >> 5,
        0,
      ]),
      content,
    ]);
    const { body } = JSON.parse(scrubbed('a.json', { body: frame.toString('base64') }));
    assert.equal(Buffer.from(decompress(Buffer.from(body, 'base64'))).toString(), '{"note":"REDACTED_GITHUB_TOKEN"}');
  });

  it('names a file whose packing it cannot write, leaves it whole, and scrubs the rest', () => {
    const key = inventor().github();
    const protobuf = Buffer.from(`\x0a\x28${key}\x10\x01`, 'latin1').toString('base64');
    const sandbox = repository({ 'fixtures/a.json': { note: key, body: protobuf }, 'fixtures/b.json': { note: key } });
    const before = readFileSync(sandbox.path('fixtures/a.json'));
    const { code, stderr } = run(sandbox, 'scrub');
    assert.equal(code, 2);
    assert.match(stderr, /fixtures\/a\.json:1:1: it was left as it is, since a secret is in binary content/);
    assert.deepEqual(readFileSync(sandbox.path('fixtures/a.json')), before);
    assert.match(sandbox.read('fixtures/b.json'), /REDACTED/);
  });

  it('says that replay may break for a secret in a URL or a request body, and not for one in an answer', () => {
    const api_key = inventor().hex(32);
    const sandbox = repository({
      'fixtures/url.json': cassetteOf({ path: `/me?api_key=${api_key}` }),
      'fixtures/sent.json': cassetteOf({ sent: JSON.stringify({ api_key }) }),
      'fixtures/answer.json': cassetteOf({ body: { api_key } }),
    });
    assert.deepEqual(run(sandbox, 'scrub').stderr.match(/\w+\.json: .*?;/g), [
      "sent.json: a secret was in a request's body;",
      "url.json: a secret was in a request's URL;",
    ]);
  });
});

const RANDOM = 'qZ7xK2vB9mW4nR8tJ3hL';

// prettier-ignore
describeLimits('scrubbing', [
  ['takes a secret of 16 characters out of a longer word', (n) => !scrubbed('a.json', { password: RANDOM.slice(0, n), id: `x${RANDOM}` }).includes('xqZ7'), 16, 15],
  ['names a placeholder by 30 characters', (n) => scrubbed('a.json', { [`${'q'.repeat(n - 7)}_secret`]: RANDOM }).includes('SECRET"'), 30, 31],
]);
