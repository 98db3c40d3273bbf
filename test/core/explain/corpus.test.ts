import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { Explainer } from '../../../src/core/explain/explainer';
import { rootOf } from '../../../src/core/json/document';
import { readDocument } from '../../../src/core/json/read';
import { spanOf } from '../../../src/core/json/spans';
import { childrenOf } from '../../../src/core/json/value';
import { guessOpening } from '../../../src/core/rules/opening';
import { compileRules, NO_RULES } from '../../../src/core/rules/rule-set';
import { View } from '../../../src/core/rules/view';
import { planChanges, rulesIn } from '../../support/planning';
import { describeWithShared, sharedPath } from '../../support/shared-data';

const EDITS_PER_PROJECT = Number(process.env.CORPUS_EDITS ?? 100);
const filesIn = (folder: string) =>
  readdirSync(sharedPath('corpus', folder))
    .filter((file) => file.endsWith('.json'))
    .sort();
const bytesOf = (folder: string, file: string) => readFileSync(sharedPath('corpus', folder, file));
const rulesFor = (file: string, proposals: readonly any[]) => compileRules(rulesIn(proposals, file));
const report = (line: string) => process.env.CORPUS_FIGURES && console.log(line);

function run(from: string, to: string, proposals: readonly any[] = []) {
  const view = (folder: string, file: string) =>
    new View(readDocument(bytesOf(folder, file)), rulesFor(file, proposals));
  return planChanges(filesIn(from).map((file) => [file, view(from, file), view(to, file)]));
}

function tally({ groups }: ReturnType<Explainer['finish']>) {
  const shown = groups.filter(({ impact }) => impact !== 'noise');
  return { shown, labels: shown.map(({ label }) => label), changes: groups.reduce((sum, { count }) => sum + count, 0) };
}

/** Each string with a letter, in headers and bodies too, by its path. Names in a header list are not values. */
function textsOf(value: any, name = '', path = '', found = new Map<string, any>()) {
  const opened = guessOpening(name, value, { depth: 0, layers: 0 }, NO_RULES)?.value ?? value;
  if (opened.type === 'string' && /[A-Za-z]/.test(opened.text())) found.set(path, opened);
  childrenOf<any>(opened).forEach((child, at) => {
    const key = opened.type === 'object' ? opened.key(at) : undefined;
    textsOf(child, key ?? name, `${path}/${key ?? at}`, found);
  });
  return found;
}

/** The new file with one text that held still edited, for each such text that is spelt out in the file. */
function editsOf(from: string, to: string, file: string) {
  const bytes = bytesOf(to, file);
  const olds = textsOf(rootOf(readDocument(bytesOf(from, file))));
  return [...textsOf(rootOf(readDocument(bytes)))].flatMap(([path, value]) => {
    const { start, end } = spanOf(value);
    const offset = end - start < 2000 ? bytes.subarray(start, end).indexOf(value.text()) : -1;
    if (olds.get(path)?.text() !== value.text() || offset < 0) return [];
    const edited = (style: number) => {
      const text: string = value.text();
      const fresh = [
        `${text} edited`,
        text.replace(/[A-Za-z](?=[^A-Za-z]*$)/, (letter) => (letter === 'q' ? 'z' : 'q')),
        'something else',
      ][style % 3];
      return Buffer.concat([
        bytes.subarray(0, start + offset),
        Buffer.from(fresh),
        bytes.subarray(start + offset + Buffer.byteLength(text)),
      ]);
    };
    return [{ file, path, edited }];
  });
}

describeWithShared('real re-recordings', 'corpus', function () {
  this.timeout(600_000);

  it('fit on a page with no set-up, with the real changes outside the fold', () => {
    const { shown, labels, changes } = tally(run('history/1', 'history/2').explanation);
    report(`history 1 to 2: ${changes} changes, ${shown.length} groups`);
    assert.ok(shown.length <= 30);
    for (const label of ['required_approving_review_count', 'allow_forking', 'accept'])
      assert.ok(labels.includes(label), label);
  });

  it('have at most half the changes under rules learned from the recording before', () => {
    const proposals = run('history/1', 'history/2').proposals;
    const plain = tally(run('history/2', 'history/3').explanation);
    const { shown, labels, changes } = tally(run('history/2', 'history/3', proposals).explanation);
    report(
      `history 2 to 3: ${plain.changes} changes, ${plain.shown.length} groups; ${proposals.length} rules: ${changes}, ${shown.length}`,
    );
    assert.ok(changes <= plain.changes / 2 && shown.length <= 30 && proposals.length <= 30);
    for (const label of ['state_reason', 'web_commit_signoff_required', 'access-control-expose-headers'])
      assert.ok(labels.includes(label), label);
    assert.ok(
      shown
        .flatMap(({ changes }) => changes.flatMap(({ words }) => words ?? []))
        .some(({ op, text }) => op === 'added' && text.includes('dir="auto"')),
    );
  });

  const projects = readdirSync(sharedPath('corpus/old')).map((project) => [`old/${project}`, `new/${project}`]);
  for (const [from, to] of [['history/1', 'history/2'], ...projects]) {
    it(`still show an edit to a text that held still, under the rules learned from ${from}`, () => {
      const proposals = run(from, to).proposals;
      const all = filesIn(from).flatMap((file) => editsOf(from, to, file));
      const edits = all.filter((_, at) => at % Math.max(1, Math.floor(all.length / EDITS_PER_PROJECT)) === 0);
      const unedited = new Map();
      const missed = edits.filter(({ file, edited }, at) => {
        const rules = rulesFor(file, proposals);
        const shownBetween = (before: Buffer, after: Buffer) => {
          const explainer = new Explainer();
          explainer.add(file, new View(readDocument(before), rules), new View(readDocument(after), rules));
          return tally(explainer.finish()).shown.flatMap(({ changes }) =>
            changes.map((change) => [change.path, change.new, change.words]),
          );
        };
        const [old, fresh] = [bytesOf(from, file), bytesOf(to, file)];
        if (!unedited.has(file)) unedited.set(file, shownBetween(old, fresh));
        // The edit must show on its own, and amid all that the re-recording moved.
        return (
          shownBetween(fresh, edited(at)).length === 0 ||
          isDeepStrictEqual(shownBetween(old, edited(at)), unedited.get(file))
        );
      });
      const [plain, learned] = [[], proposals].map((rules) => tally(run(from, to, rules).explanation));
      report(
        `${from}: ${plain.changes} changes, ${plain.shown.length} groups; ${proposals.length} rules: ${learned.changes}; ${edits.length - missed.length}/${edits.length}`,
      );
      assert.ok(edits.length >= 50);
      assert.ok(missed.length <= edits.length / 100, missed.map(({ file, path }) => file + path).join('\n'));
    });
  }
});
