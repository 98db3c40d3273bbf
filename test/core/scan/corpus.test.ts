import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { causeOfWarning } from '../../../src/core/propose/planner';
import { gatherRules } from '../../../src/core/rules/kinds';
import { planWarnings, rulesIn } from '../../support/planning';
import { describeWithShared, sharedPath } from '../../support/shared-data';
import { propose, scan, viewOf } from './scanning';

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
      ) >= 0.94,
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

  it('each end under a keep, and under the rules on offer for them', () => {
    for (const [file, bytes] of Object.entries(filesIn('old'))) {
      const { offers } = planWarnings([[file, viewOf(bytes)]]);
      for (const { selector, whyNoRule } of scan(bytes).slice(0, 8)) {
        const isLeft = (rules) => scan(bytes, rules).some((found) => found.selector === selector);
        assert.ok(!isLeft({ keep: [selector] }), `${file}: keep ${selector}`);
        const offer = offers.get(causeOfWarning(file, selector));
        if (whyNoRule ?? offer?.whyNot) continue;
        const rules = offer!.proposals.flatMap((proposal) => [proposal, ...proposal.requires]).map(({ rule }) => rule);
        assert.ok(!isLeft(gatherRules(rules)), `${file}: after the rules for ${selector}`);
      }
    }
  });

  it('nearly all end under a short list of proposals, which a second run does not add to', () => {
    const folders = ['old', 'new', 'history'].flatMap((side) =>
      readdirSync(sharedPath('corpus', side)).map((name) => [side, name]),
    );
    const counts = folders.map((folder) => {
      const files = filesIn(...folder);
      const proposals = propose(files);
      assert.ok(proposals.length <= 60, `${folder.join('/')}: ${proposals.length} rules`);
      assert.deepEqual(
        propose(files, proposals).map(({ rule }) => rule),
        [],
        folder.join('/'),
      );
      const under = (some) => Object.entries(files).flatMap(([file, bytes]) => scan(bytes, rulesIn(some, file))).length;
      return [under([]), under(proposals)];
    });
    const [before, left] = [0, 1].map((at) => counts.reduce((sum, count) => sum + count[at], 0));
    assert.ok(left <= before / 100, `${left} of ${before} are left`);
  });
});
