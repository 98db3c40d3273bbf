import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { readDocument } from '../../src/core/json/read';
import { triedFile, triedOnChanges, triedOnWarnings } from '../../src/core/propose/offer-trial';
import { REASONS } from '../../src/core/propose/plan';
import { causeOfWarning } from '../../src/core/propose/planner';
import { differencesOf } from '../../src/core/propose/trial';
import { NO_RULES } from '../../src/core/rules/rule-set';
import { View } from '../../src/core/rules/view';
import { diffOfViews, viewOfValue } from '../../src/library/views';
import { isSure, sureAmong } from '../../src/project/deny-list/addition';
import { withAdditions } from '../../src/project/deny-list/edit';
import { tidied } from '../../src/project/deny-list/tidy';
import { proposalJson } from '../../src/report/json-report';
import { runHere } from '../support/in-process';
import { DENY_LIST, Sandbox } from '../support/sandbox';

const A = 'fixtures/a.json';
const HOUR = 3_600_000;
const clockOf = (day: number) => Date.UTC(2030, 0, day, 10, 11, 12 + day);
const timeOf = (day: number, later = 0) => new Date(clockOf(day) + later).toISOString();
const viewOf = (value) => new View(readDocument(JSON.stringify(value)), NO_RULES);
const proposal = (kind, selector: string, more = {}) => ({ rule: { kind, selector }, reason: 'why', ...more });
const call = (day: number, response) => ({
  scope: 'https://api.example.com',
  method: 'GET',
  path: '/things',
  status: 200,
  response,
  rawHeaders: ['Date', new Date(clockOf(day)).toUTCString(), 'Content-Type', 'application/json'],
});

function run(sandbox: Sandbox, code: number, ...words: string[]) {
  const { output } = runHere(sandbox, ...words);
  assert.equal(output.code, code, `${words.join(' ')}:\n${output.stdout}${output.stderr}`);
  return output.stdout + output.stderr;
}

function guarded(files) {
  const sandbox = new Sandbox(files);
  sandbox.git('init');
  run(sandbox, 0, 'accept');
  return sandbox.commit();
}

describe('the trial of an offer', () => {
  /** Each change is its own group, named by its path. */
  function tried(before, after, offers: Record<string, any[]>, others: any[] = []) {
    const views = [viewOf(before), viewOf(after)] as const;
    const changes = differencesOf(...views).map((difference) => ({ difference, groupKey: difference.path.join('.') }));
    const plan = {
      proposals: [...Object.values(offers).flat(), ...others],
      offers: new Map(Object.entries(offers).map(([key, proposals]) => [key, { proposals }])),
    };
    return triedOnChanges(plan, [triedFile('a', ...views, changes as any)], new Set(Object.keys(offers)));
  }

  it('withholds one that does not clear its group, and learns nothing from it', () => {
    const plan = tried(
      { x: 'p', y: 'p' },
      { x: 'q', y: 'q' },
      { x: [proposal('times', 'x')], y: [proposal('mask', 'y')] },
    );
    assert.match(plan.offers.get('x')?.whyNot ?? '', /do not clear it/);
    assert.deepEqual(plan.proposals, [proposal('mask', 'y')]);
  });

  it('withholds one that hides a listed change, and no other', () => {
    const [before, after] = [1, 2].map((n) => ({ x: n, y: n, order: { x: n } }));
    const plan = tried(before, after, { x: [proposal('mask', 'x')], y: [proposal('mask', 'y')] });
    assert.match(plan.offers.get('x')?.whyNot ?? '', /hide a listed change/);
    assert.deepEqual(plan.proposals, [proposal('mask', 'y')]);
  });

  it('gives one the other rules without which it does nothing', () => {
    const [before, after] = [1, 2].map((n) => ({ body: JSON.stringify({ x: n }) }));
    const [mask, decode] = [proposal('mask', 'x'), proposal('decode', 'body')];
    const plan = tried(before, after, { 'body.x': [mask] }, [proposal('mask', 'z'), decode]);
    assert.deepEqual(plan.offers.get('body.x'), { proposals: [mask, decode] });
  });

  it('withholds one that leaves its warning, and says why an empty one is empty', () => {
    const cause = causeOfWarning('a', '$.fetchedAt');
    const files = [{ path: 'a', after: viewOf({ fetchedAt: timeOf(1) }), causes: [cause] }];
    const whyNot = (...proposals) =>
      triedOnWarnings({ proposals, offers: new Map([[cause, { proposals }]]) }, files).get(cause)?.whyNot;
    assert.match(whyNot(proposal('mask', 'other')) ?? '', /do not clear it/);
    assert.equal(whyNot(), 'no rule reaches it');
    assert.equal(whyNot(proposal('mask', 'fetchedAt')), undefined);
  });

  it('leaves only offers that clear their group and hide no listed change', () => {
    const token = fc.uuid({ version: 4 });
    const record = fc.record({
      ids: fc.tuple(token, token),
      isNew: fc.boolean(),
      isEdited: fc.boolean(),
      place: fc.constantFrom('order', 'owner', 'meta'),
      expiresIn: fc.constantFrom(HOUR, 24 * HOUR),
    });
    const recording = (records, isPacked: boolean, hasClock: boolean, side: number) => {
      const day = 1 + 7 * side;
      const bodies = records.map(({ ids, isNew, isEdited, place, expiresIn }) => ({
        [place]: {
          id: ids[isNew || isEdited ? side : 0],
          created_at: isNew ? timeOf(day) : '2020-02-03T04:05:06Z',
          updated_at: isNew ? timeOf(day) : `2021-02-0${isEdited ? 1 + side : 1}T04:05:06Z`,
          expires_at: timeOf(isNew ? day : 1, expiresIn),
          total: isEdited ? side : 0,
        },
      }));
      return hasClock ? bodies.map((body) => call(day, isPacked ? JSON.stringify(body) : body)) : bodies;
    };
    let offered = 0;
    fc.assert(
      fc.property(fc.array(record, { minLength: 1, maxLength: 4 }), fc.boolean(), fc.boolean(), (...given) => {
        const groupsUnder = (rules) =>
          diffOfViews(...([0, 1].map((side) => viewOfValue(recording(...given, side), rules)) as [View, View])).groups;
        const pathsOf = (groups) => groups.flatMap(({ changes }) => changes.map(({ path }) => path.join('.')));
        const groups = groupsUnder(undefined);
        for (const group of groups.filter(({ rules }) => Object.keys(rules).length > 0)) {
          offered++;
          const left = pathsOf(groupsUnder(group.rules));
          for (const path of pathsOf([group])) assert.ok(!left.includes(path), `${path} is not cleared`);
          for (const path of pathsOf(groups.filter(({ likelyNoise }) => !likelyNoise)))
            assert.ok(left.includes(path), `${path} is hidden`);
        }
      }),
      { seed: 15, numRuns: 60 },
    );
    assert.ok(offered > 60);
  });
});

