import assert from 'node:assert/strict';
import { renameSync } from 'node:fs';
import { relative } from 'node:path';
import { diskHost } from '../../src/node/disk-host';
import { OpenFolders } from '../../src/service/open-folders';
import { Survey } from '../../src/service/survey';
import { statusRows } from '../../src/service/view-rows';
import { DENY_LIST, LOCK, Sandbox } from '../support/sandbox';
import { accepted, opened } from './open';

/** A survey that has been through the sandbox once, and an editor's picture of it. */
function surveyed(sandbox: Sandbox, open = () => opened(sandbox)) {
  const reports = new Map();
  const batches = [];
  const survey = new Survey((batch) => {
    batches.push(batch);
    for (const report of batch.reports)
      reports.set(relative(sandbox.folder, report.file).replaceAll('\\', '/'), report);
    for (const file of batch.gone) reports.delete(relative(sandbox.folder, file).replaceAll('\\', '/'));
  });
  survey.all(open());
  const statuses = () =>
    Object.fromEntries([...reports].flatMap(([path, { standing }]) => (standing ? [[path, standing.status]] : [])));
  const touch = (...paths) =>
    survey.touched(
      open(),
      paths.map((path) => sandbox.path(path)),
    );
  return { survey, reports, batches, statuses, touch };
}

describe('the survey of a workspace', () => {
  const files = { 'fixtures/a.json': [1], 'fixtures/b.json': [2], 'fixtures/sub/c.json': [3] };

  it('gives the statuses that the command line gives', () => {
    const sandbox = accepted(files).write({ 'fixtures/a.json': [9], 'fixtures/d.json': [4], 'fixtures/e.json': '[' });
    assert.deepEqual(surveyed(sandbox.remove('fixtures/b.json')).statuses(), sandbox.statuses(2));
  });

  it('hands over only what differs', () => {
    const sandbox = accepted(files);
    const { survey, batches } = surveyed(sandbox);
    batches.length = 0;
    survey.all(opened(sandbox.write({ 'fixtures/b.json': [5] })));
    assert.deepEqual(
      batches.flatMap(({ reports }) => reports.map(({ file }) => file)),
      [sandbox.path('fixtures/b.json')],
    );
  });

  it('needs no full pass for an edited fixture, or for files and folders that are not ours', () => {
    const sandbox = accepted(files);
    const { touch, statuses } = surveyed(sandbox);
    sandbox.write({ 'fixtures/a.json': [7], 'build/out.json': [] });
    assert.equal(touch('fixtures/a.json', 'build', 'build/out.json', 'deleted.txt'), false);
    assert.equal(statuses()['fixtures/a.json'], 'changed');
  });

  it('needs one for either end of a moved folder, and for the files that govern', () => {
    const sandbox = accepted(files);
    const { touch } = surveyed(sandbox);
    renameSync(sandbox.path('fixtures/sub'), sandbox.path('fixtures/moved'));
    for (const path of ['fixtures/sub', 'fixtures/moved', DENY_LIST, LOCK, '.gitignore']) assert.ok(touch(path), path);
  });

  it('marks a glob that finds nothing, and takes the mark away again', () => {
    const sandbox = accepted(files).write({ [DENY_LIST]: { fixtures: ['fixtures/**', 'nowhere/*'] } });
    const { survey, reports } = surveyed(sandbox);
    assert.deepEqual(
      reports.get(DENY_LIST).marks.map(({ range }) => range.start),
      [{ line: 4, column: 5 }],
    );
    survey.all(opened(sandbox.write({ [DENY_LIST]: {} })));
    assert.equal(reports.has(DENY_LIST), false);
  });

  it('reports a fixture once where open folders nest', () => {
    const sandbox = accepted(files);
    const { batches } = surveyed(
      sandbox,
      () => new OpenFolders(diskHost(), [sandbox.folder, sandbox.path('fixtures/sub')]),
    );
    const names = batches.flatMap(({ reports }) => reports.map(({ standing }) => standing.name));
    assert.deepEqual(names, ['fixtures/a.json', 'fixtures/b.json', 'c.json']);
  });

  it('comes in small batches, and is listed in pages', () => {
    const many = Array.from({ length: 450 }, (_, index) => [`fixtures/${index}.json`, [index]]);
    const { batches, reports } = surveyed(new Sandbox(Object.fromEntries(many)));
    assert.ok(batches.every((batch) => batch.reports.length <= 100));
    const [group] = statusRows([...reports].map(([path, { standing }]) => [path, standing] as const));
    assert.deepEqual(
      group.children.map(({ children }) => children.length),
      [200, 200, 50],
    );
  });
});
