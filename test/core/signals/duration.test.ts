import { duration } from '../../../src/core/signals/duration';
import { describeSignal } from './examples';

describeSignal(duration, {
  detected: {
    'a measured time': ({ take }) => ({ headers: { 'X-Runtime': `0.04${take}7` }, body: { took: 12 + take } }),
  },
  data: {
    "a track's length": ({ take }) => ({ body: { title: 'Tide', duration_ms: 215_000 + take } }),
    'a promised time': ({ take }) => ({ body: { max_response_time: 500 + take } }),
  },
});