describe('evidence', () => {
  const evident = proposal('mask', 'x', { evidence: 'moved in 3 of 3 recordings,\nas 41 → 57' });

  it('stands on one line beside its rule, and in JSON', () => {
    assert.match(withAdditions('{}', [evident]).text, /"x" \/\/ why: moved in 3 of 3 recordings, as 41 → 57\n/);
    assert.match(JSON.stringify(proposalJson(evident)), /"evidence":"moved in 3/);
  });

  it('goes with its rule when a wider one replaces that', () => {
    const narrow = { ...evident, rule: { kind: 'mask', selector: '$.x' }, reason: REASONS.dated };
    const { text } = withAdditions('{}', [narrow, proposal('mask', 'x')]);
    assert.doesNotMatch(tidied(text, () => false).text, /moved in/);
  });

  it('leaves a doubtful proposal to the person, with what leans on it and what only opens its way', () => {
    const opening = proposal('decode', 'body');
    const doubtful = proposal('clock', 'timestamp', { isDoubtful: true, requires: [opening] });
    const leaning = proposal('mask', 'y', { requires: [doubtful] });
    assert.equal(isSure(leaning), false);
    assert.deepEqual(sureAmong([opening, doubtful, leaning, evident]), [evident]);
  });
});

describe('scan', () => {
  it("lists what only git's history calls for, and --apply takes it", () => {
    const recorded = (day: number) => ({ [A]: [call(day, { shard: 40 + day * day })] });
    const sandbox = guarded(recorded(1));
    for (const day of [2, 3, 4]) run(sandbox.write(recorded(day)).commit(), 0, 'accept');
    assert.match(run(sandbox, 0, 'scan'), /git's history, with no warning:\n {2}mask shard .*moved in 3 of 3/);
    assert.match(run(sandbox, 0, 'scan', '--apply'), /Adds mask shard[^]*Rewrites the lock's entries for 1 fixture/);
  });

  it('lists a doubtful proposal apart, and --apply leaves it', () => {
    const sandbox = guarded({ [A]: { runners: [{ name: 'Ada', elapsed_ms: 2345 }], timestamp: timeOf(1) } });
    assert.match(run(sandbox, 0, 'scan'), /Your choice, since only a name speaks for them.*\n {2}\w+ /);
    assert.match(run(sandbox, 0, 'scan', '--apply'), /No rule to add[^]*Left to you/);
  });
});

describe('learn --apply', () => {
  it('leaves nothing for check to fail on, where the last write stands in for a clock', () => {
    const recorded = (day: number) => ({
      [A]: { id: `ord_4Kq81xPz${day}${'abc'[day]}9Q`, created_at: timeOf(day * 9), updated_at: timeOf(day * 9) },
    });
    const sandbox = guarded(recorded(1)).write(recorded(2));
    run(sandbox, 0, 'learn', '--apply');
    assert.doesNotMatch(runHere(sandbox, 'check').output.stdout, /learn --apply/);
  });
});

describe('rules that can be made stricter', () => {
  const recorded = (day: number, later = HOUR) => ({
    [A]: [call(day, { expires_at: timeOf(day, later), mood: 'calm' })],
  });
  const withRules = (rules: string) =>
    guarded({
      ...recorded(1),
      [DENY_LIST]: `{\n"headers": ["rawHeaders"],\n"clock": ["$..rawHeaders.date"],\n${rules}\n}`,
    });

  it('turns a mask on a fresh time into a rule that sees an old one, with no fixture failing', () => {
    const made = (day: number, at = timeOf(day)) => ({ [A]: [call(day, { updated_at: at })] });
    const sandbox = withRules('"mask": ["updated_at"]').write(made(1));
    run(sandbox, 0, 'accept');
    sandbox.commit().write(made(2));
    assert.match(run(sandbox, 0, 'rules'), /stricter: fresh updated_at within 10m[^]*1 can be made stricter/);
    run(sandbox, 0, 'rules', '--apply');
    assert.equal(parse(sandbox.read(DENY_LIST)).mask, undefined);
    run(sandbox, 0, 'check');
    assert.doesNotMatch(run(sandbox, 0, 'rules'), /stricter/);
    run(sandbox.write(made(3, '2020-02-03T04:05:06Z')), 1, 'check');
  });

  it('gives an expiry its distance', () => {
    const sandbox = withRules('"times": ["expires_at"]');
    run(sandbox, 0, 'rules', '--apply');
    run(sandbox.write(recorded(2)), 0, 'check');
    run(sandbox.write(recorded(2, HOUR / 12)), 1, 'check');
  });

  it('narrows a bare name that also hides data', () => {
    const recordedAt = (day: number, owner: string) => ({
      [A]: [call(day, { made: { id: `ord_4Kq81xPz7${day}`, created_at: timeOf(day) }, owner: { id: owner } })],
    });
    const sandbox = guarded({ ...recordedAt(1, 'usr_9Lm22wQa05'), [DENY_LIST]: { mask: ['id'] } });
    run(sandbox, 0, 'rules', '--apply');
    run(sandbox.write(recordedAt(2, 'usr_9Lm22wQa05')), 0, 'check');
    run(sandbox.write(recordedAt(2, 'usr_7Xc41pRt88')), 1, 'check');
  });

  it('removes an "unordered" over a stream', () => {
    const stream = ['1', '2', '3'].map((text) => `data: {"text":"${text}"}\n\n`).join('');
    const sandbox = guarded({ [A]: [call(1, stream)], [DENY_LIST]: { decode: ['response'], unordered: ['response'] } });
    run(sandbox, 0, 'rules', '--apply');
    assert.deepEqual(parse(sandbox.read(DENY_LIST)), { decode: ['response'] });
    run(sandbox, 0, 'check');
  });

  it('turns a mask on a token into a rule that sees an empty one', () => {
    const granted = (token: string) => ({ [A]: [call(1, { access_token: token, token_type: 'bearer' })] });
    const tokenOf = (seed: string) => createHash('sha256').update(seed).digest('hex');
    const sandbox = withRules('"mask": ["access_token"]').write(granted(tokenOf('a')));
    run(sandbox, 0, 'accept');
    run(sandbox, 0, 'rules', '--apply');
    run(sandbox.commit().write(granted(tokenOf('b'))), 0, 'check');
    run(sandbox.write(granted('')), 1, 'check');
  });

  it('leaves what a person covered, what it knows nothing of, and what a passing fixture needs', () => {
    const sandboxes = [
      withRules('"times": [\n"expires_at" // noise, by your word\n]'),
      withRules('"mask": ["mood"]'),
      withRules('"times": ["expires_at"]').write(recorded(2, 2 * HOUR)),
    ];
    for (const sandbox of sandboxes) assert.match(run(sandbox, 0, 'rules', '--apply'), /No rule can be made stricter/);
  });
});
