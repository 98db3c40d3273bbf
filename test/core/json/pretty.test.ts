import assert from 'node:assert/strict';
import fc from 'fast-check';
import { checkedPrettyText } from '../../../src/core/fingerprint/other-forms';
import { FILE_FORMATS } from '../../../src/core/formats/file-format';
import { hashOf } from '../../support/core';
import { jsonValue, picker, respell, SEEDED } from '../../support/spelling';

const pretty = (text, hints?) => checkedPrettyText(text, FILE_FORMATS.json, hints);

describe('the pretty form', () => {
  it('sorts keys and keeps how numbers and strings are spelt', () =>
    assert.equal(
      pretty('{"b":1.0,"a":["\\u00e9",1E3,{},[]]}'),
      '{\n  "a": [\n    "\\u00e9",\n    1E3,\n    {},\n    []\n  ],\n  "b": 1.0\n}',
    ));

  it('keeps the BOM, the indent, the line ends and the final newline', () =>
    assert.equal(
      pretty('\ufeff{\r\n\t"b":1,\r\n\t"a":{"c":2}}\r\n'),
      '\ufeff{\r\n\t"a": {\r\n\t\t"c": 2\r\n\t},\r\n\t"b": 1\r\n}\r\n',
    ));

  it('moves each comment with its member', () =>
    assert.equal(
      pretty(
        '// top\n{ // opener\n  // about z\n  "z": 1, // after z\n  "m": 0, /* about a */ "a": 2 // after a\n  // last\n}\n',
      ),
      '// top\n{ // opener\n  /* about a */\n  "a": 2, // after a\n  "m": 0,\n  // about z\n  "z": 1 // after z\n  // last\n}\n',
    ));

  it('lays a selection out from its own margin', () =>
    assert.equal(pretty('{\n      "b":1,"a":2}', { margin: '    ' }), '{\n      "a": 2,\n      "b": 1\n    }'));

  it('keeps each line of JSON Lines on its line', () =>
    assert.equal(
      checkedPrettyText('{"b": 1, "a": 2.0} // one\r\n\r\n[ 3 ]\r\n', FILE_FORMATS['json-lines']),
      '{"a":2.0,"b":1} // one\r\n\r\n[3]\r\n',
    ));

  it('keeps the data and every comment, and a second run changes nothing', () => {
    fc.assert(
      fc.property(jsonValue, picker, (value, pick) => {
        const comments: string[] = [];
        const text = respell(value, pick, comments);
        const once = pretty(text);
        assert.equal(hashOf(once), hashOf(text));
        assert.deepEqual(
          comments.filter((comment) => !once.includes(comment)),
          [],
        );
        assert.equal(pretty(once), once);
      }),
      { ...SEEDED, numRuns: 1000 },
    );
  });
});
