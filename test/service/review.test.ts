import assert from 'node:assert/strict';
import { HARMLESS } from '../../src/project/check/verdict';
import { groupsIn, withoutFixtures } from '../../src/service/review/model';
import { changeRowsIn, groupRowsIn, reviewRows, rowsBelow } from '../../src/service/review/rows';
import { Ticks } from '../../src/service/review/ticks';
import { tasks } from '../../src/service/tasks/tasks';
import { CHANGE_ROOM, telling } from '../../src/service/telling';
import { statusRows } from '../../src/service/view-rows';
import { shop } from '../editor/support/recordings';
import { DENY_LIST, LOCK } from '../support/sandbox';
import { accepted, jobIn, statusesIn } from './open';

const [FERN, IVY, MOSS] = ['fern', 'ivy', 'moss'].map((name) => `fixtures/${name}.json`);
const plants = (...bodies) =>
  Object.fromEntries(['fern', 'ivy', 'moss'].map((name, at) => [`fixtures/${name}.json`, shop(1, name, bodies[at])]));
const garden = () =>
  accepted(plants()).write(plants({ price: 14, stock: undefined }, { price: 15 }, { inStock: true }));
const review = (sandbox, branch?) => tasks.changes(jobIn(sandbox), { branch });
const named = (reviews, title) => groupsIn(reviews).find(({ row }) => row.label === title);
const outline = (rows) => rows.flatMap((row) => [row.label, ...outline(rowsBelow(row)).map((line) => ` ${line}`)]);

describe('the review', () => {
  it('goes by impact, then endpoint, then field', () => {
    assert.deepEqual(outline(reviewRows(review(garden()), new Ticks())), [
      'Breaking',
      ' GET /plants/fern',
      '  stock removed',
      '   − 3',
      'Added',
      ' GET /plants/moss',
      '  inStock added',
      '   + true',
      'Values',
      ' Several endpoints',
      '  price changed',
      '   12 → 14',
      '   12 → 15',
    ]);
  });

  it('tells equal changes apart by their fixtures, and opens those past the first twenty', () => {
    const models = Array.from(
      { length: 25 },
      (_, at) => `fixtures/chat_basic_chat_functionality_gemini_${at}_can_have_a_conversation.json`,
    );
    const all = (n) => Object.fromEntries(models.map((path) => [path, { n }]));
    const [group] = groupRowsIn(reviewRows(review(accepted(all(1)).write(all(2))), new Ticks()));
    assert.equal(new Set(changeRowsIn(group).map(({ label }) => label.slice(0, CHANGE_ROOM))).size, 25);
    assert.ok(changeRowsIn(group).every(({ label }) => label.startsWith('1 → 2')));
    const rest = rowsBelow(group).at(-1);
    assert.deepEqual([rest.label, rowsBelow(rest).length], ['and 5 more', 5]);
  });

  it('shows where labels part, though they fork many times before that', () => {
    const words = ['testSet', 'Description/', 'mappings/', 'organizations_', 'teams_', 'members_'];
    const forks = words.map((_, at) => `${words.slice(0, at).join('')}Other`);
    const labels = [...forks, ...['first', 'second'].map((end) => `${words.join('')}${end}.json`)];
    assert.equal(new Set(telling(labels).map((label) => label.slice(0, CHANGE_ROOM))).size, labels.length);
  });

  it('keeps the words at which labels part', () => {
    const labels = ['POST /v2/shipments/{id}/buy', 'POST /v2/shipments/{id}/refund', 'GET /v2/shipments'];
    assert.deepEqual(telling(labels), ['POST /…buy', 'POST /…refund', 'GET /v2/shipments']);
    assert.deepEqual(telling(['GET /orgs/the-test-org', 'GET /orgs/the-test-org/teams'])[0], 'GET /orgs/the-test-org');
  });
});

