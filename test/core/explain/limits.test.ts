import assert from 'node:assert/strict';
import { explain } from '../diff/sides';
import { describeLimits } from '../signals/limits';

const groups = (before, after) => explain([[before, after]]).groups;
const change = (before, after) => groups({ a: before }, { a: after })[0].changes[0];
const shown = (value) => groups({}, { a: value })[0].changes[0].new;
const prose = (length) => 'to be '.repeat(length).slice(0, length);
const range = (length, make: (index: number) => any) => Array.from({ length }, (_, index) => make(index));
const filler = (count) => Object.fromEntries(range(count, (index) => [`a${index}`, 0]));
const isWhole = (value) => !shown(value).includes('…');
const nested = (levels) => (levels === 0 ? 'hunter2' : { inner: nested(levels - 1) });
const isBinary = (value) => shown(value).startsWith('"<');
const hex = (length) => '00ff17e3'.repeat(length).slice(0, length);

describeLimits('a report shows', [
  ['a value whole up to 4,000 characters', (n) => isWhole(prose(n)), 4000, 4001],
  ['200 characters of a text that comes last', (n) => isWhole([prose(3900), prose(n)]), 200, 201],
  ['the items that start within 4,000 characters', (n) => isWhole([prose(n), 1]), 3994, 3995],
  [
    'that a secret goes on, past 16,000 characters',
    (n) => shown({ token: 'z7'.repeat(n).slice(0, n) }).includes('……'),
    16_001,
    16_000,
  ],
  ['no number of six digits that is a token', (token) => isWhole({ token }), 48_213, 482_139],
  ['packed bytes by their size, from 256 characters on', (n) => isBinary(hex(n)), 256, 255],
  ["a known type's bytes, from 16 characters past its mark", (n) => isBinary(`89504e47${hex(n)}`), 16, 15],
  ['packed bytes, where a digit is among their first 256', (n) => isBinary(`${'Q'.repeat(n - 1)}7QQQ`), 256, 257],
  ['eight digits of the hash of bytes', (n) => new RegExp(`[\\da-f]{${n}}>`).test(shown(hex(256))), 8, 9],
  ['chunks as bytes, where one is longer than a hash', (n) => isBinary([hex(n), hex(128)]), 129, 128],
  ['chunks as bytes, where the first has 16 digits', (n) => isBinary([hex(n), hex(300)]), 16, 15],
]);

describe('a report shows no secret', () => {
  const hides = (before, after) => assert.doesNotMatch(JSON.stringify(groups({ a: before }, { a: after })), /hunter\d/);
  const cases = {
    "however far it lies below a secret's name": [16, 17, 200].flatMap((levels) => [
      { password: nested(levels) },
      { secrets: nested(levels) },
    ]),
    'however many members come before its label': [15, 16, 5000].flatMap((count) => [
      { ...filler(count), name: 'password', value: 'hunter2' },
      { ...filler(count), type: 'SecureString', value: 'hunter2' },
      { ...filler(count), name: 'password', '#text': 'hunter2' },
    ]),
    'however long its label is': [200, 201, 100_000].flatMap((length) => [
      [' password'.padStart(length, 'z'), 'hunter2'],
      { name: ' token'.padStart(length, 'z'), data: 'hunter2' },
    ]),
  };
  for (const [title, values] of Object.entries(cases))
    it(`${title}, whether it came or changed`, () => {
      for (const value of values) {
        hides(0, value);
        hides(value, JSON.parse(JSON.stringify(value).replace('hunter2', 'hunter3')));
      }
    });

  it('where it tells the records of a reordered list apart', () => {
    const records = ['hunter1', 'hunter2'].map((value) => ({ name: 'password', value }));
    hides(records, records.toReversed());
  });

  it('and still shows what lies as deep below another name, or beside another label', () => {
    assert.ok(isWhole({ greeting: nested(200) }));
    assert.ok(isWhole({ ...filler(40), name: 'greeting'.padStart(300, 'z'), value: 'hunter2' }));
  });
});

