import assert from 'node:assert/strict';
import { newDenyListText, withAdditions } from '../../src/project/deny-list/edit';
import { DenyListFile } from '../../src/project/deny-list/file';

const mask = (selector, rest = {}) => ({ rule: { kind: 'mask' as const, selector }, reason: 'why', ...rest });
const edited = (text, ...additions) => withAdditions(text, additions).text;

describe('adding a rule to a deny-list', () => {
  it('leaves each comment beside its own entry', () =>
    assert.equal(
      edited('{\n  "mask": [\n    "a" // mine\n  ] // end\n}\n', mask('b')),
      '{\n  "mask": [\n    "a", // mine\n    "b" // why\n  ] // end\n}\n',
    ));

  it('follows the BOM, line ends, indent and trailing commas that it finds', () =>
    assert.equal(
      edited('\ufeff{\r\n\t"deny": ["a"],\r\n}', mask('b')),
      '\ufeff{\r\n\t"deny": ["a"],\r\n\t"mask": [\r\n\t\t"b" // why\r\n\t],\r\n}',
    ));

  it('opens up a list that was on one line', () =>
    assert.equal(
      edited('{\n  "mask": ["a", "b"]\n}', mask('c')),
      '{\n  "mask": [\n    "a",\n    "b",\n    "c" // why\n  ]\n}',
    ));

  it('passes over a rule that is there', () =>
    assert.deepEqual(withAdditions('{"mask":["a"]}', [mask('a'), mask('a', { scope: { only: ['x'] } })]).added, []));

  it('shares an override among rules for the same files, and keeps a reason from breaking out of its comment', () => {
    const text = edited(
      newDenyListText(),
      mask('a', { scope: { only: ['x', 'y'] }, reason: 'one\n"deny": ["$.v"],\u2028' }),
      { rule: { kind: 'patterns', selector: '$', regex: '\\d"' }, reason: '', scope: { only: ['x', 'y'] } },
      { rule: { kind: 'tolerance', selector: 't', tolerance: { relative: 0.5 } }, reason: '' },
    );
    assert.deepEqual(JSON.parse(JSON.stringify(new DenyListFile('f', Buffer.from(text)).content)), {
      overrides: [{ files: ['x', 'y'], mask: ['a'], patterns: [{ at: '$', regex: '\\d"' }] }],
      tolerance: { t: { relative: 0.5 } },
    });
  });
});
