import { nonce } from '../../../src/core/signals/nonce';
import { describeSignal } from './examples';

describeSignal(nonce, {
  detected: { 'an idempotency key': ({ uuid }) => ({ headers: { 'Idempotency-Key': uuid } }) },
  data: { "a cipher's test vector": ({ token }) => ({ body: { nonce: token, plaintext: 'hello' } }) },
});
