import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { contentBytes, fingerprintsOf } from '../../src/core/fingerprint/fingerprint';
import { EARLIER_YAML, FILE_FORMATS } from '../../src/core/formats/file-format';
import { CURRENT_MEANING } from '../../src/core/rules/meaning';
import { RULE_KINDS } from '../../src/core/rules/rule';
import { compileRules } from '../../src/core/rules/rule-set';
import { View } from '../../src/core/rules/view';
import { VERSION_1, VERSION_2 } from '../../src/project/lock/earlier-meanings';
import first from './lock-1.json';
import second from './lock-2.json';
import third from './lock-3.json';

// Users' locks hold fingerprints made this way. A failure here calls for a new lock version, never for new vectors.
for (const [version, vectors, meaning] of [
  [1, first, VERSION_1],
  [2, second, VERSION_2],
  [3, third, CURRENT_MEANING],
] as const) {
  describe(`the fingerprints of lock version ${version}`, () => {
    for (const { name, rules, lines, yaml, sideFile, input, form, content, raw } of vectors as any[]) {
      it(`stay the same: ${name}`, () => {
        const format = FILE_FORMATS[yaml ? 'yaml' : lines ? 'json-lines' : 'json'];
        const document = (yaml && !meaning.hasYaml11 ? EARLIER_YAML : format).read(input);
        const view = new View(
          document,
          { ...compileRules(rules), meaning },
          { sideFiles: (path) => ({ path, bytes: Buffer.from(sideFile) }) },
        );
        assert.equal(contentBytes(view).toString(), form);
        assert.equal(createHash('sha256').update(form).digest('hex'), content);
        assert.deepEqual(fingerprintsOf(view), { content, raw });
      });
    }
  });
}

describe('the vectors', () => {
  it('freeze every kind of rule', () => {
    const frozen = new Set(third.flatMap(({ rules }) => Object.keys(rules)));
    assert.deepEqual(
      RULE_KINDS.filter((kind) => !frozen.has(kind)),
      [],
    );
  });

  it('hold the same hashes in all versions for no rules, deny, mask and unordered, which services store', () => {
    const lasting = (vectors) => vectors.filter(({ name }) => ['no rules', 'deny', 'mask', 'unordered'].includes(name));
    for (const later of [second, third]) assert.deepEqual(lasting(later), lasting(first));
    assert.equal(lasting(first).length, 4);
  });
});
