import { randomHeader } from '../../../src/core/signals/by-name';
import { describeSignal } from './examples';

describeSignal(randomHeader, {
  detected: { 'an unknown header': ({ uuid }) => ({ headers: { 'X-Unheard-Of': uuid } }) },
  data: { "an account's header": ({ uuid }) => ({ headers: { 'X-Account': uuid } }) },
});
