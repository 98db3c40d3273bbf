import assert from 'node:assert/strict';
import fc from 'fast-check';
import { RESPELL } from '../../src/rows/spellings';

describe('spellings', () => {
  const options = { seed: 5, numRuns: 2000 };

  it('gives an instant the same spelling in every offset, and keeps every digit', () => {
    const seconds = fc.integer({ min: -60_000_000_000, max: 250_000_000_000 });
    const property = fc.property(seconds, fc.integer({ min: -1439, max: 1439 }), fc.nat(), (second, offset, digits) => {
      const clock = (shift) => new Date((second + 60 * shift) * 1000).toISOString().slice(0, 19);
      const zone = (offset < 0 ? '-' : '+') + new Date(Math.abs(offset) * 60_000).toISOString().slice(11, 16);
      assert.equal(RESPELL.timestamp(`${clock(offset)}.${digits}100${zone}`), `${clock(0)}.${digits}1Z`);
    });
    fc.assert(property, options);
  });

  it('reads the basic format and a decimal comma', () => {
    assert.equal(RESPELL.timestamp('20240101T013000,50+0130'), '2024-01-01T00:00:00.5Z');
  });

  it('leaves text alone that names no instant', () => {
    for (const text of [
      '2024-01-01',
      '2023-02-29T00:00:00+01:00',
      '2024-01-01T00:00:60+01:00',
      '2024-01-01T00:00:00+01:75',
    ]) {
      assert.equal(RESPELL.timestamp(text), text);
    }
  });

  it('spells a float so that it reads back as itself, in at most nine digits', () => {
    const property = fc.property(fc.float({ noNaN: true, noDefaultInfinity: true }), (value) => {
      const short = Number(RESPELL.float(String(value)));
      assert.ok(Math.fround(short) === value);
      assert.equal(Number(short.toPrecision(9)), short);
    });
    fc.assert(property, options);
  });

  it('spells a float as other writers do', () => {
    const cases = [
      [0.3, '0.3'],
      [1234567.25, '1234567.2'],
      [1234567.75, '1234567.8'],
      [1e-45, '1e-45'],
      [3.4028235e38, '3.4028235e+38'],
    ];
    for (const [value, spelling] of cases) assert.equal(RESPELL.float(String(Math.fround(Number(value)))), spelling);
  });
});
