import { explain } from '../diff/sides';
import { at, DAY, describeLimits, folds, NOW, OTHER_TOKEN, response, TOKEN } from '../signals/limits';
import { rulesFor, scan } from './scanning';

const MIB = 1024 * 1024;
const range = (length, make: (index: number) => any) => Array.from({ length }, (_, index) => make(index));
const prose = (length) => 'to be '.repeat(length / 6 + 1).slice(0, length);
const token = (length, seed = TOKEN) => seed.repeat(length / seed.length + 1).slice(0, length);
const placesIn = (file) => scan(file).flatMap(({ places }) => places).length;
const warnsOf = (file, name) => scan(file).some(({ selector }) => selector.endsWith(name));
const made = (id, seconds = 0) => ({ id, created_at: at(seconds) });
const requestIds = (count) => range(count, () => ({ requestId: 'req_8f3a2b1c' }));
const padded = (value, bytes) => Buffer.from(JSON.stringify(value).padEnd(bytes));

function listsAllInFile(count) {
  const lists = range(20, (index) => [`list${index}`, requestIds(9999)]);
  return placesIn({ ...Object.fromEntries(lists), rest: requestIds(count - 20 * 9999) }) === count;
}

function followsLastOf(count) {
  const id = (index) => `${TOKEN}${index}x`;
  return warnsOf({ all: range(count, (index) => ({ requestId: id(index) })), echo: id(count - 1) }, 'echo');
}

function namesAllLevels(levels) {
  const text = `${'{"a":'.repeat(levels - 1)}{"b":<ID>,"at":"${at(0)}"`;
  return (
    scan(response({ note: text }))
      .at(-1)!
      .places[0].path.at(-1) === 'at'
  );
}

const patternAfter = (lead) =>
  JSON.stringify(rulesFor(response({ requestId: TOKEN, note: `see (${lead}${TOKEN}) too` })).patterns);

// prettier-ignore
describeLimits('warnings', [
  ['list 10,000 places each', (n) => placesIn(requestIds(n)) === n, 10_000, 10_001],
  ['list 200,000 places in a file', listsAllInFile, 200_000, 200_001],
  ['follow 100,000 ids', followsLastOf, 100_000, 100_001],
  ['follow ids in a file of up to 64 MiB', (n) => warnsOf(padded({ requestId: TOKEN, echo: TOKEN }, n), 'echo'), 64 * MIB, 64 * MIB + 1],
  ['follow a token of up to 4,000 characters', (n) => warnsOf(response({ echo: token(n) }, { 'X-Request-Id': token(n) }), 'echo'), 4000, 4001],
  ['follow an id into any number of eight digits', (id) => warnsOf(response({ ...made(id), amount: id }), 'amount'), 48_213_957, 4_821_395],
  ['look for pieces in a text of twelve characters', (lead) => warnsOf(response({ note: lead + NOW }), 'note'), 't_', '_'],
  ['name 100 levels of broken JSON', namesAllLevels, 100, 101],
  ['know a repeated token by a word of two letters', (n) => patternAfter(`${'q'.repeat(n)}=`).includes('q='), 2, 1],
  ['know it by up to 20 letters', (n) => patternAfter(`${'q'.repeat(n)}=`).includes('q'.repeat(n)), 20, 21],
  ['know it by up to three marks after the word', (n) => patternAfter(`qq${'='.repeat(n)}`).includes('qq'), 3, 4],
]);

const LATER = 40 * DAY + 1234;
const impactOf = (before, after, name) =>
  explain([[before, after]]).groups.find(({ selector }) => selector.endsWith(name))?.impact;
const foldsText = (length) => {
  const text = (seconds) => ({ note: `${at(seconds)} ${prose(length - 25)}` });
  return folds(text(0), text(LATER));
};

function foldsFraction(divisor) {
  const side = (seconds) => ({ fetchedAt: at(seconds), mark: (NOW + seconds + 0.5) / divisor });
  return impactOf(side(0), side(LATER), 'mark') === 'noise';
}

/** Two lasting things, of which a field names first one and then the other. */
function listsReference([first, second], bytes = 0) {
  const side = (id, seconds) =>
    JSON.stringify(response({ thing: made(id, seconds), known: [first, second] }, {}, seconds)).padEnd(bytes);
  return impactOf(side(first, 0), side(second, LATER), '.id') !== 'noise';
}

/** An old id becomes several new ones, and the last of them most often. */
function followsCommonest(count) {
  const id = (index) => `${OTHER_TOKEN.slice(0, 8)}${String(Math.min(index, count - 1) + 10).repeat(4)}`;
  const side = (idAt, seconds) =>
    response({ all: range(count + 1, (index) => made(idAt(index), seconds)), echo: `see ${idAt(count)}` }, {}, seconds);
  const { groups } = explain([[side(() => TOKEN, 0), side(id, LATER)]]);
  return groups.some(({ selector, reason }) => selector.endsWith('echo') && reason?.includes('replaced id'));
}

// prettier-ignore
describeLimits('the fold', [
  ['judges a text of up to 200,000 bytes with its quotes', foldsText, 199_998, 199_999],
  ['takes a time with a fraction under a plain name, from ten digits on', foldsFraction, 1, 10],
  ['lists a reference that went to another lasting id of five characters', listsReference, [48_213, 59_324], [4821, 5932]],
  ['looks for such ids in 64 MiB', (n) => listsReference([48_213, 59_324], n), 32 * MIB, 32 * MIB + 1],
  ['knows 16 new ids for one old id', followsCommonest, 16, 17],
]);
