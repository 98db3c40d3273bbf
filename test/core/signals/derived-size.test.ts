import { derivedSize } from '../../../src/core/signals/bookkeeping';
import { describeSignal } from './examples';

describeSignal(derivedSize, {
  detected: {
    'a length that follows noise': ({ take }) => ({
      headers: { 'Content-Length': `${20 + take}` },
      body: { took: 10 ** take + 3 },
    }),
  },
  data: {
    'the length in the answer to a HEAD': ({ take }) => ({
      method: 'HEAD',
      headers: { 'Content-Length': `${20 + take}` },
      body: '',
    }),
  },
});