const words = (before, after) => change(before, after).words;
const isUncut = (before, after) => !words(before, after).some(({ text }) => text.includes('…'));
const removed = (before, after) => words(before, after).filter(({ op }) => op === 'removed');
const edited = (count, word) => range(count, () => word).join(' ');
const farApart = (length) =>
  removed(`a ${prose(length / 2 - 4)} a`, `b ${prose(Math.ceil(length / 2) - 4)} b`).length === 2;

describeLimits('a changed text is shown', [
  ['word by word from 60 characters on', (n) => words(prose(n), `a${prose(n - 1)}`), 60, 59],
  [
    'with 40 characters before an edit, or up to ten more',
    (n) => isUncut(`${prose(n - 1)} ${prose(0)}yes, and so it goes`, `${prose(n - 1)} no, and so it goes`),
    50,
    51,
  ],
  ['with an edit of 1,000 characters, or up to ten more', (n) => isUncut('y'.repeat(n), 'no'), 1010, 1011],
  [
    'in whole words, up to 100 letters before an edit',
    (n) => removed(`${'y'.repeat(n)}a`, `${'y'.repeat(n)}b`)[0].text.length > n,
    100,
    101,
  ],
  [
    'in whole words, up to 100 letters after it',
    (n) => removed(`a${'y'.repeat(n)}`, `b${'y'.repeat(n)}`)[0].text.length > n,
    100,
    101,
  ],
  ['edit by edit, up to 200', (end) => removed(edited(100, 'yes'), edited(100, 'no') + end).length > 1, '', '!'],
  ['edit by edit, up to 200,000 characters in all', farApart, 200_000, 200_001],
]);

const reorder = (items) => change(items, [...items.slice(1), items[0]]).note;

describeLimits('a new order is told', [
  ['by up to six items', (n) => !reorder(range(n, (index) => index)).includes('…'), 6, 7],
  ['by up to 24 characters of each', (n) => !reorder([prose(n - 2), 'a', 'b']).includes('…'), 24, 25],
  ['for up to 1,000 items', (n) => reorder(range(n, (index) => index)).includes(' was '), 1000, 1001],
  [
    'by a word, unless a number tells more apart',
    (names) => reorder(range(3, (id) => ({ id, name: names[id] }))).includes('by name'),
    'abc',
    'abb',
  ],
]);

const titles = (before, after) =>
  groups(before, after)
    .map(({ title }) => title)
    .join();
const record = (size, changed) => [
  { ...filler(size), ...Object.fromEntries(range(changed, (index) => [`a${index}`, 1])) },
];
const isOther = ([size, changed]) => titles(record(size, 0), record(size, changed)).includes('other records');
const isReformed = (text) => titles({ a: '2024-05-01T10:17:23.000+02:00' }, { a: text }).includes('other text');
const user = (login) => ({ login, url: `https://a.test/users/${login}` });
const wasKnown = (size) => {
  const rows = range(size - 2, () => 0);
  return groups([{ a: 2 }, ...rows, { a: 1, b: 1 }], [{ a: 2, b: 1 }, ...rows, { a: 1, b: 1 }])[0].impact === 'value';
};

describeLimits('in impact,', [
  ['a record is another once three members changed', isOther, [4, 3], [4, 2]],
  ['a record is another once a third of its members changed', isOther, [9, 3], [10, 3]],
  ['a field is known from the other records of up to 100,000', wasKnown, 100_000, 100_001],
  [
    'a far time keeps its form by its first four marks',
    (text) => !isReformed(text),
    '9999-12-31T00:00:00 UTC',
    '9999-12-31T00:00 UTC',
  ],
  [
    'an address follows a name of three letters',
    (login) => groups(user(login), user('robin')).length === 1,
    'sam',
    'jo',
  ],
]);
