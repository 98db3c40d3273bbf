import { randomValue } from '../../../src/core/signals/random-value';
import { describeSignal } from './examples';

describeSignal(randomValue, {
  confirmed: {
    'random values with no telling name': ({ token }) => ({
      body: { list: [{ pad: token }, { pad: [...token].reverse().join('') }] },
    }),
  },
  data: {
    'one such value': ({ token }) => ({ body: { pad: token } }),
    checksums: ({ uuid }) => ({ body: { list: [0, 8].map((at) => ({ sha: uuid.replaceAll('-', '').slice(at) })) } }),
  },
});
