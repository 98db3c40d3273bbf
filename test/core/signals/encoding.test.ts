import { encoding } from '../../../src/core/signals/rearrangements';
import { describeSignal } from './examples';

describeSignal(encoding, {
  confirmed: { 'a body in another spelling': ({ take }) => ({ body: JSON.stringify({ a: 1 }, null, take) }) },
  data: { 'a value in it': ({ take }) => ({ body: JSON.stringify({ a: take }, null, take) }) },
});
