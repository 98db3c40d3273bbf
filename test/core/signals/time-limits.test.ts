import {
  at,
  DAY,
  describeLimits,
  folds,
  headerWarning,
  HOUR,
  MINUTE,
  NOW,
  response,
  TOKEN,
  warning,
  warningIn,
} from './limits';

const timed = (name) => (seconds) => warning({ [name]: at(seconds) });
const within = (window) => (age) => warning({ updated_at: at(-age) }).rules.fresh?.[0].within === window;
const due = (time) => warning({ due: `2024-05-0${time}Z` });

describeLimits('a time follows the clock', [
  ['as a bare number, within five minutes', (s) => warning({ amount: NOW + s }), 300, 301],
  ['up to a day before it', timed('seen'), 21 - DAY, -21 - DAY],
  ['up to a week after it', timed('due'), 7 * DAY - 21, 7 * DAY + 21],
  ['as an update, up to two weeks before it', timed('updated_at'), -14 * DAY, -14 * DAY - 1],
  ['as an expiry, up to two weeks after it', timed('expires_at'), 14 * DAY - 21, 14 * DAY + 21],
  ['by whole hours, up to two days', timed('seen'), -47 * HOUR, -49 * HOUR],
  ['by whole hours, not halves', timed('seen'), -31 * HOUR, -30.5 * HOUR],
  ['by whole days, not halves', timed('due'), 31 * DAY, 30.5 * DAY],
  ['by whole days, up to a leap year', timed('due'), 366 * DAY, 367 * DAY],
  ['by whole days as an expiry, up to ten years', timed('expires_at'), 3669 * DAY, 3670 * DAY],
  ['by whole days, give or take 20 seconds', timed('due'), 30 * DAY + 20, 30 * DAY + 21],
  ['days ahead, unless it is on the minute', due, '4T08:21:30', '4T08:21:00'],
  ['hours ahead, unless its minutes are a multiple of five', due, '1T14:21:00', '1T14:25:00'],
  ['as a day, only on the day itself', (day) => warning({ day }), '2024-05-01', '2024-04-30'],
]);

describeLimits('a proposed window has room for twice the age that was seen', [
  ['in ten minutes', within('10m'), 5 * MINUTE, 5 * MINUTE + 1],
  ['in an hour', within('1h'), 30 * MINUTE, 30 * MINUTE + 1],
  ['in six hours', within('6h'), 3 * HOUR, 3 * HOUR + 1],
  ['in two days', within('2d'), DAY, DAY + 1],
  ['in thirty days', within('30d'), 14 * DAY, DAY],
]);

const drifts = (elapsed) => (drift) => folds({ due: at(-99_999) }, { due: at(elapsed + drift - 99_999) }, elapsed);
// One day that moves by a day more or less is in doubt, so there are two.
const day = (days) => [days, days + 3].map((count) => ({ day: at(count * DAY).slice(0, 10) }));

describeLimits('a time moved as far as the recording did', [
  ['give or take a quarter of an hour', drifts(40 * DAY), 900, 901],
  ['give or take a tenth of a short way', drifts(1000), 100, 101],
  ['as a day, give or take a day', (s) => folds(day(20), day(61), 40 * DAY + s), 0, -1],
  ['as a day, give or take half of a short way', (s) => folds(day(20), day(21), s), 16 * HOUR, 16 * HOUR - 1],
  ['as a day, up to two years back', (days) => folds(day(-days), day(40 - days), 40 * DAY), 731, 732],
]);

const lastWrite = (rest) => (time) =>
  warningIn({ status: 200, updated_at: `2024-05-01T10:${time}Z`, ...rest }, 'updated_at');
const updatedBefore = (s) => warningIn({ status: 200, created_at: at(0), updated_at: at(-s) }, 'created_at');
const sentName = (length) =>
  warningIn({ request: { method: 'POST', name: `test-${NOW} `.padEnd(length, 'z') } }, 'name');

