import { requestId } from '../../../src/core/signals/by-name';
import { describeSignal } from './examples';

describeSignal(requestId, {
  detected: {
    'a header': ({ uuid }) => ({ headers: { 'X-Request-Id': uuid } }),
    'a member': ({ token }) => ({ body: { traceId: token } }),
  },
  data: { "a pull request's id": ({ take }) => ({ body: { pull_request_id: 101 * (take + 1) } }) },
});
