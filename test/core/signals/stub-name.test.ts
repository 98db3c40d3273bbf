import { stubName } from '../../../src/core/signals/bookkeeping';
import { describeSignal, takeOf } from './examples';

const IDS = ['ord_p6E33RXQxjTgrS6a', 'ord_fq4RAp0YHgHny8RK', 'ord_Yx7LVRwKMXR1cegT'];

describeSignal(
  stubName,
  {
    detected: { 'a new id in a name': ({ take }) => ({ body: `orders_${IDS[take].toLowerCase()}` }) },
    data: {
      'a name that someone chose': ({ take }) => ({ body: ['Reads an order', 'Reads it again', 'Reads'][take] }),
    },
  },
  (example, take) => {
    const now = new Date(takeOf(take).time());
    return {
      name: example(takeOf(take)).body,
      request: { method: 'GET', url: `/orders/${IDS[take]}` },
      response: { status: 200, headers: { Date: now.toUTCString() }, jsonBody: { id: IDS[take], created_at: now } },
      uuid: 'c78da8c7-2a64-47f6-8abd-bd0976b62454',
    } as any;
  },
);
