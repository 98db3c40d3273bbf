import { listOrder } from '../../../src/core/signals/rearrangements';
import { describeSignal } from './examples';

describeSignal(listOrder, {
  confirmed: {
    'sets in any order': ({ take }) =>
      [0, 1].map((at) => ({
        path: `/${at}`,
        body: {
          tags: [
            ['sea', 'air', 'road', 'rail'],
            ['road', 'sea', 'air', 'rail'],
            ['rail', 'sea', 'road', 'air'],
          ][take].map((tag) => tag + at),
        },
      })),
  },
  data: {
    'lists that were sorted': ({ take }) =>
      [0, 1].map((at) => ({ path: `/${at}`, body: { tags: [...(take ? 'dbeac' : 'abcde')].map((tag) => tag + at) } })),
  },
});
