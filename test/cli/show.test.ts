import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import YAML from 'yaml';
import { FILE_FORMATS } from '../../src/core/formats/file-format';
import { NO_RULES } from '../../src/core/rules/rule-set';
import { View } from '../../src/core/rules/view';
import { readableLines, sourcesOf } from '../../src/report/readable/readable';
import { call, PLAIN_WRITERS, WRITERS } from '../core/recorders/writers';
import { cassetteOf, inventor } from '../support/credentials';
import { runHere } from '../support/in-process';
import { DENY_LIST, Sandbox } from '../support/sandbox';

const shown = (name, content, more = {}) => {
  const { code, stdout, stderr } = runHere(new Sandbox({ [name]: content, ...more }), 'show', name).output;
  assert.equal(code, 0, stderr);
  return stdout;
};
const yaml = (value, lineWidth = 60) => YAML.stringify(value, { version: '1.1', lineWidth });

describe('show', () => {
  const key = inventor().github();
  const body = `{"total":12345678901234567890.10,"currency":"EUR","token":"${key}","lines":[{"qty":1e3}]}`;
  const url = 'https://shop.test/orders?page=2';
  const sent = '{"sku":"fern"}';
  const headers = { 'Content-Type': 'application/json', Age: '0' };
  const lists = Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, [value]]));
  const status = { code: 201, message: 'Created' };
  const files = {
    'a.har': {
      log: {
        entries: [
          {
            startedDateTime: '2030-01-01T10:00:00Z',
            request: {
              method: 'POST',
              url,
              httpVersion: 'HTTP/1.1',
              headers: [{ name: 'Authorization', value: `Bearer ${key}` }],
              queryString: [{ name: 'page', value: '2' }],
              postData: { mimeType: 'application/json', text: sent },
            },
            response: {
              status: 201,
              statusText: 'Created',
              headers: Object.entries(headers).map(([name, value]) => ({ name, value })),
              content: { size: 9, mimeType: 'application/json', text: body },
            },
          },
        ],
      },
    },
    'vcr.yml': yaml({
      http_interactions: [
        {
          request: {
            method: 'post',
            uri: url,
            body: { encoding: 'UTF-8', string: sent },
            headers: { Authorization: [`Bearer ${key}`] },
          },
          response: { status, headers: lists, body: { encoding: 'UTF-8', string: body }, http_version: null },
          recorded_at: 'Tue, 01 Jan 2030 10:00:00 GMT',
        },
      ],
      recorded_with: 'VCR 6',
    }),
    'nock.json': [
      {
        scope: 'https://shop.test:443',
        method: 'POST',
        path: '/orders?page=2',
        body: JSON.parse(sent),
        status: 201,
        response: [gzipSync(body).toString('hex')],
        rawHeaders: Object.entries(headers).flat(),
        reqheaders: { authorization: `Bearer ${key}` },
        responseIsBinary: false,
      },
    ],
    'vcrpy.yaml': yaml({
      interactions: [
        {
          request: { body: sent, headers: { Authorization: [`Bearer ${key}`] }, method: 'POST', uri: url },
          response: { body: { string: gzipSync(body) }, headers: lists, status },
        },
      ],
      version: 1,
    }),
  };
  const expected = `### 1. POST /orders → 201
POST https://shop.test/orders?page=2
authorization: Bearer ghp_…

{
  "sku": "fern"
}

HTTP 201
age: 0
content-type: application/json

{
  "total": 12345678901234567890.10,
  "currency": "EUR",
  "token": "ghp_…",
  "lines": [
    {
      "qty": 1e3
    }
  ]
}
`;
  for (const [name, content] of Object.entries(files))
    it(`prints the one text for ${name}, with numbers as they were spelt and no secret in full`, () => {
      assert.equal(shown(name, content), expected);
    });

  it('prints what was sent and what came back for every layout', () => {
    for (const [name, write] of Object.entries(WRITERS)) {
      const text = shown('a.json', write([call({ method: 'POST', sent: { sku: 'fern' } }), call({ path: '/till' })]));
      for (const piece of [
        /^### 1\. POST \/cart → 200$/m,
        /"sku": "fern"/,
        /^HTTP 200$/m,
        /"total": 5/,
        /^### 2\. GET \/till/m,
      ])
        assert.match(text, piece, name);
    }
  });

  it('hides nothing that a rule covers, and opens side files', () => {
    const stub = {
      uuid: 'a',
      request: { method: 'GET', url: '/a' },
      response: { status: 200, bodyFileName: 'a.json' },
    };
    const rules = { deny: ['id'], mask: ['name'], sideFiles: [{ at: 'bodyFileName', in: '../__files' }] };
    const text = shown('mappings/a.json', stub, { [DENY_LIST]: rules, '__files/a.json': { id: 7, name: 'Fern' } });
    assert.match(text, /\{\n {2}"id": 7,\n {2}"name": "Fern"\n\}/);
  });

  it('keeps the lines of a text, names binary content, and lets no text steer a terminal', () => {
    assert.match(
      shown('a.json', cassetteOf({ body: 'one\r\n::two\u001b[2J\n' })),
      /\n\none\n\\u003a:two\\u001b\[2J\n$/,
    );
    const png = Buffer.concat([Buffer.from('89504e470d0a1a0a00', 'hex'), Buffer.alloc(40, 200)]).toString('base64');
    assert.match(shown('a.json', cassetteOf({ body: png })), /\n<PNG image, 49 bytes, [\da-f]{8}>\n$/);
  });

  it('shortens a secret where it recurs with no name', () => {
    const secret = inventor(1).token();
    const text = shown('a.json', cassetteOf({ sentHeaders: { 'X-Api-Key': secret }, body: { echo: `got ${secret}` } }));
    assert.ok(!text.includes(secret.slice(4)), text);
  });

  it('shows the placeholder of a scrubbed secret whole, so that it is not taken for one', () => {
    assert.match(shown('a.json', { token: 'REDACTED_GITHUB_TOKEN_2' }), /"REDACTED_GITHUB_TOKEN_2"/);
  });

  it('prints a file of no recorder as JSON, and says where a bad one breaks', () => {
    assert.equal(
      shown('a.json', '{"b":[],"a":"{\\"c\\":1.50}"}'),
      '{\n  "b": [],\n  "a": {  // JSON in a string\n    "c": 1.50\n  }\n}\n',
    );
    assert.match(new Sandbox({ 'a.json': '{\n"a": }' }).expect(2, 'show', 'a.json').stderr, /^a\.json:2:6: /);
  });
});

