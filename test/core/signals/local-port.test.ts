import { localPort } from '../../../src/core/signals/url-parts';
import { describeSignal } from './examples';

describeSignal(localPort, {
  detected: { 'a free port': ({ take }) => ({ scope: `http://127.0.0.1:${41_237 + 1000 * take}` }) },
  data: { 'a port that was chosen': ({ take }) => ({ scope: `http://127.0.0.1:808${take}` }) },
});
