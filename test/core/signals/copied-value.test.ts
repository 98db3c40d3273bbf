import { copiedValue } from '../../../src/core/signals/bookkeeping';
import { describeSignal, takeOf } from './examples';

function har(example, take: number): any {
  const { url, queryString } = example(takeOf(take));
  return {
    log: {
      entries: [
        {
          startedDateTime: takeOf(take).time(),
          request: { method: 'GET', url, queryString },
          response: { status: 200 },
        },
      ],
    },
  };
}

describeSignal(
  copiedValue,
  {
    detected: {
      "a signature that HAR's queryString repeats": ({ token }) => ({
        url: `https://a.test/a?sv=1&sig=${token}`,
        queryString: [{ name: 'sig', value: token }],
      }),
    },
    data: {
      'a parameter that the URL lacks': ({ take }) => ({
        url: 'https://a.test/a',
        queryString: [{ name: 'page', value: `${take + 7}` }],
      }),
    },
  },
  har,
);
