import assert from 'node:assert/strict';
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { assertDifferent, assertRefused, assertSame, formOf } from '../../support/core';
import { differences, explain } from '../diff/sides';

const rules = { decode: ['body'] };
const JSON_BODY = '{"n":9007199254740993,"text":"caf\u00e9 au lait, twice over"}';
const base64 = (content) => Buffer.from(content).toString('base64');
const gzipped = gzipSync(JSON_BODY);
const chunks = [gzipped.subarray(0, 5), gzipped.subarray(5)].map((chunk) => chunk.toString('hex'));
const IN_A_STRING = '\x01string:1\x02';
const staysAsItIs = (body) => assert.equal(formOf({ body }, rules), JSON.stringify({ body }));

describe('decode', () => {
  const packings = {
    'JSON in a string': JSON_BODY,
    base64: base64(JSON_BODY),
    'wrapped base64': base64(JSON_BODY).replace(/.{20}/g, '$&\r\n'),
    'URL-safe base64': gzipped.toString('base64url'),
    hex: Buffer.from(JSON_BODY).toString('hex'),
    'a JSON list of base64 chunks': JSON.stringify([gzipped.subarray(0, 10), gzipped.subarray(10)].map(base64)),
    deflate: base64(deflateSync(JSON_BODY)),
    'bare deflate': base64(deflateRawSync(JSON_BODY)),
    brotli: base64(brotliCompressSync(JSON_BODY)),
    'gzip twice': base64(gzipSync(gzipped)),
  };
  for (const [packing, body] of Object.entries(packings))
    it(`reads ${packing}`, () => assert.equal(formOf({ body }, rules), `{"body":${IN_A_STRING}${JSON_BODY}}`));

  it('reads a list of chunks as the object that nock would have parsed', () =>
    assert.equal(formOf({ body: chunks }, rules), `{"body":${JSON_BODY}}`));

  it('sees no change in how a body is packed, even in place of a parsed object', () => {
    const parsed = `{"body":${JSON_BODY}}`;
    for (const body of Object.values(packings)) assert.deepEqual(differences({ body: chunks }, { body }, rules), []);
    assert.deepEqual(differences(parsed, { body: base64(gzipped) }, rules), []);
    assert.deepEqual(differences({ body: { a: 1 } }, { body: base64('{"a":2}') }, rules), ['changed $.body.a']);
  });

  for (const [when, given] of [
    ['under a rule', { decode: ['body', 'config'] }],
    ['with no rule', {}],
  ] as const) {
    it(`takes JSON in a string, and JSON encoded twice, for other types ${when}`, () => {
      const [text, twice] = ['{"a":1}', JSON.stringify('{"a":1}')];
      for (const [old, fresh] of [
        [{ a: 1 }, text],
        [text, twice],
        [base64(text), base64(twice)],
        [{ a: 1 }, base64(twice)],
      ]) {
        assertDifferent(given, { body: old }, { body: fresh });
        assert.deepEqual(differences({ body: old }, { body: fresh }, given), ['retyped $.body']);
      }
      assert.deepEqual(differences({ config: { a: 1 } }, { config: base64(text) }, given), ['retyped $.config']);
      assert.match(
        explain([[{ body: text }, { body: twice }]], given).groups[0].title,
        /JSON in a string → JSON encoded twice/,
      );
    });
  }

  it('tells JSON in a string from an object under shape, repeats and unordered', () => {
    const [object, text] = [{ body: { a: 1 } }, { body: '{"a":1}' }];
    assertDifferent({ ...rules, shape: ['$'] }, object, text);
    assertDifferent({ ...rules, repeats: ['$'] }, [object, object], [object, text]);
    assert.deepEqual(differences([object, text, 1], [text, object], { ...rules, unordered: ['$'] }), ['removed $[2]']);
  });

  it('reads packed text as that text', () => {
    assertSame(rules, { body: base64(gzipSync('<a>hi</a>')) }, { body: '<a>hi</a>' });
    assertSame(rules, { body: base64('hello') }, { body: 'hello' });
  });

  it('reads a form as an object, with repeated names in order', () => {
    assertSame(
      { ...rules, deny: ['$.body.nonce'] },
      { body: 'a=x+y&nonce=1&b=1&b=2' },
      { body: 'b=1&a=x%20y&b=2&nonce=2' },
    );
    assertDifferent(rules, { body: 'b=1&b=2' }, { body: 'b=2&b=1' });
    assertDifferent(rules, { body: 'a=1&b=2&a=3&b=4' }, { body: 'a=1&a=3&b=2&b=4' });
    assertSame(rules, { body: 'a[]=1&a[]=3&b[]=2&b[]=4' }, { body: 'b[]=2&b[]=4&a[]=1&a[]=3' });
  });

  it('reads events, with their data decoded in turn', () => {
    const masked = { ...rules, mask: ['$.body[*].data.id'] };
    assertSame(
      masked,
      { body: 'event: a\ndata: {"id":1,"t":"x"}\n\ndata: [DONE]\n\n' },
      { body: 'event:a\r\ndata: {"t":"x","id":2}\r\n\r\ndata: [DONE]\r\n\r\n' },
    );
    assertDifferent(masked, { body: 'data: {"t":"x"}\n\n' }, { body: '[{"data":{"t":"x"}}]' });
    assertDifferent(masked, { body: ': a\ndata: 1\n\n' }, { body: ': b\ndata: 1\n\n' });
    assertDifferent(masked, { body: 'data: 1\n\n' }, { body: 'data: 1\n' });
  });

  const left = {
    'binary content': base64(gzipSync(Buffer.from([0xff, 0, 1]))),
    'gzip with bytes after it': base64(Buffer.concat([gzipped, Buffer.from('more')])),
    'cut-off gzip': base64(gzipped.subarray(0, -3)),
    'base64 with stray bits': 'aGVsbG9=',
    'a short word that happens to be base64': 'MTIz',
    'digits that happen to be hex': '3132333435363738',
    'a list of strings that happen to be base64': ['aGVsbG8=', 'd29ybGQ='],
    'a number in a string': '1.0',
    'a quoted word': '"a"',
    'JSON with a duplicate key': '{"a":1,"a":2}',
    'JSON with a trailing comma': '[1,]',
    'a form with a bad escape': 'a=%FF&b=1',
    'a lone surrogate': '["\ud800"]',
  };
  for (const [what, body] of Object.entries(left)) it(`leaves ${what} as it is`, () => staysAsItIs(body));

  it('refuses content past 64 MiB, at its place', () =>
    assertRefused(
      () => formOf(`{\n"body":"${base64(gzipSync(Buffer.alloc(65 * 2 ** 20, 'a')))}"}`, rules),
      /^2:8: .*64 MiB/,
    ));

  it('refuses more than 8 layers', () => {
    const wrapped = (layers) => (layers === 1 ? '{"n":1}' : base64(wrapped(layers - 1)));
    assert.equal(formOf({ body: wrapped(8) }, rules), `{"body":${IN_A_STRING}{"n":1}}`);
    assertRefused(() => formOf({ body: wrapped(9) }, rules), /8 layers/);
  });

  it('counts nesting across the string that holds it', () =>
    assertRefused(() => formOf({ body: '['.repeat(1000) + ']'.repeat(1000) }, rules), /^1:9: nesting/));
});
