import { symlinkSync } from 'node:fs';
import { diskHost } from '../../src/node/disk-host';
import { Comparer } from '../../src/project/check/comparer';
import { addRules } from '../../src/project/deny-list/add-rules';
import { spareNamesOf } from '../../src/project/deny-list/addition';
import { recorderAdditions } from '../../src/project/deny-list/recorder-rules';
import { isStreamed } from '../../src/project/fixtures/fixture-file';
import { Snapshot } from '../../src/project/git/snapshot';
import { ProblemError } from '../../src/project/host';
import { earlierVersions } from '../../src/project/git/earlier-recordings';
import { Project, Workspace } from '../../src/project/project';
import { UndoStore } from '../../src/project/restore/undo-store';
import { sides } from '../core/diff/sides';
import { DAY, describeLimits, OTHER_TOKEN, response, TOKEN } from '../core/signals/limits';
import { runHere } from '../support/in-process';
import { DENY_LIST, Sandbox } from '../support/sandbox';
import { wiremock } from '../support/several-files';

const range = (length, make: (index: number) => any) => Array.from({ length }, (_, index) => make(index));
const letters = (index) => index.toString(26).replace(/./g, (digit) => String.fromCharCode(97 + parseInt(digit, 26)));
const members = (count, make: (name: string) => [string, unknown]) =>
  Object.fromEntries(range(count, (index) => make(letters(index))));
const projectIn = (sandbox: Sandbox, host = diskHost()) => new Project(host, sandbox.folder, sandbox.path(DENY_LIST));
const run = (sandbox: Sandbox, line: string) => runHere(sandbox, ...line.split(' ')).output;
const json = (sandbox: Sandbox, line: string) => JSON.parse(run(sandbox, `${line} --format json`).stdout);

function inGit(files = {}) {
  const sandbox = new Sandbox(files);
  sandbox.git('init', '--initial-branch=main');
  return sandbox;
}

function findsConstant(fixtures: unknown[]) {
  const files = Object.fromEntries(fixtures.map((fixture, index) => [`fixtures/${index}.json`, fixture]));
  return JSON.stringify(recorderAdditions(projectIn(new Sandbox(files)), Object.keys(files))).includes('frozen');
}
/** The samples' clock is at a whole minute after 37 seconds. */
const same = (count, seconds = 37) => range(count, () => response({}, {}, seconds));
const others = (count) => range(count, (index) => response({}, {}, index + 1));
const mappings = (count) =>
  range(count, () => JSON.parse(JSON.stringify(Object.values(wiremock(0))[0]).replace(/:\d\d GMT/, ':00 GMT')));

function mayNameMore(evidence, named) {
  const overrides = [{ files: range(named, (index) => `${index}.json`), mask: ['a'] }];
  return spareNamesOf(projectIn(new Sandbox({ [DENY_LIST]: { overrides } })), evidence) > 0;
}

function addsAfterRivals(count) {
  const sandbox = new Sandbox({ [DENY_LIST]: {} });
  const disk = diskHost();
  let rivals = 0;
  const exclusively = (_, task) => {
    if (rivals < count) sandbox.write({ [DENY_LIST]: { mask: [`rival${rivals}`] } });
    rivals++;
    return task();
  };
  const host = { ...disk, exclusively };
  try {
    addRules(new Workspace(host, sandbox.folder), projectIn(sandbox, host), [
      { rule: { kind: 'mask', selector: 'ours' }, reason: 'noise' },
    ]);
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
  }
  return sandbox.read(DENY_LIST).includes('ours');
}

function listsFields(count) {
  const sandbox = new Sandbox({
    [DENY_LIST]: { mask: ['at'] },
    'fixtures/a.json': members(count, (name) => [`of_${name}`, { at: 1 }]),
  });
  return json(sandbox, 'rules').rules[0].fields.length === count;
}

function learnsFromLast(count) {
  const side = (step, requestId) => ({ a: range(count - 1, (index) => index + step / 4), requestId });
  const comparer = new Comparer(true, { examples: 1 });
  comparer.compare(
    { project: projectIn(new Sandbox()), path: 'a.json', name: 'a.json' },
    ...sides(side(1, TOKEN), side(2, OTHER_TOKEN)),
  );
  return comparer.plans({}).some(({ proposals }) => proposals.length > 0);
}

/** The earlier versions that are read of some fixtures, each of which was committed so many times. */
function history(fixtures, commits, length = 1) {
  const sandbox = inGit();
  const paths = range(fixtures, (index) => `fixtures/${index}.json`);
  for (let take = 0; take < commits; take++)
    sandbox.write(Object.fromEntries(paths.map((path) => [path, String(take).padEnd(length)]))).commit();
  return [...earlierVersions(projectIn(sandbox), paths).values()].flat().length;
}

