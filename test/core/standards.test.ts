import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { rfc8785Text } from '../../src/core/fingerprint/other-forms';
import { readDocument } from '../../src/core/json/read';
import { parseSelector, SelectorError } from '../../src/core/rules/selector';
import { assertRefused, formOf, hashOf, viewOf } from '../support/core';
import { describeWithShared, sharedPath } from '../support/shared-data';
import { referenceForm } from '../support/spelling';

const read = (...steps: string[]) => readFileSync(sharedPath(...steps));

describeWithShared('the reported cases', 'cases.json', () => {
  for (const { name, a, b, same, canonical, errorLine, rules, extension } of JSON.parse(
    read('cases.json').toString(),
  )) {
    const options = { lines: extension === 'jsonl' };
    it(name, () => {
      if (errorLine) assertRefused(() => readDocument(a, options), new RegExp(`^${errorLine}:\\d+: `));
      else if (canonical) assert.equal(formOf(a, rules, options), canonical);
      else assert.equal(hashOf(a, rules, options) === hashOf(b, rules, options), same);
    });
  }
});

describeWithShared('RFC 8785', 'standards/rfc8785', () => {
  for (const name of readdirSync(sharedPath('standards/rfc8785/input'))) {
    it(`gives ${name} byte for byte`, () =>
      assert.deepEqual(
        Buffer.from(rfc8785Text(readDocument(read('standards/rfc8785/input', name)))),
        read('standards/rfc8785/output', name),
      ));
  }
});

describeWithShared('JSONTestSuite', 'standards/json-test-suite', () => {
  it('every valid file is read as JSON.parse reads it, but for the two with duplicate keys', () => {
    const names = readdirSync(sharedPath('standards/json-test-suite')).filter((name) => name.startsWith('y_'));
    assert.equal(names.filter((name) => name.includes('duplicated_key')).length, 2);
    for (const name of names) {
      const bytes = read('standards/json-test-suite', name);
      if (name.includes('duplicated_key')) assertRefused(() => readDocument(bytes), /duplicate key "a"/);
      else assert.equal(referenceForm(JSON.parse(formOf(bytes))), referenceForm(JSON.parse(bytes.toString())), name);
    }
  });
});

describeWithShared('the JSONPath compliance suite', 'standards/jsonpath', () => {
  const cases = JSON.parse(read('standards/jsonpath/cts.json').toString()).tests.filter(({ selector }) =>
    selector.startsWith('$'),
  );
  const quoted = (name) => JSON.stringify(name).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'");

  // `unordered` is the one rule that selects a value and nothing below it.
  function selected(node, path = '$'): string[] {
    const below = Array.from({ length: node.size }, (_, index) =>
      selected(node.child(index), path + (node.type === 'array' ? `[${index}]` : `['${quoted(node.key(index))}']`)),
    );
    return [...(node.state.has('unordered') ? [path] : []), ...below.flat()];
  }

  it('every invalid selector is refused', () => {
    for (const { selector } of cases.filter((test) => test.invalid_selector))
      assert.throws(() => parseSelector(selector), SelectorError, selector);
  });

  it('every valid selector selects what the RFC says, or is a filter refused by name', () => {
    let checked = 0;
    for (const { selector, document, result_paths, results_paths } of cases.filter((test) => !test.invalid_selector)) {
      const outsideNames = selector.replace(/'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"/g, '');
      if (outsideNames.includes('?')) assert.throws(() => parseSelector(selector), /filters/, selector);
      else {
        const expected = [...new Set<string>(result_paths ?? results_paths[0])].sort();
        assert.deepEqual(
          selected(viewOf(JSON.stringify(document), { unordered: [selector] }).root).sort(),
          expected,
          selector,
        );
        checked++;
      }
    }
    assert.ok(checked > 100);
  });
});
