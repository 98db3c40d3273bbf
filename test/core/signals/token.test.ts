import { token } from '../../../src/core/signals/token';
import { describeSignal } from './examples';

describeSignal(token, {
  detected: { 'an issued token': ({ token }) => ({ body: { access_token: token, expires_in: 60 } }) },
  data: {
    'what a token permits': ({ token, take }) => ({
      body: { access_token: token, expires_in: 60, scope: ['read', 'admin'][take] },
    }),
  },
});
