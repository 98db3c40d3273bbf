import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { guessOpening, mayOpen, namesBodyOrHeaders } from '../../../src/core/rules/opening';
import { viewOf } from '../../support/core';
import { describeLimits, NOW, response } from '../signals/limits';
import { scan } from '../scan/scanning';

const packed = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');
const JWT = `${packed({ alg: 'HS256' })}.${packed({ iat: NOW, exp: NOW + 3600 })}.${packed('no signature')}`;
const warnsInside = (text) => scan(response({ note: text })).some(({ selector }) => selector.endsWith('.iat'));

describe('a token under a plain name', () => {
  for (const scheme of ['', 'Bearer ', 'bearer ', 'Token '])
    it(`gets a warning as "${scheme}eyJ…"`, () => assert.ok(warnsInside(scheme + JWT)));
});

describeLimits('a token is opened after a word', [
  ['of two letters or more', (n) => warnsInside(`${'x'.repeat(n)} ${JWT}`), 2, 1],
  ['of up to twelve letters', (n) => warnsInside(`${'x'.repeat(n)} ${JWT}`), 12, 13],
]);

describe('the prefilter', () => {
  it('refuses no value that can be opened', () => {
    const gzip = gzipSync('{"a":1}');
    const content = fc.constantFrom(
      ...[JWT, '{"a":1}', '[{"a":1}]', '["a"]', '{"a":1}\n{"a":2}', 'call({"a":1})', 'a=1&b=2', 'plain words', ''],
      ...['data: {"a":1}\n\n', 'event: a\ndata: 1\n\n', '<?xml version="1.0"?><a>1</a>', '<a b="1"/>'],
      ...['https://a.test/b?c=1', '/b?c=1', '--b\r\nContent-Disposition: form-data; name="a"\r\n\r\n1\r\n--b--'],
      ...[gzip.toString('base64'), gzip.toString('hex'), packed({ a: 1 }), packed([{ a: 1 }])],
    );
    const lead = fc.oneof(fc.constantFrom('', '', ' ', '\n', '\t'), fc.stringMatching(/^[A-Za-z]{1,13} $/));
    const text = fc.tuple(lead, content, fc.constantFrom('', '', ' ', '\n')).map((parts) => parts.join(''));
    const spelling = fc.constantFrom(
      (json: string) => json,
      (json: string) => json.replaceAll('/', '\\/'),
      (json: string) => json.replace(/[=&<>]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`),
    );
    const value = fc.oneof(text, text, fc.array(text, { maxLength: 2 }), fc.constantFrom({ Host: 'a' }, ['Host', 'a']));
    const name = fc.constantFrom('note', 'body', 'data', 'headers');
    let opened = 0;
    const property = fc.property(name, value, spelling, (name, value, spell) => {
      const view = viewOf(spell(JSON.stringify([value])));
      const node = view.root.child(0);
      if (!guessOpening(name, node.value, node.nesting, view.rules)) return;
      opened++;
      assert.ok(mayOpen(node.value, namesBodyOrHeaders(name)));
    });
    fc.assert(property, { seed: 14, numRuns: 10_000 });
    assert.ok(opened > 1000);
  });
});
