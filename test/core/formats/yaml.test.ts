import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { stringify } from 'yaml';
import { canonicalBytes, fingerprintDocument } from '../../../src/core/fingerprint/fingerprint';
import { readYaml } from '../../../src/core/formats/file-format';
import { compileRules, NO_RULES } from '../../../src/core/rules/rule-set';
import { View } from '../../../src/core/rules/view';
import { warningsOf } from '../../../src/project/fixtures/reading';
import { assertRefused, hashOf } from '../../support/core';
import { itWith } from '../../support/programs';
import { describeWithShared, sharedPath } from '../../support/shared-data';
import { compareViews } from '../diff/sides';

const formOf = (yaml: string | Buffer, rules = {}) => canonicalBytes(readYaml(yaml), compileRules(rules)).toString();

describe('YAML', () => {
  const cases = {
    'folded and quoted text': [
      "a: one\n  two\nb: 'it''s\n\n  x'\nc: \"a\\\n  \\ b\"\nd: |-\n  x\n  y\n",
      '{"a":"one two","b":"it\'s\\nx","c":"a b","d":"x\\ny"}',
    ],
    'every digit': [
      'a: 9007199254740993123\nb: 0.10000000000000000001\nc: 1.50',
      '{"a":9007199254740993123,"b":0.10000000000000000001,"c":1.5}',
    ],
    'plain scalars as the recorders mean them': [
      'n: 1e3\nb: 089\nc: 0o17\nd: no\ne: ~',
      '{"b":"089","c":"0o17","d":false,"e":null,"n":"1e3"}',
    ],
    'a closing quote in the first column': ["a:\n  b: 'text\n\n'\n  c: 1\n", '{"a":{"b":"text\\n","c":1}}'],
    'bytes that are text': [
      'a: !!binary |\n  aGVs\n  bG8=\nb: !binary |-\n  aGk=\nc: !!binary ""',
      '{"a":"hello","b":"hi","c":""}',
    ],
    "Python's tags": ["a: !!python/unicode 'x'\nb: !!float 67", '{"a":"x","b":67}'],
    'an alias': ['a: &x [1]\nb: *x', '{"a":[1],"b":[1]}'],
    'a BOM, CRLF and comments': ['\ufeff---\r\n# note\r\na: 1 # one\r\nb: |\r\n  x\r\n', '{"a":1,"b":"x\\n"}'],
  };
  for (const [title, [yaml, json]] of Object.entries(cases))
    it(`reads ${title}`, () => assert.equal(formOf(yaml), json));

  it('tells bytes from their own base64, and opens them under a rule', () => {
    const packed = gzipSync('{"n":1}').toString('base64');
    assert.notEqual(formOf(`a: !!binary ${packed}`), formOf(`a: ${packed}`));
    assert.equal(formOf(`a: !!binary ${packed}`, { decode: ['a'] }), formOf(`a: '{"n": 1}'`, { decode: ['a'] }));
  });

  it('runs no tag, and counts one that it does not know', () => {
    const forms = ['a: !!python/object/apply:os.system [ls]', 'a: !other [ls]', 'a: [ls]'].map((yaml) => formOf(yaml));
    assert.equal(new Set(forms).size, 3);
  });

  it('refuses bad text, a repeated key and an alias bomb, each with its line', () => {
    assertRefused(() => readYaml('a: 1\nb: [1,\nc: 2\n'), /^[34]:\d+: /);
    assertRefused(() => readYaml('a: 1\nb: 2\na: 3\n'), /^3:1: .*duplicate/);
    const bomb = Array.from(
      { length: 40 },
      (_, at) => `k${at}: &k${at} [${at ? `*k${at - 1}, *k${at - 1}` : 'x'}]`,
    ).join('\n');
    assertRefused(() => readYaml(bomb), /^\d+:\d+: .*alias.*16 MiB/);
  });

  it('places a warning on its line', () => {
    const yaml = 'headers:\n  Content-Type: [text/plain]\n  X-Request-Id:\n  - 7b1e4c52-93af-4d0e-8a61-2f5c9d7e3b10\n';
    assert.deepEqual(warningsOf('a.yaml', new View(readYaml(yaml), NO_RULES))[0].places[0].range.start, {
      line: 4,
      column: 5,
    });
  });

  const text = fc.oneof(
    fc.string({ unit: 'grapheme-ascii', maxLength: 60 }),
    fc.constantFrom('a\nb', 'é 😀', 'yes', '1e3', '089', ' x', 'a '.repeat(40)),
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, text, fc.integer(), fc.boolean(), fc.constant(null), tie('list'), tie('map')),
    list: fc.array(tie('value'), { maxLength: 4 }),
    map: fc.dictionary(fc.constantFrom('a', 'b', 'id', 'x y', 'no', '1'), tie('value'), {
      maxKeys: 4,
      noNullPrototype: true,
    }),
  }));
  const style = fc.record({
    lineWidth: fc.constantFrom(0, 30, 80),
    indent: fc.constantFrom(2, 4),
    defaultStringType: fc.constantFrom('PLAIN', 'QUOTE_SINGLE', 'QUOTE_DOUBLE'),
    collectionStyle: fc.constantFrom('block', 'flow'),
  });
  const written = (data, options) => stringify({ data }, { version: '1.1', ...options });

  it('has the fingerprint of the same data as JSON, in any style', () => {
    const law = fc.property(value, style, (data, options) =>
      assert.equal(fingerprintDocument(readYaml(written(data, options))), hashOf({ data })),
    );
    fc.assert(law, { seed: 10, numRuns: 500 });
  });

  it('has an empty diff exactly when the data is the same', () => {
    const law = fc.property(value, value, fc.boolean(), style, style, (first, other, isSame, ...styles) => {
      const second = isSame ? first : other;
      const [before, after] = [first, second].map(
        (data, at) => new View(readYaml(written(data, styles[at])), NO_RULES),
      );
      assert.equal(compareViews(before, after).equal, hashOf([first]) === hashOf([second]));
    });
    fc.assert(law, { seed: 11, numRuns: 300 });
  });
});

