import assert from 'node:assert/strict';
import { positionInText } from '../../src/core/json/input';
import { hoverAt, ruleNotes } from '../../src/service/hover';
import { DENY_LIST, Sandbox } from '../support/sandbox';
import { opened, textAt } from './open';

const A = 'fixtures/a.json';
const RULES = '{\n"mask": ["at", "gone"],\n"deny": ["meta"],\n"decode": ["body"],\n"unordered": ["tags"]\n}';
const TEXT = '{"é🌿": "plain", "at": 1,\r\n"body": "{\\"at\\": 22}",\r\n"meta": {\r\n"deep": 3}, "tags": [\r\n"fern"]}';

describe('a hover', () => {
  const sandbox = new Sandbox({ [DENY_LIST]: RULES, [A]: `\ufeff${TEXT}` });
  const over = (text) => hoverAt(opened(sandbox), sandbox.path(A), positionInText(TEXT, TEXT.indexOf(text)));
  const named = (text) => over(text)?.rules.map((rule) => `${rule.text}:${rule.line}`);

  it('names the rule and its line, past a BOM and wide characters', () => {
    assert.deepEqual(named('"at"'), ['mask at:2']);
    assert.equal(textAt(TEXT, over('"at"').range), '"at": 1');
  });
  it('names the innermost rule inside an escaped body', () => assert.deepEqual(named('22'), ['mask at:2']));
  it('names the rule that leaves out what holds the field', () => assert.deepEqual(named('deep'), ['deny meta:3']));
  it('stays away from data', () => assert.deepEqual([named('plain'), named('fern')], [undefined, undefined]));
});

describe('notes on rules', () => {
  const deadIn = (files) => {
    const sandbox = new Sandbox({ [DENY_LIST]: RULES, [A]: TEXT, ...files });
    return ruleNotes(opened(sandbox), sandbox.path(DENY_LIST)).flatMap(({ isDead, range }) =>
      isDead ? textAt(RULES, range) : [],
    );
  };
  it('call a rule dead that matches nothing', () => assert.deepEqual(deadIn({}), ['"gone"']));
  it('call none dead while a fixture cannot be read', () =>
    assert.deepEqual(deadIn({ 'fixtures/b.json': '{"gone": ' }), []));
});
