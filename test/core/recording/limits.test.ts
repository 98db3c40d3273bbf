import { Look, looksOf } from '../../../src/core/recording/looks';
import { Judge } from '../../../src/core/scan/judge';
import { scan, viewOf } from '../scan/scanning';
import { at, DAY, describeLimits, HOUR, response, TOKEN } from '../signals/limits';

const range = (length, make: (index: number) => any) => Array.from({ length }, (_, index) => make(index));
const members = (count, make: (index: number) => [string, unknown]) => Object.fromEntries(range(count, make));
const letters = (index) => index.toString(26).replace(/./g, (digit) => String.fromCharCode(97 + parseInt(digit, 26)));
const recordingOf = (file) => Judge.of(viewOf(file)).recording;
const hasClock = (file) => recordingOf(file).hasClock;
const isResponse = (file) => recordingOf(file).isResponse;
const stamps = (...seconds) => seconds.map((each) => ({ timestamp: at(each) }));
const writes = (count) => ({ status: 201, all: range(count, () => ({ updated_at: at(0) })) });
const clocks = (count) => members(count, (index) => [`of_${letters(index)}`, response({})]);

const hasDateLine = (date) => hasClock({ header: `HTTP/1.1 200 OK\r\nDate: ${date} GMT\r\n` });

function readsLastSeries(count) {
  const file = members(count, (index) => [
    'z'.repeat(index + 1),
    { last_refreshed: at(index === count - 1 ? DAY : 0) },
  ]);
  return recordingOf(file).offsetOf(Date.parse(at(DAY)))?.length === 0;
}

// prettier-ignore
describeLimits('a file has a clock', [
  ['in up to nine stamps', (n) => hasClock(stamps(...range(n, (index) => index))), 9, 10],
  ['in three stamps within an hour', (n) => hasClock(stamps(0, 1, n)), HOUR, HOUR + 1],
  ['in two stamps within 30 days', (n) => hasClock(stamps(0, n)), 30 * DAY, 30 * DAY + 1],
  ['in two stamps, but not three, a day apart', (seconds) => hasClock(stamps(...seconds)), [0, DAY], [0, 1, DAY]],
  ['in the last of fewer than 1,000 writes', (n) => hasClock(writes(n)), 999, 1000],
  ['in up to 1,000 series of stamps', readsLastSeries, 1000, 1001],
  ['in a Date line of 20 characters or more', hasDateLine, '01 May 2024 10:17:23', '1 May 2024 10:17:23'],
  ['that rules name in up to 100 places', (n) => recordingOf(clocks(n)).facts.clockFields.size === n, 100, 101],
]);

// prettier-ignore
describeLimits('a file is a response', [
  ['by a request id two levels down', isResponse, { a: { requestId: TOKEN } }, { a: { b: { requestId: TOKEN } } }],
  ['by an "ok" at its top', isResponse, { ok: true }, { a: { ok: true } }],
  ['by a status from 200', (status) => isResponse({ status }), 200, 199],
  ['by a status up to 209', (status) => isResponse({ status }), 209, 210],
  ['by an id with a type of two letters', (n) => isResponse({ object: 'order', id: `${'o'.repeat(n)}_${TOKEN}` }), 2, 1],
  ['by an id with a type of up to twelve', (n) => isResponse({ object: 'order', id: `${'o'.repeat(n)}_${TOKEN}` }), 12, 13],
]);

const asLast = (count, name) => ({ ...members(count, (index) => [`a${index}`, 0]), [name]: 'req_8f3a2b1c' });

describeLimits('a name', [
  ['with a digit is read after up to 1,000 others', (n) => scan(asLast(n, 'x_b3_traceid')).length > 0, 1000, 1001],
]);

const looks = (look) => (value) => {
  const bytes = Buffer.from(JSON.stringify(value));
  return looksOf(bytes, 0, bytes.length) & look;
};

// prettier-ignore
describeLimits('the quick look takes', [
  ['six digits for an id', looks(Look.Id), 123_456, 12_345],
  ['a word of ten letters for an id', looks(Look.Id), 'q'.repeat(10), 'q'.repeat(9)],
  ['ten digits for a time', looks(Look.Time), 1_234_567_890, 123_456_789],
  ['a text of ten characters for a time', looks(Look.Time), '2024-05-01', '2024-5-01'],
  ['a text of up to 80 characters for a time', looks(Look.Time), '1'.repeat(80), '1'.repeat(81)],
  ['a text that is mostly digits for a time', looks(Look.Time), '123456abcd', '12345abcde'],
  ['a token of 20 characters for a timed id', looks(Look.Time), 'q'.repeat(20), 'q'.repeat(19)],
  ['a run of eight digits for a piece', looks(Look.Pieces), 'a 12345678', 'a 1234567'],
  ['a UTC time of over 30 characters for a text with pieces', looks(Look.Pieces), '2024-05-01T10:17:23.1234567890Z', '2024-05-01T10:17:23.123456789Z'],
]);
