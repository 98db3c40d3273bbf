import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import YAML from 'yaml';
import { recordingOf } from '../../src/service/recording';
import { Survey } from '../../src/service/survey';
import { tasks } from '../../src/service/tasks/tasks';
import { cassetteOf, inventor } from '../support/credentials';
import { runHere } from '../support/in-process';
import { DENY_LIST, Sandbox } from '../support/sandbox';
import { accepted, jobIn, opened, textAt } from './open';

const A = 'fixtures/a.json';
const invent = inventor();
const DATE = 'Tue, 01 Jan 2030 10:17:23 GMT';
const packed = (body) => [gzipSync(JSON.stringify(body)).toString('hex')];
const exchange = (response, path = '/orders') => ({
  scope: 'https://shop.test',
  method: 'POST',
  path,
  status: 201,
  rawHeaders: ['Date', DATE],
  response,
});
const order = () => ({ createdAt: '2030-01-01T10:17:22Z', total: 5, lines: [{ createdAt: '2030-01-01T10:17:21Z' }] });
const recording = (sandbox, at?, drafts?): any => recordingOf(opened(sandbox, drafts), { file: sandbox.path(A), at });

describe('an open recording', () => {
  const sandbox = new Sandbox({ [A]: [exchange(packed(order())), exchange(packed(order()), '/carts')] });

  it('is what show prints, with an outline, and follows unsaved edits', () => {
    const { text, outline } = recording(sandbox);
    assert.equal(text, runHere(sandbox, 'show', A).output.stdout);
    assert.deepEqual(
      outline.map(({ name, first, last }) => [name, first, last]),
      [
        ['1. POST /orders → 201', 0, 14],
        ['2. POST /carts → 201', 16, 30],
      ],
    );
    assert.match(recording(sandbox, undefined, { [A]: JSON.stringify([exchange({ total: 9 })]) }).text, /"total": 9/);
  });

  it('marks each warning at each of its fields, with its path, its value and its evidence', () => {
    const { text, marks } = recording(sandbox);
    const inLines = marks.filter(({ message }) => message.startsWith('"lines[]'));
    assert.deepEqual(
      inLines.map(({ severity, range }) => [severity, textAt(text, range)]),
      [
        ['warning', '"2030-01-01T10:17:21Z"'],
        ['hint', '"2030-01-01T10:17:21Z"'],
      ],
    );
    assert.equal(
      inLines[1].message,
      `"lines[].createdAt" in the response's body, now 2030-01-01T10:17:21Z, is likely to move: 2 s from this recording's Date header`,
    );
  });

  it('has one summary on each packed body of its file, and counts warnings as scan does', () => {
    const { marks, standing, fixables } = tasks.inspect(jobIn(sandbox), sandbox.path(A));
    const summaries = marks.filter(({ code }) => code === 'packed-body');
    assert.deepEqual(
      summaries.map(({ message }) => message.split(':')[0]),
      ['2 warnings in this packed body', '2 warnings in this packed body'],
    );
    assert.deepEqual(
      fixables.map(({ name }) => name),
      ['date'],
    );
    assert.equal(standing.warnings, sandbox.json(0, 'scan').warnings.length);
    assert.equal(recording(sandbox, { path: summaries[1].path }).position.line, 24);
  });

  it("takes YAML's binary for packed, and a URL's query for spelt out", () => {
    const codes = (path, content) => {
      const own = new Sandbox({ [path]: content });
      return tasks.inspect(jobIn(own), own.path(path)).marks.map(({ code }) => code);
    };
    const cassette: any = cassetteOf({ path: `/a?nonce=${invent.token(24)}` });
    assert.deepEqual(codes(A, cassette), ['nonce']);
    cassette.interactions[0].response.body.string = Buffer.from(JSON.stringify({ requestId: invent.uuid() }));
    assert.deepEqual(codes('cassettes/a.yaml', YAML.stringify(cassette, { version: '1.1' })), ['nonce', 'packed-body']);
  });

  it('marks a secret at its field, and holds none of it', () => {
    const key = invent.github();
    const found = recording(new Sandbox({ [A]: [exchange(packed({ token: key }))] }));
    assert.equal(textAt(found.text, found.marks.find(({ code }) => code === 'secret').range), '"ghp_…"');
    assert.ok(!JSON.stringify(found).includes(key.slice(6)));
  });

  it('fades what each rule covers, and no more', () => {
    const body = { id: 'ord_4Kq81xTz07Lm', link: '/orders/ord_4Kq81xTz07Lm/pay', debug: 1, total: 5 };
    const rules = { decode: ['response'], ids: ['id'], deny: ['debug'], mask: ['$[*].rawHeaders[1]'] };
    const { text, faded, rules: named } = recording(new Sandbox({ [DENY_LIST]: rules, [A]: [exchange(packed(body))] }));
    assert.deepEqual(faded.map(({ range, rule }) => [textAt(text, range), named[rule].text]).sort(), [
      ['  "debug": 1,', 'deny debug'],
      [DATE, 'mask $[*].rawHeaders[1]'],
      [body.id, 'ids id'],
      [body.id, 'ids id'],
    ]);
  });

  it('opens at the value under the cursor, and names the field on a line', () => {
    const own = new Sandbox({ [A]: [exchange({ name: 'Fern', total: 5 })] });
    const line =
      own
        .read(A)
        .split('\n')
        .findIndex((text) => text.includes('"total"')) + 1;
    const { text, position } = recording(own, { position: { line, column: 8 } });
    assert.equal(text.split('\n')[position.line - 1].trim(), '"total": 5');
    assert.equal(
      tasks.fieldsAt(jobIn(own), { file: own.path(A), position, isInRecording: true })[0].selector,
      '$[*].response.total',
    );
  });
});