describe('each line of the readable form', () => {
  const shape = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('word', 'number'),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom('a', 'b c', 'é', '😀', 'q"'), tie('value')),
    ),
  })).value;
  const spellings = [
    ['json', (value) => JSON.stringify(value)],
    ['json', (value) => `\ufeff${JSON.stringify(value, null, '\t').replaceAll('\n', '\r\n')}`],
    ['yaml', (value) => yaml(value, 30)],
    [
      'yaml',
      (value) => YAML.stringify(value, { defaultStringType: 'QUOTE_DOUBLE', defaultKeyType: 'PLAIN', lineWidth: 0 }),
    ],
  ] as const;

  it('leads back to the place in the file that spells its value, or to the string that packs it', () => {
    const holds = (shapes, write, [format, spell], isPacked) => {
      // Each value is unique, so its text in the file is the one right place.
      let count = 70_000;
      const filled = (each) =>
        typeof each === 'string'
          ? each === 'word'
            ? `w${count++}`
            : count++
          : Array.isArray(each)
            ? each.map(filled)
            : Object.fromEntries(Object.entries(each).map(([name, inner]) => [name, filled(inner)]));
      const calls = shapes.map((each) =>
        call({
          method: 'POST',
          path: `/w${count++}`,
          sent: { of: filled(each) },
          body: { of: filled(each) },
          headers: { 'X-Plan': `w${count++}` },
        }),
      );
      const data = JSON.parse(JSON.stringify((isPacked ? PLAIN_WRITERS['VCR in base64'] : write)(calls)));
      const file = spell(data);
      const view = new View(FILE_FORMATS[format].read(Buffer.from(file)), NO_RULES);
      const lines = readableLines(view);
      const sources = sourcesOf(lines, view);
      const fileLines = file.replace('\ufeff', '').split(/\r?\n/);
      const found = lines.flatMap(({ text, heading }, at) => {
        const mark = heading ? undefined : /w?7\d{4}/.exec(text)?.[0];
        const rest = fileLines[sources[2 * at] - 1]?.slice(sources[2 * at + 1] - 1);
        assert.ok(rest !== undefined, text);
        if (!mark) return [];
        const isSpelt = file.includes(mark);
        assert.match(
          rest,
          isSpelt ? new RegExp(`^[\\\\"']*(https://api.example.test)?/?${mark}`) : /^"?eyJvZiI6/,
          `${text} in\n${file}`,
        );
        return mark;
      });
      assert.equal(new Set(found).size, count - 70_000);
    };
    const writers = Object.entries(PLAIN_WRITERS).flatMap(([name, write]) => (name.includes('base64') ? [] : [write]));
    const inputs = [
      fc.array(shape, { minLength: 1, maxLength: 3 }),
      fc.constantFrom(...writers),
      fc.constantFrom(...spellings),
      fc.boolean(),
    ] as const;
    fc.assert(fc.property(...inputs, holds), { seed: 18, numRuns: 400 });
  });
});
