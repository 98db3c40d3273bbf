import assert from 'node:assert/strict';
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { appendTo } from '../../src/core/json/collections';
import { Comparer } from '../../src/project/check/comparer';
import { checkSelection } from '../../src/project/check/check';
import { selectFixtures } from '../../src/project/fixtures/selection';
import { addressOf, positionsOf } from '../../src/report/readable/change-positions';
import { printable } from '../../src/report/safe-text';
import { columnsOf } from '../../src/service/sides';
import { Sandbox } from '../support/sandbox';
import { describeWithShared, sharedPath } from '../support/shared-data';
import { opened } from './open';

const SUITES = sharedPath('corpus/suites');

function lay(sandbox: Sandbox, suite: string, version: string) {
  if (sandbox.has('cassettes')) sandbox.remove('cassettes');
  cpSync(join(SUITES, suite, version), sandbox.path('cassettes'), { recursive: true });
  return sandbox;
}

/** Whether a line shows a value that a report gives as JSON text. */
function showsValue(lines: string[], at: number, json: string, isWholeBody: boolean): boolean {
  const line = lines[at] ?? '';
  if (/^[[{]/.test(json)) {
    if (line.replace(/,?( {2}\/\/.*)?$/, '').match(json[0] === '[' ? /\[]?$/ : /\{}?$/)) {
      // It must be that very record, so its plain members are looked for in the lines up to its end.
      const margin = /^ */.exec(line)[0];
      const end = lines.findIndex((each, index) => index > at && !each.startsWith(`${margin} `));
      const block = lines.slice(at, end).join('\n');
      const members = json.includes('…') ? [] : Object.entries(JSON.parse(json));
      return members.every(
        ([, value]) => typeof value !== 'string' || !/^[\w .-]+$/.test(value) || block.includes(`"${value}"`),
      );
    }
    // An exchange has a heading, and a header's values have a line each.
    const [first] = /"([^"\\]+)"/.exec(json)?.slice(1) ?? [];
    return line.startsWith('### ') || (/^[\w-]+: /.test(line) && line.includes(first));
  }
  if (json[0] !== '"')
    return (line.match(/-?\d[\d.eE+-]*|true|false|null/g) ?? []).some(
      (word) => word === json || Number(word) === Number(json),
    );
  const text = JSON.parse(json).replace(/…$/, '').slice(0, 1000);
  const spellings = [text, JSON.stringify(text).slice(1, -1), text.toUpperCase(), text.replace(/:443\b/, '')];
  return spellings.some((each) => line.includes(printable(each))) || (isWholeBody && text.includes(line.slice(0, 40)));
}

/** What is wrong with the lines at which Explain opens for a change, if anything is. */
function faultOf(group, change, sides: Record<string, string[]>, positions): string | undefined {
  const { old, new: fresh, note, path, claim } = change;
  const lineOn = (side) => sides[side][(positions[side]?.line ?? 0) - 1] ?? '';
  if (path.length === 0 && !claim) return undefined;
  if (!positions.after) return 'it has no line';
  if (claim)
    return lineOn('after').includes(group.title) &&
      (claim.cause === 'field-removed' ||
        lineOn('after').includes(`"${path.at(-1)}"`) ||
        typeof path.at(-1) === 'number')
      ? undefined
      : 'it is not named';
  if (/^\s*\/\/ /.test(lineOn('after')) && old !== undefined && fresh !== undefined)
    return lineOn('after').includes(printable(note)) || note === 'it follows from that change'
      ? undefined
      : 'the remark is another';
  if (note === 'only its name differs')
    return lineOn('before').includes(old) && lineOn('after').includes(fresh) ? undefined : 'the names are others';
  if (fresh === undefined && !/\/\/ .* removed$/.test(lineOn('after'))) return 'the removal is not marked';
  for (const [side, json] of Object.entries({ before: old, after: fresh })) {
    if (json === undefined) continue;
    const line = lineOn(side);
    if (!showsValue(sides[side], positions[side].line - 1, json, !/^\s*"/.test(line)))
      return `${side} does not show its value`;
    const name = /^\s+("(?:[^"\\]|\\.)*"): /.exec(line)?.[1];
    if (name && !name.includes('<id>') && JSON.parse(name) !== path.at(-1)) return `${side} is at another field`;
  }
  const isPaired = old !== undefined && fresh !== undefined && !/^[[{]/.test(old);
  const [was, is] = ['before', 'after'].map((side) => lineOn(side).slice(positions[side]?.column - 1));
  return isPaired && was[0] === is[0] ? 'the cursor is not where the sides part' : undefined;
}

function checkEveryChange(sandbox: Sandbox): number {
  const open = opened(sandbox);
  const workspace = open.workspaceOf(sandbox.folder);
  const comparer = new Comparer(false, { listed: Infinity });
  checkSelection(workspace, selectFixtures(workspace), { comparer });
  const listed = comparer.explanation.groups.flatMap((group) => group.changes.map((change) => ({ group, change })));
  const byExplanation = new Map<string, typeof listed>();
  for (const each of listed)
    appendTo(byExplanation, `${each.group.hiddenBy ? 'earlier' : 'today'} ${each.change.file}`, each);
  const faults: string[] = [];
  let caughtOffByOne = 0;
  for (const [key, some] of byExplanation) {
    const under = key.split(' ')[0] as any;
    const { columns } = columnsOf(open, { file: sandbox.path(some[0].change.file), under });
    const textsOf = (side) => columns.lines[side].map(({ text }) => text.replace(/^( *)[+-] /, '$1'));
    const sides = { before: textsOf('before'), after: textsOf('after') };
    for (const { group, change } of some) {
      const positions = positionsOf(columns, addressOf(change, group.title));
      if (change.claim) sides.after = textsOf('after');
      const fault = faultOf(group, change, sides, positions);
      const below = (position) => position && { ...position, line: position.line + 1 };
      if (faultOf(group, change, sides, { before: below(positions.before), after: below(positions.after) }))
        caughtOffByOne++;
      const lines = ['before', 'after'].map((side) => sides[side][positions[side]?.line - 1]?.slice(0, 150));
      if (fault)
        faults.push(
          `${fault}: ${change.file} ${change.path.join('.')} ${change.old?.slice(0, 80)} → ${change.new?.slice(0, 80)} ${change.note} ${JSON.stringify(lines)}`,
        );
    }
  }
  assert.equal(
    faults.length,
    0,
    `${faults.length} of ${listed.length}:\n${faults.filter((_, at) => at % Math.ceil(faults.length / 8) === 0).join('\n')}`,
  );
  assert.ok(
    caughtOffByOne > 0.9 * listed.length,
    `the next line would pass for ${listed.length - caughtOffByOne} changes`,
  );
  return listed.length;
}

describeWithShared('Explain on the shared suites', 'corpus/suites', function () {
  this.timeout(300_000);
  for (const suite of readdirSync(SUITES).filter((name) => name.includes('+')))
    it(`opens each change of ${suite} on a line that holds it`, () => {
      const sandbox = lay(new Sandbox(), suite, '1');
      sandbox.git('init', '--initial-branch=main');
      sandbox.expect(0, 'init', '--yes');
      lay(sandbox.commit(), suite, '2');
      const underInit = checkEveryChange(sandbox);
      sandbox.run(['learn', '--apply']);
      const underLearned = checkEveryChange(sandbox);
      assert.ok(underInit >= underLearned && underLearned > 50, `${underInit} and ${underLearned} changes`);
    });
});
