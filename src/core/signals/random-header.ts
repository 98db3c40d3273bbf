import { Role } from '../recording/names';
import { looksRandom } from '../text/tokens';
import { masked, type Signal } from './signal';

/** Headers whose values look random but name lasting things, or follow content that is guarded anyway. */
const LASTING = new RegExp(
  'md5|sha|crc|hash|digest|checksum|key|token|secret|auth|etag|match|cookie|' +
    'version|revision|commit|build|release|policy|' +
    'account|org|tenant|subscription|project|client|user|app|customer|workspace|team|owner|site|zone|cluster|' +
    'device|install|bucket|context|group|region|' +
    'content|location|link|url|uri|host|origin|referer|path|name|meta|accept|scope|target',
);

/** A header that we do not know by name, with a value that is made for each request. */
export const randomHeader: Signal = {
  kind: 'request-id',
  summary: 'new for each request',
  names: ({ roles, plain }) => (roles & Role.Header) !== 0 && !LASTING.test(plain),
  isPassedOn: true,
  detect({ name, text }) {
    if (text.length < 16) return undefined;
    const token = /^report(?:to|ingendpoints)$/.test(name.plain)
      ? /[?&]\w+=([\w%]+)/.exec(text)?.[1]
      : /^[\w+/=:.|-]+$/.exec(text)?.[0];
    return looksRandom(token ?? '') ? masked('it is a header with a random value') : undefined;
  },
};
