import assert from 'node:assert/strict';
import { deflateRawSync, gzipSync } from 'node:zlib';
import { pairRenamed, portraitOf } from '../../src/core/diff/renamed-files';
import { readYaml } from '../../src/core/formats/file-format';
import { rootOf } from '../../src/core/json/document';
import { prettyText } from '../../src/core/json/pretty';
import { readDocument, requireReadableSize } from '../../src/core/json/read';
import { memberOf } from '../../src/core/json/value';
import { DECOMPRESSORS } from '../../src/core/rules/encodings/compression';
import { unpack } from '../../src/core/rules/encodings/packing';
import { itemsOfList } from '../../src/core/rules/headers';
import { isDataKey } from '../../src/core/text/path-shapes';
import { outlineOf } from '../../src/core/text/patterns';
import { holdsSecret, shortenString, stub } from '../../src/core/text/secrets';
import { describeLength, readTime } from '../../src/core/text/times';
import {
  hasRandomCase,
  isPlausibleId,
  isScrubbed,
  looksGenerated,
  looksRandom,
  wordsOf,
} from '../../src/core/text/tokens';
import { formOf, viewOf } from '../support/core';
import { compareViews, differences, sides } from './diff/sides';

/** A promise, a way to try it on a number, the last number for which it holds, and the next, for which it does not. */
type Limit = [promise: string, holds: (n: number) => unknown, inside: number, outside: number];

function describeLimits(title: string, limits: Limit[]) {
  describe(title, () => {
    for (const [promise, holds, inside, outside] of limits)
      it(promise, () => assert.deepEqual([Boolean(holds(inside)), Boolean(holds(outside))], [true, false]));
  });
}

const MiB = 1024 * 1024;
const x = (n) => 'q'.repeat(n);
const range = (n, make = (at): any => at) => Array.from({ length: n }, (_, at) => make(at));
const record = (n, value = (at): any => at) => Object.fromEntries(range(n, (at) => [`f${at}`, value(at)]));
const nested = (n, value) => (n === 0 ? value : { a: nested(n - 1, value) });
const refusal = (task) => {
  try {
    task();
    return '';
  } catch (error: any) {
    return error.message as string;
  }
};
const allows = (task) => !refusal(task).includes('limit');

const duplicate = (key) => refusal(() => readDocument(`{"${key}":1,"${key}":2}`));
const pretty = (text) => prettyText(readDocument(text));
const aliased = (n) => `a: &a ${x(n - 2)}\nb: *a`;
const shallowLines = (n) => `a: "${'\nb'.repeat(n)}"`;

// prettier-ignore
describeLimits('the limits of reading', [
  ['an error shows 80 characters of a repeated key', (n) => duplicate(''.padEnd(n, 'word_')).includes(''.padEnd(n, 'word_')), 80, 81],
  ['containers nest 1,000 deep', (n) => allows(() => readDocument('['.repeat(n) + ']'.repeat(n))), 1000, 1001],
  ['a document is under 2 GiB', (n) => allows(() => requireReadableSize(n)), 2 ** 31 - 1, 2 ** 31],
  ['21 digits need no exponent', (n) => !formOf('1'.repeat(n)).includes('e'), 21, 22],
  ['a first digit in the sixth place needs no exponent', (n) => !formOf(`0.${'1'.padStart(n, '0')}`).includes('e'), 6, 7],
  ['a record has up to 400 members', (n) => memberOf(rootOf(readDocument(JSON.stringify(record(n)))), 'f0'), 400, 401],
  ['200 MiB can be laid out', (n) => allows(() => prettyText(Object.assign(readDocument('1'), { bytes: Buffer.alloc(n) }))), 200 * MiB, 200 * MiB + 1],
  ['an indent is found in the first 64 KiB', (n) => pretty(`["${x(n - 7)}",\n\t1]`).includes('\t'), 65_536, 65_537],
  ['YAML may have 256 MiB', (n) => allows(() => readYaml(Buffer.alloc(n, 0xff))), 256 * MiB, 256 * MiB + 1],
  ['aliases may repeat 16 MiB', (n) => allows(() => readYaml(aliased(n))), 16 * MiB, 16 * MiB + 1],
  ['1,000 quoted lines may lack their indent', (n) => !refusal(() => readYaml(shallowLines(n))), 1000, 1001],
]);

const base64 = (bytes) => Buffer.from(bytes).toString('base64');
const zipped = (n) => (n === 0 ? Buffer.from('{}') : gzipSync(zipped(n - 1)));
const unpacked = (bytes) => unpack([base64(bytes)], DECOMPRESSORS);
const zstdWindow = (n) => Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, (n - 10) << 3, 0x09, 0, 0, 0x61]);
const followed = (id) => !formOf({ id, url: `/${id}` }, { ids: ['id'] }).includes(id);
const signed = (n) => `${'//licdn.com/'.padEnd(n, 'q')}?e=1&v=2&t=abc`;
const multipart = (n) => `--${x(n)}\r\n\r\nbody\r\n--${x(n)}--`;

