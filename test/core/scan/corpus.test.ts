import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { gatherRules } from '../../../src/core/rules/rule';
import { describeWithShared, sharedPath } from '../../support/shared-data';
import { propose, rulesIn, scan } from './scanning';

function filesIn(...folder: string[]) {
  const names = readdirSync(sharedPath('corpus', ...folder), { recursive: true, encoding: 'utf8' });
  const read = (name: string) =>
    [name.replaceAll('\\', '/'), readFileSync(sharedPath('corpus', ...folder, name))] as const;
  return Object.fromEntries(names.filter((name) => name.endsWith('.json')).map(read));
}

describeWithShared('warnings on real recordings', 'corpus/labels.json', function () {
  this.timeout(120_000);

  it('are about fields that moved at the next recording', () => {
    const labels: Record<string, Record<string, string[][]>> = JSON.parse(
      readFileSync(sharedPath('corpus/labels.json'), 'utf8'),
    );
    const files = filesIn('old');
    const fields = Object.entries(labels).flatMap(([file, byLabel]) => {
      const paths = scan(files[file]).flatMap(({ places }) => places.map(({ path }) => path));
      const places = paths.map((path) =>
        path.filter((step) => typeof step === 'string').map((step) => step.toLowerCase()),
      );
      const isWarned = (field: string[]) =>
        places.some((place) => place.every((name, at) => name === (field[at] ?? name)));
      return Object.entries(byLabel).flatMap(([label, list]) =>
        list.map((field) => ({ label, warned: isWarned(field) })),
      );
    });
    const share = (among: typeof fields, test: (field: (typeof fields)[0]) => boolean) =>
      among.filter(test).length / among.length;
    assert.ok(
      share(
        fields.filter(({ warned }) => warned),
        ({ label }) => label !== 'same',
      ) >= 0.95,
    );
    assert.ok(
      share(
        fields.filter(({ label }) => label === 'volatile'),
        ({ warned }) => warned,
      ) >= 0.9,
    );
    assert.ok(
      share(
        fields.filter(({ label }) => label !== 'same'),
        ({ warned }) => warned,
      ) >= 0.4,
    );
  });

  it('leave calm files alone', () => {
    assert.deepEqual(
      Object.entries(filesIn('calm'))
        .filter(([, bytes]) => scan(bytes).length > 0)
        .map(([file]) => file),
      [],
    );
  });

  it('each end under their own rules or their keep, and no rule brings back an earlier one', () => {
    for (const [file, bytes] of Object.entries(filesIn('old'))) {
      const applied = [];
      for (let left = scan(bytes); left.length > 0;) {
        const [{ selector, rules, keep }, ...others] = left;
        assert.ok(
          scan(bytes, gatherRules([keep])).every((found) => found.selector !== selector),
          `${file}: keep ${selector}`,
        );
        applied.push(gatherRules(rules));
        left = scan(bytes, ...applied);
        const unexpected = left.filter((found) => !others.some((other) => other.selector === found.selector));
        assert.deepEqual(unexpected, [], `${file}: after the rules for ${selector}`);
      }
    }
  });

  it('all end under a short list of proposals', () => {
    const folders = ['old', 'new', 'history'].flatMap((side) =>
      readdirSync(sharedPath('corpus', side)).map((name) => [side, name]),
    );
    for (const folder of folders) {
      const files = filesIn(...folder);
      const proposals = propose(files);
      assert.ok(proposals.length <= 45, `${folder.join('/')}: ${proposals.length} rules`);
      for (const [file, bytes] of Object.entries(files))
        assert.deepEqual(scan(bytes, rulesIn(proposals, file)), [], file);
      assert.deepEqual(propose(files, proposals), []);
    }
  });
});
