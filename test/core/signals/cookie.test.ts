import { cookie } from '../../../src/core/signals/cookie';
import { describeSignal } from './examples';

describeSignal(cookie, {
  detected: { 'a session': ({ token }) => ({ headers: { 'Set-Cookie': `sid=${token}; Secure` } }) },
  data: {
    'its flags': ({ token, take }) => ({ headers: { 'Set-Cookie': `sid=${token}${take ? '' : '; Secure'}` } }),
    'a cookie whose name ends alike': ({ token, take }) => ({
      headers: { 'Set-Cookie': [`sid=${token}`, `ssid=${take ? 'office' : 'home'}`] },
    }),
  },
});
