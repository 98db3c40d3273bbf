import assert from 'node:assert/strict';
import { Judge } from '../../../src/core/scan/judge';
import type { Signal } from '../../../src/core/signals/signal';
import { planWarnings, rulesIn } from '../../support/planning';
import { explain, learn, sides } from '../diff/sides';

const TIMES = ['2024-05-01T10:17:23Z', '2024-06-11T16:40:05Z', '2024-09-20T08:15:41Z'];
const TOKENS = ['9fK2xQ7mZp41LwR8', 'Tz7wBq03LmX5cV2n', 'Hd48RkP1yWs6Ge9J'];
const UUIDS = [
  '7b1e4c52-93af-4d0e-8a61-2f5c9d7e3b10',
  'e04d9a37-61c8-4b5f-9d22-c81a7f60b4e9',
  '3f2b8c1e-9a47-4d02-b6e1-5c7d90aa41f3',
];

/** What differs from one recording to the next. */
export const takeOf = (take: number) => ({
  take,
  token: TOKENS[take],
  uuid: UUIDS[take],
  number: [48213977, 50917342, 61530884][take],
  /** A time some seconds from the recording's. */
  time: (seconds = 0) => new Date(Date.parse(TIMES[take]) + 1000 * seconds).toISOString(),
});

type Example = (take: ReturnType<typeof takeOf>) => any;

/** A nock recording of the calls that an example gives. */
export function recorded(example: Example, take: number) {
  return [example(takeOf(take))].flat().map(({ headers, body = {}, sent = '', ...rest }) => ({
    scope: 'https://api.shop.test',
    method: 'GET',
    path: '/things',
    status: 200,
    body: sent,
    response: body,
    rawHeaders: { Date: new Date(TIMES[take]).toUTCString(), 'Content-Type': 'application/json', ...headers },
    ...rest,
  }));
}

/**
 * Holds a signal to its examples, in warnings, the fold and learning alike. One recording shows what is `detected`, it
 * takes two to show what is `confirmed`, and `data` is never hidden.
 */
export function describeSignal(
  signal: Signal,
  examples: Partial<Record<'detected' | 'confirmed' | 'data', Record<string, Example>>>,
  wrap = recorded,
) {
  const { detected = {}, confirmed = {}, data = {} } = examples;
  const pair = (example: Example, from: number): [any, any] => [wrap(example, from), wrap(example, from + 1)];
  const fromWarnings = (example: Example) =>
    rulesIn(planWarnings([['0.json', sides(...pair(example, 0))[0]]]).proposals, '0.json');
  const learned = (example: Example) => rulesIn(learn([pair(example, 0)]).proposals, '0.json');
  const listed = (files, rules = {}) =>
    explain(files, rules)
      .groups.filter(({ impact }) => impact !== 'noise')
      .map(({ title }) => title);

  describe(`the signal "${signal.summary}"`, () => {
    for (const [title, example] of Object.entries(detected)) {
      it(`finds ${title} in one recording, and its rule covers the next`, () => {
        const found = new Set<Signal>();
        Judge.of(sides(...pair(example, 0))[0]).forEachFinding((_, findings) =>
          findings.forEach((each) => found.add(each.signal)),
        );
        assert.ok(found.has(signal));
        assert.deepEqual(
          explain([pair(example, 0)], fromWarnings(example)).groups.map(({ title }) => title),
          [],
        );
      });
    }
    for (const [title, example] of Object.entries({ ...detected, ...confirmed })) {
      it(`folds ${title}, and learns a rule that covers a third recording`, () => {
        assert.deepEqual(listed([pair(example, 0)]), []);
        if (title in confirmed)
          assert.ok(explain([pair(example, 0)]).groups.some(({ reason }) => reason === signal.summary));
        assert.deepEqual(
          explain([pair(example, 1)], learned(example)).groups.map(({ title }) => title),
          [],
        );
      });
    }
    for (const [title, example] of Object.entries(data)) {
      it(`lists ${title}, under the rules from warnings and from learning too`, () => {
        for (const rules of [{}, fromWarnings(example), learned(example)])
          assert.notDeepEqual(listed([pair(example, 0)], rules), []);
      });
    }
  });
}