describeLimits('history is read', [
  ['for three earlier versions', (n) => history(1, n + 1) === n, 3, 4],
  ['for fifty fixtures', (n) => history(n, 2) === n, 50, 51],
  ['up to 3 MiB', (length) => history(1, 2, length) === 1, 3 * 1024 * 1024, 3 * 1024 * 1024 + 1],
]);

// prettier-ignore
describeLimits('proposed rules', [
  ['take a time in four fixtures for a constant', (n) => findsConstant(same(n)), 4, 3],
  ['do so at a whole minute', (seconds) => findsConstant(same(4, seconds)), 37, 36],
  ['do so at any second that fifty share', (n) => findsConstant(same(n, 0)), 50, 49],
  ['do so only where more than half of the fixtures have it', (n) => findsConstant([...same(4), ...others(n)]), 3, 4],
  ['count five files of one request each as one fixture', (n) => findsConstant(mappings(n)), 20, 19],
  ['name up to five files for warnings', (n) => mayNameMore('warnings', n), 4, 5],
  ['name up to ten files for changes', (n) => mayNameMore('changes', n), 9, 10],
  ['are added though four other writers come first', addsAfterRivals, 4, 5],
  ["are learned from a file's first 200,000 changes", learnsFromLast, 200_000, 200_001],
]);

function isCassette(bytes) {
  const head = '\ninteractions: []';
  const sandbox = new Sandbox({ 'fixtures/a.yaml': '#'.padEnd(bytes - head.length) + head });
  return json(sandbox, 'check').fixtures.length === 1;
}

function streams(size) {
  const host = { ...diskHost(), stat: (path) => (path.endsWith('.jsonl') ? { isFolder: false, size } : undefined) };
  return isStreamed(projectIn(new Sandbox(), host).fixtureAt('fixtures/a.jsonl'));
}

function followsStagedLinks(count) {
  const sandbox = inGit({ 0: '[]' });
  for (let link = 1; link <= count; link++) symlinkSync(`${link - 1}`, sandbox.path(`${link}`));
  sandbox.git('add', '--all');
  return new Snapshot(diskHost(), sandbox.folder).realPath(sandbox.path(`${count}`)) === sandbox.path('0');
}

function keepsFirstRun(runs) {
  const sandbox = inGit({ 'a.json': '0' });
  const store = new UndoStore(new Workspace(diskHost(), sandbox.folder));
  for (let at = 1; at <= runs; at++) store.replace([[sandbox.path('a.json'), `${at}`]]);
  return sandbox.has('.git/fixture-guard-undo/1.json');
}

/** A fixture was accepted under the oldest of some deny-lists, and each later one hides more. */
function findsOldRules(versions) {
  const sandbox = inGit({ [DENY_LIST]: { mask: ['price'] }, 'fixtures/a.json': { price: 1, size: 1 } });
  run(sandbox, 'accept');
  sandbox.commit();
  for (let version = 1; version < versions; version++)
    sandbox
      .write({ [DENY_LIST]: { mask: ['price', 'size', `other${version}`] } })
      .git('commit', '--all', '--message', 'Edit');
  const { stdout } = run(sandbox.write({ 'fixtures/a.json': { price: 2, size: 2 } }), 'check --verbose');
  return stdout.includes('size') && !stdout.includes('price');
}

// prettier-ignore
describeLimits('a project', [
  ['knows a cassette by its first 64 KiB', isCassette, 65_536, 65_537],
  ['streams JSON Lines from 64 MiB on', streams, 64 * 1024 * 1024, 64 * 1024 * 1024 - 1],
  ['follows 40 staged links', followsStagedLinks, 40, 41],
  ['looks among 50 earlier deny-lists for the rules of an accepted fixture', findsOldRules, 50, 51],
  ['keeps 20 runs of "restore" to undo', keepsFirstRun, 20, 21],
  ['names 100 fields of a rule', listsFields, 100, 101],
]);

function namesAllKinds(count) {
  const sandbox = new Sandbox({ 'fixtures/a.json': [], ...members(count, (name) => [`fixtures/a.x${name}`, 'a']) });
  return run(sandbox, 'init --yes').stderr.match(/1 \.x/g)?.length === count;
}

function listsAllChoices(count) {
  const list = (from) =>
    range(6, (index) => ({
      id: from + index,
      title: `the ${letters(from + index)}`,
      size: from + index,
      by: letters(from * index + from),
    }));
  const side = (from) =>
    response(
      members(count, (name) => [`of_${name}`, list(from)]),
      {},
      from * DAY,
    );
  const { stdout } = run(new Sandbox({ 'old.json': side(100), 'new.json': side(900) }), 'learn old.json new.json');
  return stdout.match(/^ {2}shape/gm)?.length === count;
}

// prettier-ignore
describeLimits('on its page,', [
  ['init names five kinds of file that it passed over', namesAllKinds, 5, 6],
  ['learn lists ten choices', listsAllChoices, 10, 11],
]);