// prettier-ignore
describeLimits('the limits of rules', [
  ['a value decodes to 64 MiB', (n) => allows(() => DECOMPRESSORS[1](gzipSync(Buffer.alloc(n), { level: 1 }))), 64 * MiB, 64 * MiB + 1],
  ['encodings lie 8 deep', (n) => allows(() => unpacked(zipped(n - 1))), 8, 9],
  ['a zstd window has 27 bits', (n) => allows(() => unpacked(zstdWindow(n))), 27, 28],
  ['16 characters of base64 are no accident', (n) => unpack([Buffer.from(x(n - 4)).toString('base64url')], [])!.certain, 16, 15],
  ['8 compressed bytes are no accident', (n) => unpacked(deflateRawSync('qwerty'.slice(0, n - 2)))!.certain, 8, 7],
  ['an id of 6 characters is followed', (n) => followed(x(n)), 6, 5],
  ['the host of a signed URL is within 2,048 characters of its query', (n) => !formOf([signed(n)], { signedUrls: ['$'] }).includes('abc'), 2048, 2049],
  ['a boundary has up to 120 characters', (n) => formOf([multipart(n)], { decode: [{ at: '$[0]', as: 'multipart' }] }).includes('multipart'), 120, 121],
  ['quotes keep 2,000 characters of a header together', (n) => itemsOfList(`",${x(n - 1)}"`).length === 1, 2000, 2001],
]);

const HEX = '1a2b3c4d5e6f7a8b';
const named = (name, text) => shortenString(name, text) !== text;

// prettier-ignore
describeLimits('the limits of what a text looks like', [
  ['the last 100 characters of a name count', (n) => wordsOf(x(n)).length === n, 100, 101],
  ['a name of 60 characters may be a field, spaces and all', (n) => !isDataKey(`a ${x(n - 2)}`), 60, 61],
  ['a generated name is data from 12 characters', (n) => isDataKey('zKqZkQzKqZkQ'.slice(0, n)), 12, 11],
  ['6 characters can hold a secret', (n) => holdsSecret(`pw=${x(n - 3)}`), 6, 5],
  ['a secret of 16 characters shows its first 4', (n) => stub(x(n)) === 'qqqq…', 16, 15],
  ['a doubtful value is a key from 16 characters', (n) => named('key', HEX.slice(0, n)), 16, 15],
  ['a doubtful value is a key from 3 switches', (n) => named('key', x(16) + '-a1'.repeat(n)), 3, 2],
  ['a bearer token has 8 characters', (n) => holdsSecret(`Bearer ${HEX.slice(0, n)}`), 8, 7],
  ["a vendor's key has 16 characters after its prefix", (n) => holdsSecret(`npm_${HEX.slice(0, n)}`), 16, 15],
  ['a token in an address has 16 characters', (n) => holdsSecret(`/reset/${HEX.slice(0, n)}`), 16, 15],
  ['a password in an address has up to 500 characters', (n) => holdsSecret(`://a:${x(n)}@b`), 500, 501],
  ["a secret's name has up to 60 characters", (n) => holdsSecret(`${x(n - 8)}password=b`), 60, 61],
  ['the first 256 characters show a scrubber', (n) => isScrubbed('*'.padStart(n, 'ab')), 256, 257],
  ['an id has 5 characters', (n) => isPlausibleId('48291'.slice(0, n)), 5, 4],
  ['a generated text has 7 characters', (n) => looksGenerated(HEX.slice(0, n)), 7, 6],
  ['a random run has 8 characters', (n) => looksRandom(`--${HEX.slice(0, n)}`), 8, 7],
  ['hex with one number is random from 12 characters', (n) => looksRandom('1abcdefabcde'.slice(0, n)), 12, 11],
  ['random text has 4 stretches', (n) => looksRandom(['zkq', '123', 'ZKQ', '4'].slice(0, n).join('')), 4, 3],
  ['4 stretches are random in 16 characters', (n) => looksRandom('z1k'.padEnd(n, '2345')), 16, 17],
  ['5 stretches with vowels are random in 14 characters', (n) => looksRandom('Z1UoU'.padEnd(n, 'U')), 14, 15],
  ['4 letters can show random case', (n) => hasRandomCase('zKQZ'.slice(0, n)), 4, 3],
  ['a serial number of 5 digits may grow', (n) => outlineOf('48291'.slice(0, n))!.includes(',}'), 5, 4],
  ['12 hex digits are outlined as hex', (n) => outlineOf(HEX.slice(0, n))!.includes('[0-9a-f]'), 12, 11],
  ['a time has up to 64 characters', (n) => readTime(`${'2024-03-01T10:00:00.'.padEnd(n - 1, '0')}Z`), 64, 65],
  ['times start on 10 September 2001', (n) => readTime(`2001-09-${String(n).padStart(2, '0')}`), 10, 9],
  ['times end with 2089', (n) => readTime(new Date(Date.UTC(2090, 0, 1, 0, 0, n)).toISOString()), -1, 0],
  ['a length is in seconds below 2 minutes', (n) => describeLength(n * 1000).endsWith(' s'), 119, 120],
  ['a length is in minutes below 59', (n) => describeLength(n * 1000).endsWith(' min'), 3539, 3540],
  ['a length is in hours below 2 days', (n) => describeLength(n * 1000).endsWith(' h'), 172_799, 172_800],
]);

