import assert from 'node:assert/strict';

/** One test a row: a promise, what to measure at a size, and what that gives at the sizes on either side of a limit. */
export function itHolds(rows: [promise: string, measure: (size: number) => unknown, expected: object][]) {
  for (const [promise, measure, expected] of rows) {
    it(promise, async () => {
      for (const [size, value] of Object.entries(expected))
        assert.deepEqual(await measure(Number(size)), value, `at ${size}`);
    });
  }
}

export const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const long = (length) => 'Z'.repeat(length);
export const countOf = (text, part) => text.split(part).length - 1;

export const change = (more = {}) => ({ file: 'a.json', path: ['a'], old: '1', new: '2', ...more });
export const problem = () => ({ file: 'a.json', line: 1, column: 1, reason: 'PROBLEM' });
export const unaligned = () => ({ file: 'a.json', method: 'position', counts: {} });
export const verdict = (status, more = {}) => ({ path: 'FIXTURE', status, failOn: [], ...more });

export function warning(more = {}, places = 1, name = 'a') {
  const range = { start: { line: 1, column: 1 }, end: { line: 1, column: 2 } };
  const where = { selector: '$.a', places: many(places, () => ({ path: [name], range })) };
  return { file: 'a.json', kind: 'clock', cause: 'a', reason: 'WARNING', ...where, ...more };
}

/** Groups of one impact, each of which has it in capitals for a title. */
export function groups(count, impact, more = {}) {
  const alike = { impact, op: 'changed', title: impact.toUpperCase(), exchanges: [], count: 1, files: ['a.json'] };
  return many(count, (index) => ({ key: `${index}`, ...alike, changes: [change()], ...more }));
}

export function reportOf(some, { files = [], ...more }: any = {}) {
  return { explanation: { equal: false, truncated: false, groups: some, files }, problems: [], ...more };
}
