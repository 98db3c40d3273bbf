import { lineOf, planWarnings } from '../../support/planning';
import { learn } from '../diff/sides';
import { propose, viewOf } from '../scan/scanning';
import { at, DAY, describeLimits, NOW, OTHER_TOKEN, response, TOKEN } from '../signals/limits';

const range = (length, make: (index: number) => any) => Array.from({ length }, (_, index) => make(index));
const letters = (index) => index.toString(26).replace(/./g, (digit) => String.fromCharCode(97 + parseInt(digit, 26)));
const members = (count, make: (name: string) => unknown) =>
  Object.fromEntries(range(count, (index) => [`of_${letters(index)}`, make(letters(index))]));
const lines = (...files) =>
  propose(Object.fromEntries(files.map((file, index) => [`${index}.json`, file]))).map(lineOf);
const LATER = 40 * DAY + 1234;

/** The same path holds noise in one file and data in another, but for its first step. */
function endsOfPath(steps) {
  const below = (value) => range(steps - 2, () => 0).reduce((inner) => ({ in: inner }), { requestId: value });
  return lines({ top: { noise: below('req_8f3a2b1c') } }, { top: { data: below('Request ID') } })[0].includes('$..');
}

const isEverywhere = (count) =>
  lines(response(members(count, () => `test-${NOW}`))).some((line) => /^pattern .* at \$$/.test(line));

const patternsFor = (count) =>
  lines(response({ requestId: TOKEN, ...members(count, (name) => `see (zq${name}=${TOKEN})`) })).filter((line) =>
    line.startsWith('pattern '),
  ).length;

/** A pattern hides a part of an unopened body, and each of some warnings needs that body opened. */
function keepsHiddenForAll(count) {
  const body = JSON.stringify({ note: 'zq17', ...members(count, () => ({ requestId: TOKEN })) });
  const { offers } = planWarnings([
    ['', viewOf({ body }, { patterns: [{ at: 'body', regex: '(?<="note":")[^"]+' }] })],
  ]);
  return [...offers.values()].every(({ proposals }) => proposals.map(lineOf).includes('mask note'));
}

// prettier-ignore
describeLimits('a proposal', [
  ['goes by up to four last steps of a path', endsOfPath, 4, 5],
  ['is for the whole file, once a generated name stands under four names', isEverywhere, 4, 3],
  ['keeps hidden what it opens, for up to 20 warnings', keepsHiddenForAll, 20, 21],
  ['has up to 200 patterns', (n) => patternsFor(n) === n, 200, 201],
]);

/** One list was shuffled, and another of the same name is sorted and stayed so. */
function sparesSorted(length) {
  const tags = ['pear', 'fig', 'quince', 'apple', 'lime', 'plum', 'date', 'kiwi'];
  const sorted = response({
    b: { fruit: range(length, (index) => ({ name: 'a', created_at: at(-400 * DAY - index) })) },
  });
  const moved = (items, seconds) => response({ a: { fruit: items } }, {}, seconds);
  const shuffled = (step) =>
    [
      moved(tags, 0),
      moved(
        tags.map((_, index) => tags[(step * index + 1) % 8]),
        LATER,
      ),
    ] as [any, any];
  const { proposals } = learn([shuffled(3), shuffled(5), [sorted, sorted]]);
  return proposals.map(lineOf).some((line) => line.startsWith('unordered') && line.includes('a.fruit'));
}

/** Generated names moved in one file, and in some others one constant changed, which no pattern may hide. */
function isEverywhereBeside(edits) {
  const named = (seconds) =>
    response(
      members(4, () => `test-${NOW + seconds}`),
      {},
      seconds,
    );
  const constant = range(edits, () => [
    response({ requestId: TOKEN }),
    response({ requestId: OTHER_TOKEN }, {}, LATER),
  ]);
  return learn([[named(0), named(LATER)], ...constant])
    .proposals.map(lineOf)
    .some((line) => /^pattern .* at \$$/.test(line));
}

describeLimits('learning', [
  ['spares a sorted list of up to 1,000 items', sparesSorted, 1000, 1001],
  ['tries a pattern on up to 20 changes that left the fold', isEverywhereBeside, 20, 21],
]);
