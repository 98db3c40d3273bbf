import assert from 'node:assert/strict';
import { parse } from 'jsonc-parser';
import { reticked } from '../../src/project/deny-list/addition';
import { tidied } from '../../src/project/deny-list/tidy';

const tidy = (text: string) => tidied(text, (glob) => glob.startsWith('gone')).text;

describe('tidying a deny-list', () => {
  it("removes a rule that a wider one replaces, with our comment and not with a person's", () => {
    const text =
      '{\n  "mask": [\n    "$.a.etag", // new for each request\n    "etag",\n    "$.b.etag" // see ticket 12\n  ]\n}';
    assert.equal(tidy(text), '{\n  "mask": [\n    "etag"\n    // see ticket 12\n  ]\n}');
  });

  it('removes an override that a general rule has made empty', () =>
    assert.deepEqual(parse(tidy('{ "mask": ["a"], "overrides": [{ "files": ["x.json"], "mask": ["$.a"] }] }')), {
      mask: ['a'],
    }));

  it('removes paths that are gone, and never lets an override reach further', () => {
    const overrides = [['gone.json', 'x.json'], ['gone.json', '!y.json'], ['!gone.json']].map((files, at) => ({
      files,
      mask: [`f${at}`],
    }));
    assert.deepEqual(parse(tidy(JSON.stringify({ overrides }, null, 2))).overrides, [
      { files: ['x.json'], mask: ['f0'] },
      overrides[2],
    ]);
  });

  it('leaves a tidy one as it is', () => {
    const text = '// ours\r\n{ "mask": [], "deny": ["$.a", "$.b",], "tolerance": { "a": 0.1, "$.a": 0.2 } }';
    assert.equal(tidy(text), text);
  });
});

describe('choosing among rules', () => {
  const headers = { rule: { kind: 'headers', selector: 'h' }, reason: '' } as const;
  const mask = { rule: { kind: 'mask', selector: 'etag' }, reason: '', requires: [headers] } as const;
  it('unticks what needs an unticked rule, and ticks what a ticked one needs', () =>
    assert.deepEqual([reticked([headers, mask], [mask]), reticked([], [mask])], [[], [headers, mask]]));
});

describe('tidying an empty list', () => {
  it('leaves a tolerance for a member that is called "length"', () => {
    const text = '{ "tolerance": { "length": 0 } }';
    assert.equal(tidied(text, () => false, '{}').text, text);
  });
});
