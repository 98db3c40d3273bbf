import { createdAttribute } from '../../../src/core/signals/created-attribute';
import { describeSignal } from './examples';

describeSignal(createdAttribute, {
  detected: {
    'a code made with a new thing': ({ token, time }) => ({ body: { tracking_code: token, created_at: time(-1) } }),
  },
  data: {
    'the code of an old thing': ({ token }) => ({ body: { tracking_code: token, created_at: '2019-03-04T08:12:45Z' } }),
  },
});
