import { timeInText } from '../../../src/core/signals/time-in-text';
import { describeSignal } from './examples';

describeSignal(timeInText, {
  detected: { 'a time in a message': ({ time }) => ({ body: { message: `queued at ${time()}` } }) },
  data: {
    "a parameter whose name ends like a stamp's": ({ take, time }) => ({
      path: `/sales?start=${1_546_300_800_000 + take * 86_400_000}&t=${Date.parse(time())}`,
    }),
  },
});