const isAligned = (before, after, rules = {}, limits = {}) =>
  compareViews(...sides(before, after, rules), limits).method === 'aligned';
const hasMove = (before, after, limits = {}) => differences(before, after, {}, limits).includes('moved $');
const below = (n) => range(n, (at) => -1 - at);
/** Two records change places, and so do the values that `make` draws from its second argument. */
const seesSwap = (make) => hasMove([make('ant', 1000), make('bee', 2000)], [make('bee', 3000), make('ant', 4000)]);
/** In a list too long to align whole, the first item moves to a place, behind some new ones. */
const seesMoveTo = (place, added) => {
  const after = [...below(added), ...range(6000).slice(1), 'end'].toSpliced(place, 0, 0);
  return hasMove(range(6000), after, { alignedItems: 5000 });
};
const points = (n, from) => range(n, (at) => [from + at, from + at]);
const NEAR = { unordered: ['$'], tolerance: { $: 1e-9 } };
const byIds = (n, from) => Object.fromEntries(range(n, (at) => [`${from}${String(at).padStart(8, '0')}-0a1b2c`, at]));
const linked = (id, reference, n) => ({ id, links: range(n, () => reference) });
const blamesLinks = (n) =>
  !differences(linked('box-1001', 'box-1001', n), linked('box-2002', 'box-3003', n), { ids: ['id', 'links'] }).includes(
    'changed $.id',
  );
const prose = (n, digit) => `${x(n - 4)} ${digit}`;

// prettier-ignore
describeLimits('the limits of a comparison', [
  ['200 items are searched against 384 unlike ones', (n) => isAligned(range(200), below(n)), 384, 385],
  ['repeated values are told apart behind 327 changes', (n) => !hasMove([...range(n), 'a', 'b', 'a', {}], [...below(n), 'b', 'a', [], []]), 327, 328],
  ['149 points are all tried against each other', (n) => isAligned(points(n, 1), points(n, 1000), NEAR), 149, 150],
  ['a move is seen in a window of 256', (n) => seesMoveTo(n - 1, 0), 256, 257],
  ['a window with nothing in common grows to 4,096', (n) => seesMoveTo(n - 1, 300), 4096, 4097],
  ['a window grows to 65,536 at most', (n) => isAligned([{}, ...range(70_000)], [...below(n - 1), {}, ...range(70_000), 'end'], {}, { alignedItems: 70_000 }), 65_536, 65_537],
  ['10,000 members are followed to new names', (n) => !differences(byIds(n, 'a1b'), byIds(n, 'c2d'))[0].startsWith('removed'), 10_000, 10_001],
  ['a record is known by a value 4 levels down', (n) => seesSwap((word, from) => ({ ...nested(n, word), from })), 4, 5],
  ['a record is known by its first 255 members', (n) => seesSwap((word, from) => ({ ...record(n - 2, () => 0), from, word })), 255, 256],
  ['a word outweighs 3 changed numbers', (n) => seesSwap((word, from) => ({ word, ...record(n, (at) => from + at) })), 3, 4],
  ['an id outweighs 30 changed numbers', (n) => seesSwap((id, from) => ({ id, ...record(n, (at) => from + at) })), 30, 31],
  ['one shared number shifts a list against 12 changed ones', (n) => differences([{ a: 1 }, { b: 2 }], [{ b: 2, ...record(n) }, { c: 3 }]).includes('removed $[0]'), 12, 13],
  ['a string of 300 bytes is known without its digits', (n) => differences([prose(n, 1)], ['other', prose(n, 2)]).includes('added $[0]'), 300, 301],
  ["a record's own id outweighs one reference to it", blamesLinks, 1, 2],
]);

const portrait = (path, hashes, endpoints = '') => ({
  path,
  endpoints,
  urls: '',
  names: new Set<number>(hashes),
  values: new Set<number>(hashes),
});
const sharing = (n) => [...range(n), ...below(100 - n)];
const isRenamed = (n, from, to, endpoints = '') =>
  pairRenamed([portrait(from, range(100))], [portrait(to, sharing(n), endpoints)]).size;
const files = (n, folder) => range(n, (at) => portrait(`${folder}/${at}`, [at]));

// prettier-ignore
describeLimits('the limits of finding a renamed file', [
  ['a file is known by its first 1,000 values', (n) => portraitOf('a', viewOf(range(n))).values.size === n, 1000, 1001],
  ['half of a file must stay', (n) => isRenamed(n, 'a', 'b'), 50, 49],
  ['85% must stay where the requests differ', (n) => isRenamed(n, 'a', 'b', 'GET /'), 85, 84],
  ['half a name in common makes up for 10%', (n) => isRenamed(n, 'ab', 'ac'), 40, 39],
  ['353 files are all tried against each other', (n) => pairRenamed(files(n, 'a'), files(n, 'b').reverse()).size === n, 353, 354],
]);
