import { createdId } from '../../../src/core/signals/created-id';
import { describeSignal } from './examples';

describeSignal(createdId, {
  detected: {
    'the id of something new, and its reappearances': ({ number, time }) => [
      { method: 'POST', body: { id: number, created_at: time(-1) } },
      { path: `/things/${number}` },
    ],
  },
  data: { 'the id of something old': ({ number }) => ({ body: { id: number, created_at: '2019-03-04T08:12:45Z' } }) },
});
