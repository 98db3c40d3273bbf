import { server } from '../../../src/core/signals/server';
import { describeSignal } from './examples';

describeSignal(server, {
  detected: { 'a cache node': ({ take }) => ({ headers: { 'X-Served-By': `cache-osl653${take}-OSL` } }) },
  confirmed: { 'a hit or a miss': ({ take }) => ({ headers: { 'X-Cache': take % 2 ? 'HIT' : 'MISS' } }) },
  data: { "a server's version": ({ take }) => ({ headers: { Server: `nginx/1.2${take}` } }) },
});
