import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { fingerprintLineStream, relatesLines } from '../../../src/core/fingerprint/fingerprint';
import { prettyContentForm, rfc8785Text } from '../../../src/core/fingerprint/other-forms';
import { readDocument } from '../../../src/core/json/read';
import { childrenOf } from '../../../src/core/json/value';
import { compileRules } from '../../../src/core/rules/rule-set';
import { assertRefused, formOf, hashOf, viewOf } from '../../support/core';
import { jsonValue, picker, referenceForm, respell, SEEDED } from '../../support/spelling';

const sha256 = (text) => createHash('sha256').update(text).digest('hex');

function edited(value, pick) {
  if (typeof value === 'string') return pick(2) ? `${value} ` : [value];
  if (typeof value === 'number') return pick(2) ? String(value) : value === 0 ? 5e-324 : -value;
  if (typeof value !== 'object' || value === null) return value === null ? false : !value;
  const entries = Object.entries(value);
  const index = pick(entries.length + 1);
  if (index === entries.length) entries.push(['a key of its own', null]);
  else if (pick(4) === 0) entries.splice(index, 1);
  else entries[index][1] = edited(entries[index][1], pick);
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

function piecesOf(text: string, size: number) {
  const bytes = Buffer.from(text);
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
    bytes.subarray(index * size, (index + 1) * size),
  );
}

describe('a fingerprint', () => {
  it('never moves for shuffled keys or another spelling', () => {
    fc.assert(
      fc.property(
        jsonValue,
        picker,
        (value, pick) => hashOf(respell(value, pick, [])) === sha256(referenceForm(value)),
      ),
      SEEDED,
    );
  });

  it('moves for any edit to a value', () => {
    fc.assert(
      fc.property(jsonValue, picker, (value, pick) => hashOf([value]) !== hashOf([edited(value, pick)])),
      SEEDED,
    );
  });

  it('has a form that canonicalizing again leaves alone', () => {
    fc.assert(
      fc.property(jsonValue, picker, (value, pick) => {
        const once = formOf(respell(value, pick));
        return formOf(once) === once;
      }),
      SEEDED,
    );
  });

  it('lays out numbers at each edge as ECMAScript does, with every digit', () => {
    assert.equal(
      formOf(
        '[-0.0,0e9,0.000001,0.0000001,0.00001234,100000000000000000000,1000000000000000000000,123456789012345678901.5,-1.50,1e-99999999999999999999]',
      ),
      '[0,0,0.000001,1e-7,0.00001234,100000000000000000000,1e+21,123456789012345678901.5,-1.5,1e-99999999999999999999]',
    );
  });

  it('drops the zeros that pad a decimal, and no others', () => {
    const digits = fc.stringMatching(/^[0012]{1,7}$/);
    fc.assert(
      fc.property(fc.constantFrom('', '-'), digits, digits, (sign, whole, fraction) => {
        const spelling = `${sign}${Number(whole) % 200}.${fraction}`;
        assert.equal(formOf(spelling), JSON.stringify(Number(spelling)));
      }),
      { ...SEEDED, numRuns: 3000 },
    );
  });

  it("covers a document larger than the writer's buffer", () => {
    const value = Array.from({ length: 3000 }, (_, n) => ({
      z: 'é'.repeat(n % 400),
      n,
      run: [n, 'x', null],
      long: n === 7 ? 'y/'.repeat(100_000) : '',
    }));
    assert.equal(hashOf(JSON.stringify(value).replaceAll('/', '\\/')), sha256(referenceForm(value)));
    assert.equal(hashOf(value), sha256(referenceForm(value)));
    assert.equal(hashOf(value, { unordered: ['$'] }), sha256(`[${value.map(referenceForm).sort().join(',')}]`));
  });

  it('denies on the tape just what the view denies', () => {
    const selectors = fc.subarray([
      'a',
      'ab',
      '\uffff',
      '"\\/\n',
      '$[0]',
      '$..[-1]',
      '$.*.b',
      '$..b[1]',
      '$[*][*][*]',
      '$[:][:]',
      '$..[1::2]',
    ]);
    const plain = (node) => {
      if (node.type === 'array') return childrenOf(node).map(plain);
      if (node.type === 'object')
        return Object.fromEntries(childrenOf(node).map((child, index) => [node.key(index), plain(child)]));
      return node.type === 'string' ? node.text() : JSON.parse(node.text());
    };
    fc.assert(
      fc.property(jsonValue, picker, selectors, fc.constantFrom(0, 40), (value, pick, deny, foldBelow) => {
        const text = pick(2) ? respell(value, pick) : JSON.stringify(value);
        assert.equal(formOf(text, { deny }, { foldBelow }), referenceForm(plain(viewOf(text, { deny }).root)));
      }),
      SEEDED,
    );
  });
});

describe('JSON Lines as a stream', () => {
  it('has the fingerprint of the whole file, however it is cut', () => {
    const rules = fc.constantFrom({}, { deny: ['a', '$[1]', '$[2::2]'] }, { mask: ['$[2]', 'b'], unordered: ['$[*]'] });
    fc.assert(
      fc.property(
        fc.array(jsonValue, { minLength: 1, maxLength: 6 }),
        rules,
        fc.constantFrom('\n', '\r\n', '\r', '\n\n'),
        fc.integer({ min: 1, max: 90 }),
        (values, given, end, size) => {
          const text = `\ufeff${values.map((value) => JSON.stringify(value)).join(end)}`;
          assert.equal(
            fingerprintLineStream(piecesOf(text, size), compileRules(given)),
            hashOf(text, given, { lines: true }),
          );
        },
      ),
      SEEDED,
    );
  });

  it('names the line of an error in a later piece', () => {
    for (const size of [1, 2, 3, 5, 8])
      assertRefused(() => fingerprintLineStream(piecesOf('1\r\n\r\n2\r\n[x]\r\n', size), compileRules()), /^4:2: /);
  });

  it('is not used where a rule relates the lines', () => {
    const related = [{ ids: ['id'] }, { unordered: ['$'] }, { deny: ['$[-1]'] }, { mask: ['id'], unordered: ['tags'] }];
    assert.deepEqual(
      related.map((rules) => relatesLines(compileRules(rules))),
      [true, true, true, false],
    );
  });
});

describe('the other forms', () => {
  it('RFC 8785 rounds to doubles, and refuses overflow and lone surrogates', () => {
    assert.equal(rfc8785Text(readDocument('[9007199254740993,1e-400]')), '[9007199254740992,0]');
    assertRefused(() => rfc8785Text(readDocument('[\n1e400]')), /^2:1: .*overflows/);
    assertRefused(() => rfc8785Text(readDocument('["\\ud800"]')), /lone surrogate/);
  });

  it('the readable form is JSON with its placeholders spelt out', () => {
    const view = viewOf(
      { id: 'box-410041', at: 5, url: '/b/box-410041', body: '{"n":1}' },
      { ids: ['id'], mask: ['at'] },
    );
    assert.deepEqual(JSON.parse(prettyContentForm(view, true)), {
      at: '<masked number>',
      body: { n: 1 },
      id: '<id 1>',
      url: '/b/<id 1>',
    });
  });
});
