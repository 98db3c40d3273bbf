import { Explainer } from '../../../src/core/explain/explainer';
import { explain, sides } from '../diff/sides';
import { at, DAY, describeLimits, folds, OTHER_TOKEN, response, TOKEN } from '../signals/limits';

const range = (length, make: (index: number) => any) => Array.from({ length }, (_, index) => make(index));
const letters = (index) => index.toString(26).replace(/./g, (digit) => String.fromCharCode(97 + parseInt(digit, 26)));
const LATER = 40 * DAY + 1234;
const exchange = (path, body, type = 'application/json') => ({
  scope: 'https://a.test',
  method: 'GET',
  path,
  status: 200,
  response: body,
  rawHeaders: ['Content-Type', type],
});

function endpointsOf(count) {
  const side = (price) => range(count, (index) => exchange(`/${letters(index)}`, { price }));
  return explain([[side(1), side(2)]]).groups[0].exchanges.length;
}

function foldsIn(files) {
  const pair = [response({ requestId: TOKEN }), response({ requestId: OTHER_TOKEN }, {}, LATER)];
  return explain(range(files, () => pair)).groups.every(({ impact }) => impact === 'noise');
}

function foldsRandom(count) {
  const side = (token) => range(count, (index) => ({ mark: token.slice(index) + token.slice(0, index) }));
  return folds(side(TOKEN), side(OTHER_TOKEN));
}

function pathsOf(count) {
  const side = (value) => Object.fromEntries(range(count, (index) => [`of_${letters(index)}`, value]));
  return new Explainer().add('a.json', ...sides(side(1), side(2))).changedPaths.length;
}

/** An id is replaced first, and a text that repeats it comes as the last of some changes. */
function followsAcross(changes) {
  const side = (id, seconds) =>
    response(
      {
        a: { id, created_at: at(seconds) },
        b: range(changes - 4, (index) => index + seconds / LATER / 2),
        c: `see ${id}`,
      },
      {},
      seconds,
    );
  const withClockFirst = ({ headers, body }) => ({ headers, then: body });
  const { groups } = explain([[withClockFirst(side(TOKEN, 0)), withClockFirst(side(OTHER_TOKEN, LATER))]]);
  return groups.some(({ selector, reason }) => selector.endsWith('.c') && reason?.includes('replaced id'));
}

function namesMediaType(length) {
  const type = 'text/'.padEnd(length, 'x');
  const { groups } = explain([[[exchange('/a', 'a', 'text/plain')], [exchange('/a', 'a', type)]]]);
  return groups.some(({ title }) => title.includes(type));
}

describeLimits('an explanation', [
  ["names ten of a group's endpoints", (n) => endpointsOf(n) === n, 10, 11],
  ['takes one replacement in three files for a constant', foldsIn, 2, 3],
  ['folds a random value once it moved in two places', foldsRandom, 2, 1],
  ['keeps 200 changed paths of a file', (n) => pathsOf(n) === n, 200, 201],
  ['follows an id among 10,000 changes', followsAcross, 10_000, 10_001],
  ['names 60 characters of a media type', namesMediaType, 60, 61],
]);