describeWithShared('real cassettes', 'corpus/yaml', () => {
  it('each have the raw fingerprint of their twin in JSON', () => {
    const names = readdirSync(sharedPath('corpus/yaml/as-json'), { recursive: true, encoding: 'utf8' }).filter((name) =>
      name.endsWith('.json'),
    );
    assert.ok(names.length > 0);
    for (const name of names) {
      const twin = readFileSync(sharedPath('corpus/yaml/as-json', name));
      assert.equal(
        fingerprintDocument(readYaml(readFileSync(sharedPath('corpus/yaml/old', name.replace(/json$/, 'yaml'))))),
        hashOf(twin),
        name,
      );
    }
  });
});

describe('YAML as PyYAML has it', () => {
  const PYYAML = ['/usr/bin/python3', '-c', 'import yaml'];
  const inPython = (each: string, given) => {
    const program = `import json, sys, yaml\nprint(json.dumps([${each} for x in json.load(sys.stdin)]))`;
    return JSON.parse(execFileSync(PYYAML[0], ['-c', program], { input: JSON.stringify(given), encoding: 'utf8' }));
  };
  const anchors = 'a: &a {x: 1, z: [1]}\nb: &b {<<: *a, x: 2, w: 2}\n';
  const merges = ['{<<: *a}', '{x: 0, <<: *a}', '{<<: [*a, *b], v: 3}', '{<<: *a, v: 3, <<: *b}', '{<<: {}, v: 3}'];
  merges.push('{<<: &d {v: 1}, u: *d}', '{"<<": *a}', '{x: 0, z: 0, <<: *a}', '{<<: []}');

  it("merges, and a mapping's own members win", () =>
    assert.equal(formOf('- &a {x: 1, z: 1}\n- x: 2\n  <<: *a'), '[{"x":1,"z":1},{"x":2,"z":1}]'));

  it('keeps a merge key that has nothing to merge', () => assert.equal(formOf('<<: [1]'), '{"<<":[1]}'));

  it('places a fault that follows a merge', () =>
    assertRefused(() => formOf(`${anchors}c:\n  <<: *a\n  v: 1\n  v: 2`), /^6:3: duplicate key "v"/));

  itWith(PYYAML, 'merges as PyYAML does', () => {
    const texts = merges.map((merge) => `${anchors}c: ${merge}\n`);
    assert.deepEqual(
      texts.map((text) => JSON.parse(formOf(text))),
      inPython('yaml.safe_load(x)', texts),
    );
  });

  itWith(PYYAML, 'reads every kind of line break in a quoted text as PyYAML wrote it', () => {
    const unit = fc.constantFrom('a', 'word '.repeat(9) + 'end', ' ', "'", '\n', '\x85', '\u2028', '\u2029');
    const data = fc
      .sample(fc.string({ unit, maxLength: 6 }), { seed: 15, numRuns: 500 })
      .map((text) => ({ k: [{ text }], text }));
    const texts = inPython('yaml.dump(x, allow_unicode=True)', data);
    assert.deepEqual(
      texts.map((text) => JSON.parse(formOf(text))),
      data,
    );
  });
});
