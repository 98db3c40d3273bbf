import { bookkeeping } from '../../../src/core/signals/bookkeeping';
import { describeSignal, recorded } from './examples';

describeSignal(
  bookkeeping,
  {
    detected: { "an entry's own id": ({ uuid }) => ({ id: uuid }) },
    data: { 'an id in the data': ({ uuid }) => ({ body: { id: uuid, created_at: '2019-03-04T08:12:45Z' } }) },
  },
  (example, take) =>
    recorded(example, take).map(({ id, response, rawHeaders }) => ({
      id,
      request: { method: 'GET' },
      response: { status: 200, headers: rawHeaders, body: response },
    })) as any,
);
