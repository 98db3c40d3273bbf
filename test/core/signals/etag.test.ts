import { etag } from '../../../src/core/signals/etag';
import { describeSignal } from './examples';

describeSignal(etag, {
  detected: {
    'the tag of what was just written': ({ token }) => ({ method: 'POST', headers: { ETag: `W/"${token}"` } }),
  },
  data: {
    "an object store's hash": ({ uuid }) => ({
      headers: { ETag: `"${uuid.replaceAll('-', '')}"`, 'x-goog-hash': 'crc32c=AAAA' },
    }),
  },
});
