import assert from 'node:assert/strict';
import { concurrency } from '../../../src/core/signals/concurrency';
import { DENY_LIST, Sandbox } from '../../support/sandbox';
import { describeSignal, recorded } from './examples';

const rotated = (items: any[], by: number) => [...items.slice(by), ...items.slice(0, by)];
const reads = ['pen', 'ink', 'cap'].map((sku) => ({ path: `/items/${sku}`, body: { sku } }));
const states = ['queued', 'done'].map((state) => ({ path: '/job', body: { state } }));

describeSignal(concurrency, {
  confirmed: {
    'requests in any order': ({ take }) => [...rotated(reads, take), ...states],
    'operations at one URL': ({ take }) =>
      rotated(['a', 'b', 'c'], take).map((query) => ({ method: 'POST', sent: { query }, body: { [query]: 1 } })),
  },
  data: {
    'equal requests that swap their answers': ({ take }) => rotated(states, take),
    'such a swap among requests in any order': ({ take }) => [...rotated(reads, take), ...rotated(states, take)],
  },
});

describe('covering a list of exchanges', () => {
  const denyListAfter = (exchanges: any[]) => {
    const sandbox = Sandbox.guarded({ 'fixtures/a.json': recorded(() => [...reads, ...states], 0) });
    sandbox.write({ 'fixtures/a.json': recorded(() => exchanges, 0) });
    sandbox.run(['cover', '$']);
    return sandbox.read(DENY_LIST);
  };

  it('lets requests come in any order, and never the answers to one request', () => {
    assert.match(denyListAfter([...rotated(reads, 1), ...states]), /"concurrent"/);
    assert.doesNotMatch(denyListAfter([...reads, ...rotated(states, 1)]), /"unordered"|"concurrent"/);
  });
});
