import { concurrency } from '../../../src/core/signals/concurrency';
import { describeSignal } from './examples';

const rotated = (items: any[], by: number) => [...items.slice(by), ...items.slice(0, by)];
const reads = ['pen', 'ink', 'cap'].map((sku) => ({ path: `/items/${sku}`, body: { sku } }));
const states = ['queued', 'done'].map((state) => ({ path: '/job', body: { state } }));

describeSignal(concurrency, {
  confirmed: {
    'requests in any order': ({ take }) => [...rotated(reads, take), ...states],
  },
  data: {
    'equal requests that swap their answers': ({ take }) => rotated(states, take),
    'such a swap among requests in any order': ({ take }) => [...rotated(reads, take), ...rotated(states, take)],
  },
});
