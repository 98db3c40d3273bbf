import assert from 'node:assert/strict';
import fc from 'fast-check';
import { rootOf } from '../../../src/core/json/document';
import { InputError } from '../../../src/core/json/input';
import { readDocument, requireReadableSize } from '../../../src/core/json/read';
import { childrenOf } from '../../../src/core/json/value';
import { assertRefused, formOf } from '../../support/core';
import { jsonValue, picker, referenceForm, respell, SEEDED } from '../../support/spelling';

function toValue(value) {
  if (value.type === 'array') return childrenOf(value).map(toValue);
  if (value.type === 'object')
    return Object.fromEntries(childrenOf(value).map((child, index) => [value.key(index), toValue(child)]));
  return value.type === 'string' ? value.text() : JSON.parse(value.text());
}

function attempt(task) {
  try {
    return { value: task() };
  } catch (error) {
    return { error };
  }
}

describe('the reader', () => {
  const refusals: [string, string | Buffer, RegExp][] = [
    ['an empty file', ' \n// nothing\n', /^1:1: the file is empty/],
    ['a cut-off string', '{"a":"b', /^1:8: the text is cut off/],
    ['a missing comma', '{"a":1\n "b":2}', /^2:2: expected ',' or '}', found '"'/],
    [
      'a duplicate key, naming both places',
      '{"a":1,\n"\\u0061":2}',
      /^2:1: duplicate key "a", first at line 1, column 2/,
    ],
    [
      'a duplicate among many keys',
      '{"e":1,"d":1,"c":1,"b":1,"d":2}',
      /^1:26: duplicate key "d", first at line 1, column 8/,
    ],
    ['a leading zero', '[01]', /^1:2: .*leading zero/],
    ['a number with no digits after its point', '[1.]', /^1:4: expected a digit/],
    ['NaN', '[NaN]', /^1:2: NaN is not a JSON value/],
    ['single quotes', "{'a':1}", /^1:2: .*double quotes/],
    ['a bad escape', '["\\x41"]', /^1:4: expected a JSON escape/],
    ['a raw tab in a string', '["a\tb"]', /^1:4: .*U\+0009/],
    ['an open comment', '[1 /* ]', /^1:4: a comment is never closed/],
    ['a lone comma', '[,]', /^1:2: expected a value/],
    ['a merge conflict', '{\n<<<<<<< HEAD\n', /^2:1: a merge conflict marker/],
    ['a Git LFS pointer', 'version https://git-lfs.github.com/spec/v1\n', /^1:1: a Git LFS pointer/],
    ['Latin-1', Buffer.from('{\n"é":1}', 'latin1'), /^2:2: byte 0xE9 is not UTF-8/],
    ['UTF-16', Buffer.from('\ufeff{}', 'utf16le'), /^1:1: the file is UTF-16/],
    ['nesting past 1,000', '['.repeat(1001), /^1:1001: nesting is past the limit/],
    ['an error after a BOM and an emoji, counted as editors count', '\ufeff["😀",x]', /^1:7: /],
  ];
  for (const [what, input, message] of refusals)
    it(`refuses ${what}`, () => assertRefused(() => readDocument(input), message));

  it('refuses a document past 2 GiB by its size alone', () =>
    assertRefused(() => requireReadableSize(2 ** 31), /2 GiB/));

  it('reads nesting of exactly 1,000, under rules too', () => {
    const deep = `${'{"a":['.repeat(500)}1${']}'.repeat(500)}`;
    assert.equal(formOf(deep), deep);
    assert.equal(formOf(deep, { unordered: ['a'] }), deep);
    const lists = `${'[1,'.repeat(1000)}1${']'.repeat(1000)}`;
    assert.equal(formOf(lists, { unordered: ['$..*'] }), lists);
  });

  it('holds JSON Lines to one value a line, with any line end', () => {
    assert.equal(
      formOf('\ufeff1\r\n\r\n// note\n{"b":1,"a":[]}\r"x"', {}, { lines: true }),
      '1\n{"a":[],"b":1}\n"x"\n',
    );
    assertRefused(() => readDocument('1\n{"a":\n1}', { lines: true }), /^2:6: the line is cut off/);
    assertRefused(() => readDocument('\n\n', { lines: true }), /empty/);
  });

  it('keeps a lone surrogate in text that it is handed', () => assert.equal(formOf('["\ud800"]'), '["\\ud800"]'));

  it('reads a document whose tape outgrows its first guess', () => {
    const text = `[${'[],'.repeat(100_000)}0]`;
    assert.equal(formOf(text), text);
  });

  it('sorts an object of thousands of keys, and finds a duplicate among them', () => {
    const letters = fc.constantFrom('a', 'b', ' ', '!', 'é', '\ue000', '\uffff', '😀', 'a common stretch');
    const keys = [...new Set(fc.sample(fc.string({ unit: letters, maxLength: 6 }), { ...SEEDED, numRuns: 8000 }))];
    const text = (names) => `{${names.map((name) => `${JSON.stringify(name)}:0`).join(',\n')}}`;
    for (const names of [keys, [...keys, 'needs\nan escape']])
      assert.equal(formOf(text(names)), text(names.toSorted()).replaceAll(',\n', ','));
    assertRefused(
      () => readDocument(text([...keys, keys[5]])),
      new RegExp(`^${keys.length + 1}:1: duplicate key .*, first at line 6,`),
    );
  });

  it('reads every spelling of a value as JSON.parse reads the plain one, folded or not', () => {
    fc.assert(
      fc.property(jsonValue, picker, fc.constantFrom(0, 30, 1e6), (value, pick, foldBelow) => {
        const text = respell(value, pick, []);
        assert.equal(referenceForm(toValue(rootOf(readDocument(text, { foldBelow })))), referenceForm(value));
        assert.equal(formOf(text, {}, { foldBelow }), referenceForm(value));
      }),
      SEEDED,
    );
  });

  it('agrees with JSON.parse on mutated text, and fails only with a placed error', () => {
    const letters = Buffer.from('{}[]",:\\/*-+.eE019 \n\tutfn\0é');
    fc.assert(
      fc.property(jsonValue, picker, (value, pick) => {
        const bytes = [...Buffer.from(respell(value, pick))];
        for (let edits = 1 + pick(3); edits > 0; edits--)
          bytes.splice(pick(bytes.length + 1), pick(3), ...(pick(4) ? [letters[pick(letters.length)]] : []));
        const input = Buffer.from(bytes);
        const theirs = attempt(() => JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(input)));
        const ours = attempt(() => readDocument(input));
        if (ours.error) {
          assert.ok(ours.error instanceof InputError && ours.error.line >= 1, String(ours.error));
          assert.ok(theirs.error || /duplicate key/.test(ours.error.message), `refused ${input}`);
        } else if (!theirs.error) assert.equal(referenceForm(toValue(rootOf(ours.value))), referenceForm(theirs.value));
        else assert.ok(ours.value.comments.length > 0 || /,\s*[\]}]/.test(input.toString()), `accepted ${input}`);
      }),
      { ...SEEDED, numRuns: 5000 },
    );
  });
});

describe('the error for a duplicate key', () => {
  const twice = (key: string) => () => readDocument(`{"${key}":1,"${key}":2}`);

  it('gives a plain name whole', () => {
    for (const key of ['x-amz-id-2', 'createdAt', 'größe', '200'])
      assertRefused(twice(key), new RegExp(`key "${key}"`));
  });

  it('gives only the start of any other key, which may be a secret', () => {
    assertRefused(twice(`ghp_${'aB3x'.repeat(9)}`), /key "ghp_…"/);
    assertRefused(twice('pw=s3cr3t'), /key "pw…"/);
  });
});
