import assert from 'node:assert/strict';
import { Look, looksOf } from '../../../src/core/recording/looks';
import { timeInId } from '../../../src/core/text/id-forms';
import { readTime } from '../../../src/core/text/times';

const marks = (json: string) => looksOf(Buffer.from(json), 0, Buffer.byteLength(json));

describe('the quick look at a value', () => {
  it('lets through every spelling of a time, and every id that holds one', () => {
    const texts = [
      '2024-05-01',
      '2024.05.01',
      '2024-05-01T10:17:20Z',
      '20240501T101720Z',
      'Wed, 01 May 2024 10:17:23 GMT',
      'May 1, 2024 at 10:17 AM',
      '/Date(1714558640000)/',
      'AQAAAA7dxAmwAAAAAP//',
      '1714558640.000200',
      '663216b0f1a2b3c4d5e6f7a8',
      'evt_01HWSPJ1W0ABCDEFGHJKMNPQRS',
    ];
    for (const text of texts) {
      assert.notEqual(readTime(text) ?? timeInId(text), undefined, text);
      assert.ok(marks(JSON.stringify(text)) & Look.Time, text);
    }
    for (const number of ['1714558640', '1714558640123', '1714558640.5', '1.71455864E9', '1.7145586E9']) {
      assert.ok(marks(number) & Look.Time, number);
    }
  });

  it('lets through whatever an escape may hide', () => {
    assert.equal(marks(String.raw`"a\u003fb\u003dc"`), Look.Any);
  });

  it('passes over words and short numbers', () => {
    for (const json of ['"rye bread and coffee"', '12.5', 'false']) {
      assert.equal(marks(json), 0, json);
    }
  });
});
