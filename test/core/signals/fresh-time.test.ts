import { freshTime } from '../../../src/core/signals/fresh-time';
import { describeSignal } from './examples';

describeSignal(freshTime, {
  detected: {
    'a time near the clock': ({ time }) => ({ body: { seen: time(-2) } }),
    'an expiry': ({ time }) => ({ body: { expires_at: time(3600) } }),
  },
  data: {
    'a booked day': ({ take }) => ({ body: { check_in: `2024-05-0${take + 3}` } }),
    'a time that became no time': ({ take, time }) => ({ body: { seen: take ? 'Invalid Date' : time() } }),
  },
});
