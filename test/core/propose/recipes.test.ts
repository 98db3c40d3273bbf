import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { parse } from 'jsonc-parser';
import { hash, scan } from '../scan/scanning';

const FIRST = {
  time: Date.UTC(2024, 4, 1, 10, 17, 23),
  id: 48213977,
  random: '7b1e4c52-93af-4d0e-8a61-2f5c9d7e3b10',
  took: 31,
  total: 12,
};
const SECOND = {
  time: Date.UTC(2024, 5, 11, 16, 40, 5),
  id: 50917342,
  random: 'e04d9a37-61c8-4b5f-9d22-c81a7f60b4e9',
  took: 58,
  total: 12,
};
type Run = typeof FIRST;

const iso = ({ time }: Run) => new Date(time).toISOString();
const order = (run: Run) =>
  JSON.stringify({ id: run.id, created_at: iso(run), url: `/orders/${run.id}`, total: run.total });
function headers(run: Run) {
  const all = [
    ['Date', new Date(run.time).toUTCString()],
    ['X-Request-Id', run.random],
    ['Content-Type', 'application/json'],
  ];
  return run.took === FIRST.took ? all : all.reverse();
}

const RECORDERS: Record<string, (run: Run) => unknown> = {
  nock: (run) => [
    {
      method: 'POST',
      path: '/orders',
      status: 201,
      rawHeaders: headers(run).flat(),
      response: [gzipSync(order(run)).toString('hex')],
    },
    { method: 'DELETE', path: `/orders/${run.id}`, status: 204, rawHeaders: headers(run).flat(), response: '' },
  ],
  'Polly and HAR': (run) => ({
    log: {
      entries: [
        {
          request: { method: 'POST', url: 'https://shop.test/orders', headers: [] },
          response: {
            status: 201,
            headers: headers(run).map(([name, value]) => ({ name, value })),
            content: { text: order(run) },
          },
          startedDateTime: iso(run),
          time: run.took,
          timings: { dns: -1, wait: run.took },
        },
      ],
    },
  }),
  'VCR-style cassettes': (run) => ({
    http_interactions: [
      {
        request: { method: 'post', uri: 'https://shop.test/orders', body: { string: '' } },
        response: {
          status: { code: 201 },
          headers: Object.fromEntries(headers(run).map(([name, value]) => [name, [value]])),
          body: { base64_string: gzipSync(order(run)).toString('base64') },
        },
        recorded_at: iso(run),
      },
    ],
  }),
  WireMock: (run) => ({
    id: run.random,
    uuid: run.random,
    request: { method: 'POST', url: '/orders' },
    response: { status: 201, headers: Object.fromEntries(headers(run)), body: order(run) },
  }),
};

describe('the recipes in the manual', () => {
  const manual = readFileSync(join(__dirname, '../../../docs/recipes.md'), 'utf8').replaceAll('\r\n', '\n');
  for (const [title, record] of Object.entries(RECORDERS)) {
    it(`${title}: ends every warning, absorbs a re-recording and still sees a real change`, () => {
      const recipe = parse(manual.split(`## ${title}\n`)[1].split(/```(?:jsonc)?/)[1]);
      const rules = [recipe, ...(recipe.overrides ?? [])];
      assert.ok(scan(record(FIRST)).length > 0);
      assert.deepEqual(scan(record(FIRST), ...rules), []);
      assert.equal(hash(record(FIRST), ...rules), hash(record(SECOND), ...rules));
      assert.notEqual(hash(record(FIRST), ...rules), hash(record({ ...SECOND, total: 13 }), ...rules));
    });
  }
});
