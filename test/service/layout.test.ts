import assert from 'node:assert/strict';
import { layoutEdits } from '../../src/service/layout';

/** Lays out text in which « and » mark the selections. */
function laidOut(marked: string, lines = false): string {
  const selections = [...marked.matchAll(/«[^»]*»/g)].map(({ 0: found, index }, count) => {
    return { start: index - 2 * count, end: index - 2 * count + found.length - 2 };
  });
  const text = marked.replace(/[«»]/g, '');
  const edits = layoutEdits(text, { format: lines ? 'json-lines' : 'json', selections });
  return edits.reduceRight((result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end), text);
}

describe('laying out in the editor', () => {
  it('makes no edit where there is nothing to do', () => {
    assert.deepEqual(layoutEdits('{\n  "a": 1\n}\n', { format: 'json', selections: [] }), []);
  });
  it('indents a selected value from the line that it is on', () => {
    assert.equal(laidOut('[\n    «{"b":1,"a":2}», 3]'), '[\n    {\n      "a": 2,\n      "b": 1\n    }, 3]');
  });
  it('does the document where only a word or a number is selected', () => {
    const text = '{"b":12,"a":"x [y]"}';
    for (const [start, end] of [
      [2, 3],
      [5, 7],
      [12, 19],
    ])
      assert.deepEqual(
        layoutEdits(text, { format: 'json', selections: [{ start, end }] }),
        layoutEdits(text, { format: 'json', selections: [] }),
      );
  });

  it('never rewrites YAML, and says why', () =>
    assert.throws(() => layoutEdits('b: 1\na: 2\n', { format: 'yaml', selections: [] }), /YAML is never rewritten/));

  it('takes whole lines, with their name and comma', () => {
    assert.equal(laidOut('{\n«  "z": [1],\n»  "a": 0}'), '{\n  "z": [\n    1\n  ],\n  "a": 0}');
  });
  it('takes each of several selections, even in text that is not JSON', () => {
    assert.equal(laidOut('x = «[1]»; y = «{ }»'), 'x = [\n  1\n]; y = {}');
  });
  it('keeps selected JSON Lines on their lines', () => {
    assert.equal(laidOut('{"b":1,"a":2}\n«{"d":1,"c":2}\n»', true), '{"b":1,"a":2}\n{"c":2,"d":1}\n');
  });
  it("places a selection's error in the whole document", () => {
    assert.throws(() => laidOut('[\n  «{"a": ?}»]'), {
      line: 2,
      column: 9,
      reason: /^the selection is not one whole JSON value/,
    });
  });
});