describeLimits('a file with no clock goes by', [
  ['its last write, unless that is on the minute', lastWrite({}), '17:30', '17:00'],
  ['what it wrote itself, unless the minutes are a multiple of five', lastWrite({ method: 'POST' }), '16:00', '15:00'],
  ['an update less than a minute before its last write', updatedBefore, 59, 60],
  ['the time in a name of up to 500 characters that it sends', sentName, 500, 501],
]);

const sent = (days) => warningIn({ request: { body: day(days) }, response: {}, recorded_at: at(-37_043) }, 'day');
const oldStamp = (age) => warningIn({ fetchedAt: at(0), generated_at: at(-age) }, 'generated_at').rules.times;
const jwt = (claims) =>
  [{ alg: 'HS256' }, claims].map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.') +
  `.${TOKEN}`;
const isShortLived = (file) => warningIn(file, 'signature');
const bucket = (s) => headerWarning({ 'RateLimit-Remaining': '42', 'RateLimit-Reset': at(s) });
const cookieExpiry = (time) =>
  headerWarning({ 'Set-Cookie': `lang=en; Expires=Wed, 08 May 2024 ${time} GMT` })?.kind === 'cookie';

describeLimits('by its time,', [
  ['a day that a request sends gets a warning up to two weeks ahead', sent, 14, 15],
  ['a stamp more than a day old may be any time', oldStamp, DAY + 1, DAY],
  [
    'a version moves if it was updated within five minutes',
    (s) => warning({ rev: TOKEN, updated_at: at(-s) }),
    300,
    301,
  ],
  [
    'a token is short-lived for up to 100 days',
    (s) => isShortLived({ token: jwt({ iat: NOW, exp: NOW + s }) }),
    100 * DAY,
    100 * DAY + 1,
  ],
  [
    'a token is new if it was issued within a day',
    (s) => isShortLived(response({ token: jwt({ iat: NOW - s }) })),
    DAY,
    DAY + 1,
  ],
  [
    'a token is new if it expired within a day',
    (s) => isShortLived(response({ token: jwt({ exp: NOW - s }) })),
    DAY,
    DAY + 1,
  ],
  ['a rate limit counts if it takes a minute to refill', bucket, 60, 59],
  ["a cookie's expiry moves, unless it is a second before midnight", cookieExpiry, '23:59:58', '23:59:59'],
  ["a cookie's expiry moves, unless it is a second after midnight", cookieExpiry, '00:00:02', '00:00:01'],
]);

const rulesFor = (text) => JSON.stringify(warning({ text }).rules);
const hasEnding = (ending) => rulesFor(`tmp-${NOW}-${ending}`).includes('[a-z');

describeLimits('a time in a text', [
  ['is noise in prose within five minutes', (s) => warning({ text: `sent at ${at(s)}` }), 300, 301],
  [
    'goes by the last 60 characters of its name',
    (n) => rulesFor(`a q${'z'.repeat(n - 2)}=${at(0)}`).includes('qz'),
    60,
    61,
  ],
  ['takes a random ending of four characters or more', hasEnding, 'x7k2', 'x7k'],
  ['takes a random ending of up to twelve', hasEnding, 'x7k2x7k2x7k2', 'x7k2x7k2x7k2p'],
  ['takes an ending with three consonants in a row', hasEnding, 'abcde', 'abcede'],
  ['is a count of milliseconds, which runs on', (digits) => warning({ text: `run-${NOW}${digits}` }), '1234', '12'],
  ['is a count of up to 19 digits', (n) => warning({ text: `run-${`${NOW}`.padEnd(n, '7')}` }), 19, 20],
]);

const distanceOf = (seconds) =>
  warning({ expires_at: at(seconds) })?.rules.fresh?.find((rule: any) => rule.after !== undefined);

describeLimits('an expiry keeps its distance', [
  ['as an hour, give or take twenty seconds', distanceOf, HOUR + 20, HOUR + 21],
  ['as minutes, give or take three seconds', distanceOf, 3 * MINUTE + 3, 3 * MINUTE + 4],
  ['in single minutes up to five', distanceOf, 4 * MINUTE, 7 * MINUTE],
  ['in fives of minutes below two hours', distanceOf, 115 * MINUTE, 125 * MINUTE],
  ['in hours below two days', distanceOf, 47 * HOUR, 49 * HOUR],
]);
