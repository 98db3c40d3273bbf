import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { openApi } from '../../src';
import { harOf } from '../support/har';
import { Sandbox } from '../support/sandbox';

const REDOCLY = join(dirname(require.resolve('@redocly/cli/package.json')), 'bin/cli.js');

describe('the OpenAPI export', () => {
  const order = (more) => ({ total: 1, tags: [], paid: [{ type: 'card', last: 1 }, { type: 'cash' }], ...more });
  let sandbox: Sandbox;
  let document;
  const redocly = (code, ...words) => {
    const env = { ...process.env, REDOCLY_TELEMETRY: 'off', REDOCLY_SUPPRESS_UPDATE_NOTICE: 'true', NO_COLOR: '1' };
    const result = spawnSync(process.execPath, [REDOCLY, ...words], { cwd: sandbox.folder, env, encoding: 'utf8' });
    assert.equal(result.status, code, result.stdout + result.stderr);
    return result.stdout;
  };

  before(() => {
    sandbox = new Sandbox({
      'traffic/a.har': harOf(
        ['GET /orders/1001?expand=lines', order({ coupon: null, buyer: null, stock: { 1001: 2 } })],
        ['GET /orders/1002', order({ coupon: 'a', buyer: { name: 'b' }, input: '{"a":1}' })],
        ['GET /orders/1003', { error: 'gone' }, 404],
        ['DELETE /orders/1001', undefined, 204],
      ),
      'traffic/b.har': harOf(
        ['GET /orders/1001/lines/2002', { sku: 'a', $ref: 'b' }],
        ['POST /graphql?operationName=Shelf', { data: { shelf: [1, 'a'] } }],
        ['POST /graphql?operationName=Cart', { data: { cart: true } }],
        ['GET https://pay.example:8443/', [1]],
      ),
      'saved payload.json': { ready: true },
      'changed.har': harOf(['GET /orders/1001', order({ coupon: null, buyer: null, total: '1' })]),
    });
    document = openApi([sandbox.path('traffic'), sandbox.path('saved payload.json')]);
    sandbox.write({ 'api.json': document });
  });

  it('names each parameter of a path apart, and keeps a bare payload as a component', () => {
    assert.deepEqual(Object.keys(document.paths), ['/', '/graphql', '/orders/{id}', '/orders/{id}/lines/{id2}']);
    assert.deepEqual(Object.keys(document.components.schemas), ['saved_payload.json']);
  });
  it("passes Redocly's lint", () => void redocly(0, 'lint', '--extends', 'spec', 'api.json'));
  it('fits the traffic that it came from', () => void redocly(0, 'drift', 'traffic', '--api', 'api.json'));
  it('does not fit an answer with another type', () =>
    assert.match(redocly(1, 'drift', 'changed.har', '--api', 'api.json'), /total/));
}).timeout(60_000);
