import { rateLimit } from '../../../src/core/signals/rate-limit';
import { describeSignal } from './examples';

describeSignal(rateLimit, {
  detected: { 'what is left of a limit': ({ take }) => ({ headers: { 'X-RateLimit-Remaining': `${4987 - take}` } }) },
  data: { 'the limit itself': ({ take }) => ({ headers: { 'X-RateLimit-Limit': `${5000 + 1000 * take}` } }) },
});
