import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { runHere } from './in-process';
import { DENY_LIST, Sandbox } from './sandbox';

const STARTS = [
  '2025-01-09T08:41:37.250Z',
  '2025-02-11T15:03:12.871Z',
  '2025-03-30T21:26:48.019Z',
  '2025-05-31T06:52:09.644Z',
  '2025-08-14T11:19:54.302Z',
  '2025-12-02T19:37:21.587Z',
  '2026-01-31T03:08:43.116Z',
];

/** What differs from one recording to the next. Each call gives another random value. */
export function session(take: number) {
  let calls = 0;
  const digest = () => createHash('sha256').update(`${take} ${calls++}`).digest();
  const at = (seconds = 0) => new Date(Date.parse(STARTS[take]) + 1000 * seconds);
  const hex = (length: number) => digest().toString('hex').slice(0, length);
  return {
    take,
    at,
    hex,
    time: (seconds = 0) => at(seconds).toISOString(),
    epoch: (seconds = 0) => Math.floor(+at(seconds) / 1000),
    number: (least: number, most: number) => least + (digest().readUInt32BE() % (most - least)),
    token: (length: number) =>
      `${digest()
        .toString('base64')
        .replace(/\W/g, '7')
        .slice(0, length - 3)}4Qx`,
    uuid: () => `${hex(8)}-${hex(4)}-4${hex(3)}-9${hex(3)}-${hex(12)}`,
    /** A nock recording of some calls. */
    calls: (...calls: any[]) =>
      calls.map(({ headers, body = {}, sent = '', ...rest }) => ({
        scope: 'https://api.garden.test:443',
        method: sent ? 'POST' : 'GET',
        path: '/plants',
        status: 200,
        body: sent,
        response: body,
        rawHeaders: { Date: at().toUTCString(), 'Content-Type': 'application/json', ...headers },
        ...rest,
      })),
  };
}

interface Story {
  /** The fixtures of one recording: one, or several by `files`. */
  record: (now: ReturnType<typeof session>, edit?: string, file?: number) => unknown;
  files?: number;
  /** What the rules rest on, beside one recording. */
  from?: 'learning' | 'history';
  /** The real changes, none of which may pass. */
  edits: string[];
  /** Whether the fixture is written by hand, so that it is never recorded again. */
  isStill?: boolean;
}

/** Sets a project up with the proposed rules. They must pass each new recording, and no edit, even after `learn`. */
export function itProposes(title: string, { record, files = 1, from, edits, isStill }: Story) {
  it(title, () => {
    const sandbox = new Sandbox();
    const run = (...words: string[]) => runHere(sandbox, ...words).output;
    const lay = (take: number, edit?: string) => {
      const now = session(isStill ? 0 : take);
      for (let file = 0; file < files; file++)
        sandbox.write({ [`fixtures/${file}.json`]: record(now, file === 0 ? edit : undefined, file) });
    };
    sandbox.git('init');
    for (const take of from === 'history' ? [0, 1, 2] : [0]) {
      lay(take);
      sandbox.commit();
    }
    assert.equal(run('init', '--yes').code, 0);
    if (from === 'learning') {
      sandbox.commit();
      lay(1);
      run('learn', '--apply');
      run('accept');
    }
    sandbox.commit();
    const why = () => `${run('check').stdout}\n${sandbox.read(DENY_LIST)}`;
    for (const take of [3, 4, 6]) {
      lay(take);
      if (run('check').code !== 0) assert.fail(`recording ${take} fails:\n${why()}`);
    }
    for (const edit of edits) {
      lay(5, edit);
      run('learn', '--apply');
      if (run('check').code !== 1) assert.fail(`"${edit}" passes:\n${why()}`);
      sandbox.git('reset', '--hard');
    }
  });
}