describe('Show Contract', () => {
  it('gives what contract prints, and the earlier side by the lock or by a branch', () => {
    const sandbox = accepted({ [A]: [exchange({ total: 5 })], 'fixtures/b.json': [exchange({ n: 1 }, '/carts')] });
    const printed = () => runHere(sandbox, 'contract').output.stdout;
    const text = (side, branch?) => tasks.contract(jobIn(sandbox), { folder: sandbox.folder, side, branch });
    const before = printed();
    sandbox.write({ [A]: [exchange({ total: '5' })], 'fixtures/c.json': [exchange({ m: true }, '/tills')] });
    assert.notEqual(printed(), before);
    assert.deepEqual([text('current'), text('earlier'), text('earlier', 'main')], [printed(), before, before]);
  });
});

describe('what the editor says of a project', () => {
  const marksOn = (sandbox) => {
    const reports = [];
    new Survey((batch) => reports.push(...batch.reports)).all(opened(sandbox));
    return reports
      .filter(({ standing }) => !standing)
      .flatMap(({ file, marks }) =>
        marks.map(({ range, message }) => `${file.slice(sandbox.folder.length + 1)}:${range.start.line} ${message}`),
      );
  };

  it('names the fixture that guards a side file', () => {
    const stub = {
      uuid: 'a',
      request: { method: 'GET', url: '/a' },
      response: { status: 200, bodyFileName: 'a.json' },
    };
    const rules = { fixtures: ['mappings/*.json'], sideFiles: [{ at: 'bodyFileName', in: '../__files' }] };
    const sandbox = accepted({
      [DENY_LIST]: rules,
      'mappings/a.json': stub,
      '__files/a.json': {},
      '__files/b.json': {},
    });
    const owners = (path) => tasks.ownersOf(jobIn(sandbox), sandbox.path(path));
    assert.deepEqual(['__files/a.json', '__files/b.json'].map(owners), [[sandbox.path('mappings/a.json')], []]);
  });

  it('reports a deleted deny-list as that', () => {
    const sandbox = accepted({ [A]: 1 }).remove(DENY_LIST);
    assert.match(marksOn(sandbox).join('\n'), /^fixture-guard\.jsonc:1 this deny-list is gone[^\n]*$/);
    const { lens, actions } = tasks.inspect(jobIn(sandbox), sandbox.path(A)).standing;
    assert.deepEqual([lens, actions], ['✗ Not checked · fixture-guard.jsonc is missing', ['init']]);
  });

  it('lists an override that names no file', () => {
    const sandbox = accepted({ [A]: 1, [DENY_LIST]: { overrides: [{ files: [A, 'fixture/b.json', '!c.json'] }] } });
    assert.deepEqual(marksOn(sandbox), ['fixture-guard.jsonc:6 the glob "fixture/b.json" finds no fixture']);
  });
});
