import { polling } from '../../../src/core/signals/rearrangements';
import { describeSignal } from './examples';

describeSignal(polling, {
  confirmed: {
    'a wait of any length': ({ take }) => [
      ...Array(2 + take).fill({ body: { state: 'starting' } }),
      { body: { state: 'running' } },
    ],
  },
  data: { 'a write that is sent twice': ({ take }) => Array(1 + take).fill({ method: 'POST' }) },
});
