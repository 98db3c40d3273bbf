import { signedUrl } from '../../../src/core/signals/url-parts';
import { describeSignal } from './examples';

describeSignal(signedUrl, {
  detected: { 'a signature': ({ token }) => ({ body: { link: `https://a.test/a.pdf?sv=2024&sp=r&sig=${token}` } }) },
  data: {
    'what it permits': ({ token, take }) => ({
      body: { link: `https://a.test/a.pdf?sv=2024&sp=${take ? 'rw' : 'r'}&sig=${token}` },
    }),
  },
});
