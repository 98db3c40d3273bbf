import { clock } from '../../../src/core/signals/fresh-time';
import { describeSignal } from './examples';

describeSignal(clock, {
  detected: { 'a stamp that dates the answer': ({ time }) => ({ body: { fetchedAt: time() } }) },
  data: { 'a date in the data': ({ take }) => ({ body: { invoice: { date: `201${take}-03-04T08:12:45Z` } } }) },
});
