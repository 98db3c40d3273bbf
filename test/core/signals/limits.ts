import assert from 'node:assert/strict';
import { scan } from '../../../src/index';
import { explain } from '../diff/sides';

export const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];
export const TOKEN = '9fK2xQ7mZp41LwR8';
export const OTHER_TOKEN = 'Tz7wBq03LmX5cV2n';
/** When the samples were recorded, in seconds since 1970: 2024-05-01T10:17:23Z. */
export const NOW = 1_714_558_643;

/** A promise, how to see whether it holds for an input, an input for which it does, and the nearest for which it does not. */
type Limit = [promise: string, holds: (input: any) => unknown, inside: any, outside: any];

/** Tests each limit on either side. */
export function describeLimits(title: string, limits: Limit[]) {
  describe(title, () => {
    for (const [promise, holds, inside, outside] of limits)
      it(promise, () => {
        assert.ok(holds(inside), 'it does not hold inside the limit');
        assert.ok(!holds(outside), 'it holds outside the limit');
      });
  });
}

/** The time some seconds from `NOW`. */
export const at = (seconds: number) => new Date(1000 * (NOW + seconds)).toISOString();

/** A response that was recorded some seconds after `NOW`. */
export const response = (body: any, headers: any = {}, seconds = 0) => ({
  headers: { Date: new Date(at(seconds)).toUTCString(), ...headers },
  body,
});

/** The warning about the member of some name in a file. */
export const warningIn = (file: any, name: string): any =>
  scan(file).warnings.find(({ places }) => places.some(({ path }) => path.at(-1) === name));

/** The warning about the first member of a response's body. */
export const warning = (body: any) => warningIn(response(body), Object.keys(body)[0]);

/** The warning about the first of a response's headers. */
export const headerWarning = (headers: any) => warningIn(response({}, headers), Object.keys(headers)[0].toLowerCase());

/** Whether all that changed in a body is folded, where it was recorded again some seconds later. */
export const folds = (before: any, after: any, seconds = 40 * DAY + 1234) =>
  explain([[response(before), response(after, {}, seconds)]]).groups.every(({ impact }) => impact === 'noise');
