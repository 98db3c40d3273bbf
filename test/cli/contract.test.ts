import assert from 'node:assert/strict';
import { contract, openApi } from '../../src';
import { harOf } from '../support/har';
import { runHere } from '../support/in-process';
import { Sandbox } from '../support/sandbox';

const run = (files, ...words) => runHere(new Sandbox(files), 'contract', ...words).output;
const textOf = (...bodies) =>
  run({ 'a.har': harOf(...bodies.map((body): any => ['GET /a', body])) }, 'a.har').stdout.replace(/\s+/g, ' ');

describe('contract', () => {
  const order = { created_at: '2026-03-01T10:00:00Z', lines: [{ sku: 'teapot' }] };
  const shop = {
    'loose/a.har': harOf(['GET /orders/1001', { ...order, coupon: null, note: 'fragile' }]),
    'loose/b.har': harOf(['GET /orders/1002', { ...order, coupon: 'spring' }], ['GET /orders/1', { error: 'x' }, 404]),
  };

  it('merges a loose folder by endpoint and class of status, with no set-up', () =>
    assert.deepEqual(run(shop, 'loose'), {
      code: 0,
      stderr: '',
      stdout: `GET /orders/{id} → 200  (2 samples, application/json)
  {
    coupon: string | null;  // null in 1 of 2
    created_at: string;  // time ISO
    lines: {
      sku: string;
    }[];
    note?: string;  // in 1 of 2
  }

GET /orders/{id} → 404  (1 sample, application/json)
  {
    error: string;
  }

1 endpoint
`,
    }));

  it('holds no value, no hash of one and no credential of a URL', () => {
    const files = { ...shop, 'loose/c.har': harOf(['GET https://ann:sesame@shop.example/me?key=hush', {}]) };
    for (const format of ['text', 'json', 'openapi'])
      assert.doesNotMatch(run(files, 'loose', '--format', format).stdout, /teapot|fragile|words|2026|sesame|hush/);
  });

  it('gives the library the same, whatever the order of the files, and counts each once', () => {
    const sandbox = new Sandbox(shop);
    const printed = (format) => JSON.parse(runHere(sandbox, 'contract', 'loose', '--format', format).output.stdout);
    const paths = ['loose/b.har', 'loose/a.har', 'loose'].map((path) => sandbox.path(path));
    assert.equal(JSON.stringify({ ...contract(paths), problems: [] }), JSON.stringify(printed('json')));
    assert.deepEqual(openApi(paths), printed('openapi'));
    assert.throws(() => contract(sandbox.path('none')), /no such file/);
  });

  it("follows WireMock's side files with no deny-list", () => {
    const files = {
      'stubs/mappings/a.json': {
        uuid: 'a',
        request: { method: 'GET', url: '/a' },
        response: { status: 200, bodyFileName: 'a.json' },
      },
      'stubs/__files/a.json': { total: 1 },
    };
    for (const paths of [[], ['stubs'], ['stubs/mappings/a.json']])
      assert.equal(
        run(files, ...paths).stdout,
        'GET /a → 200  (1 sample)\n  {\n    total: number;\n  }\n\n1 endpoint\n',
      );
  });

  it('names a file that it cannot read, and prints the rest', () => {
    const { code, stdout, stderr } = run({ ...shop, 'loose/bad.json': '{' }, 'loose');
    assert.equal(code, 2);
    assert.match(stderr, /^loose\/bad.json:1:/);
    assert.match(stdout, /GET \/orders/);
  });

  it('does not pass where it finds nothing', () => {
    for (const paths of [[], ['empty'], ['none']]) assert.equal(run({ 'empty/a.txt': '' }, ...paths).code, 2);
  });

  it('sets kinds of record apart, and joins those that are alike', () =>
    assert.match(
      textOf([{ type: 'card', last: 1 }, { type: 'cash' }, { type: 'gift' }]),
      /\(\{ last: number; type: "card"; \/\/ 1 sample \} \| \{ type: "cash" \| "gift"; \/\/ 2 samples \}\)\[\]/,
    ));

  it('shows JSON in a string as a string', () =>
    assert.match(textOf({ input: '{"city":"Oslo"}' }), /input: JsonString<\{ city: string; \}>;/));

  it("keeps users' keys from the terminal", () =>
    assert.match(textOf({ 'a\u001b[2J\u202e': 1 }), /"a\\u001b\[2J\\u202e": number/));

  for (const [promise, isMap, bodies] of [
    ['keys that are ids', true, [{ 1001: 1 }]],
    ['four keys over three samples', true, [{ a: 1, b: 1 }, { c: 1 }, { d: 1 }]],
    ['three keys', false, [{ a: 1 }, { c: 1 }, { d: 1 }]],
    ['two samples', false, [{ a: 1, b: 1, c: 1 }, { d: 1 }]],
    ['a key in half of the samples', true, [{ a: 1, b: 1 }, { a: 1 }, { c: 1 }, { d: 1 }]],
    ['a key in most samples', false, [{ a: 1, b: 1 }, { a: 1, c: 1 }, { d: 1 }]],
    ['keys of several types', false, [{ a: 1, b: 1 }, { c: 1 }, { d: true }]],
  ] as const)
    it(`takes ${promise} for ${isMap ? 'a map' : 'a record'}`, () =>
      assert.equal(textOf(...bodies).includes('{ [key: string]: number; }'), isMap));
});