describe('a tick', () => {
  const ticked = (sandbox, ...titles) => {
    const ticks = new Ticks();
    ticks.set(
      titles.map((title) => named(review(sandbox), title)),
      true,
    );
    return new Ticks(JSON.parse(JSON.stringify(ticks.stored)));
  };

  it('lasts through other edits, and lapses when its group gains or changes a value', () => {
    const sandbox = garden();
    const ticks = ticked(sandbox, 'price changed');
    const holdsAfter = (files) => ticks.has(named(review(sandbox.write(files)), 'price changed'));
    assert.equal(holdsAfter({ [IVY]: shop(1, 'ivy', { price: 15, stock: 4 }) }), true);
    assert.equal(holdsAfter({ [IVY]: shop(1, 'ivy', { price: 16 }) }), false);
    assert.equal(holdsAfter({ [IVY]: shop(1, 'ivy', { price: 15 }), [MOSS]: shop(1, 'moss', { price: 15 }) }), false);
  });

  it('lapses when a part changes that the list shortens', () => {
    const sandbox = accepted({ [FERN]: { password: 'one' } }).write({ [FERN]: { password: 'two' } });
    const ticks = ticked(sandbox, 'password changed');
    assert.equal(ticks.has(groupsIn(review(sandbox.write({ [FERN]: { password: 'three' } })))[0]), false);
  });

  it('lapses when its change turns out worse, and does not carry over to a branch', () => {
    const sandbox = garden();
    const ticks = ticked(sandbox, 'price changed');
    const group = named(review(sandbox), 'price changed');
    const others = [
      { ...group, impact: 'noise' },
      { ...group, impact: 'breaking' },
      named(review(sandbox, 'main'), 'price changed'),
    ];
    assert.deepEqual(
      others.map((each: any) => ticks.has(each)),
      [true, false, false],
    );
  });

  it('readies the fixtures whose groups are all ticked, and stays on what is left of its group', () => {
    const sandbox = garden();
    const ticks = ticked(sandbox, 'price changed');
    const reviews = review(sandbox);
    const { ready, waiting, unticked } = ticks.readinessOf(reviews);
    assert.deepEqual(
      [ready, waiting, unticked.map(({ row }) => row.label)],
      [[sandbox.path(IVY)], 2, ['stock removed', 'inStock added']],
    );
    tasks.accept(jobIn(sandbox), { files: ready });
    const now = review(sandbox);
    assert.ok(ticks.has(named(now, 'price changed')));
    assert.deepEqual(
      outline(reviewRows([withoutFixtures(reviews[0], new Set(ready))], ticks)).slice(-2),
      outline(reviewRows(now, ticks)).slice(-2),
    );
  });
});

describe('accepting in the editor', () => {
  it('leaves a fixture that changed again since it was listed', () => {
    const sandbox = garden();
    const [{ versions }] = review(sandbox);
    sandbox.write({ [IVY]: shop(1, 'ivy', { price: 'free' }) });
    const { files, left } = tasks.accept(jobIn(sandbox), {
      files: [IVY, MOSS].map((path) => sandbox.path(path)),
      versions,
    });
    assert.deepEqual([files, left], [[sandbox.path(MOSS)], ['1 fixture that changed again meanwhile']]);
  });

  it('gives the real reason for each fixture that it leaves', () => {
    const leftIn = (sandbox) => tasks.accept(jobIn(sandbox), { only: HARMLESS }).left;
    assert.deepEqual(leftIn(garden()), ['1 fixture with a breaking change']);
    assert.deepEqual(leftIn(accepted(plants()).write({ [DENY_LIST]: { mask: ['price'] } })), [
      '3 fixtures whose rules changed',
    ]);
    assert.match(leftIn(garden().remove('.git'))[0], /^3 fixtures whose changes are not known \(.*git/);
  });

  it('is taken back to the byte, unless the lock was written since', () => {
    const sandbox = garden();
    const lock = sandbox.read(LOCK);
    const [first, second] = [IVY, MOSS].map(
      (path) => tasks.accept(jobIn(sandbox), { files: sandbox.path(path) }).rewritten,
    );
    assert.throws(() => tasks.undoAccept(jobIn(sandbox), first), /has changed since/);
    for (const rewritten of [second, first]) tasks.undoAccept(jobIn(sandbox), rewritten);
    assert.equal(sandbox.read(LOCK), lock);
  });

  it('has one row for a rename, and takes it whole by either name', () => {
    const renamed = 'fixtures/bracken.json';
    const sandbox = accepted(plants())
      .remove(FERN)
      .write({ [renamed]: shop(1, 'fern', { stock: undefined }) });
    const standings = [FERN, renamed].map(
      (path) => [path, tasks.inspect(jobIn(sandbox), sandbox.path(path)).standing] as const,
    );
    assert.deepEqual(outline(statusRows(standings)), ['New', ' bracken.json']);
    const titles = groupsIn(tasks.changes(jobIn(sandbox), { files: sandbox.path(FERN) })).map(({ row }) => row.label);
    assert.deepEqual(titles, ['stock removed', 'fixture renamed']);
    assert.deepEqual(tasks.accept(jobIn(sandbox), { files: sandbox.path(FERN) }).files, [sandbox.path(renamed)]);
    assert.deepEqual(new Set(Object.values(statusesIn(sandbox))), new Set(['unchanged']));
  });
});
