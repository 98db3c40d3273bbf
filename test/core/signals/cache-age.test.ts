import { cacheAge } from '../../../src/core/signals/by-name';
import { describeSignal } from './examples';

describeSignal(cacheAge, {
  detected: { 'an Age header': ({ take }) => ({ headers: { Age: `${37 + take}` } }) },
  data: { "a person's age": ({ take }) => ({ body: { age: 41 + take } }) },
});
