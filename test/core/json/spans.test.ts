import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import { spanOf } from '../../../src/core/json/spans';
import { viewOf } from '../../support/core';

function underlined(text: string, ...indices: number[]) {
  const view = viewOf(text, { decode: ['$..*'] });
  const { start, end } = spanOf(indices.reduce((node, index) => node.child(index), view.root));
  return view.document.bytes.toString('utf8', start, end);
}

describe('the span of a value', () => {
  it('is the value itself inside an escaped string', () =>
    assert.equal(underlined(String.raw`["{\"a\":\"\u00e9\ud83d\ude00é\",\n\"b\":\"x\"}"]`, 0, 1), String.raw`\"x\"`));

  it('is the value itself inside an event, and inside a string in a string', () => {
    assert.equal(underlined(JSON.stringify(['event: é\ndata: {"n":42}\n\n']), 0, 0, 0, 0), '42');
    assert.equal(underlined(JSON.stringify([JSON.stringify({ a: JSON.stringify({ n: 42 }) })]), 0, 0, 0), '42');
  });

  it('is the whole string for compressed content', () => {
    const packed = JSON.stringify(gzipSync('{"n":1}').toString('base64'));
    assert.equal(underlined(`[${packed}]`, 0, 0), packed);
  });
});
