import { type Name, Role } from '../recording/names';
import { isPlausibleId, isScrubbed, looksRandom } from '../text/tokens';
import { masked, piecesNamed, type Signal } from './signal';

/** `pull_request_id` and its like name a lasting thing, which people call a request. */
const LASTING_REQUEST = /(?:pull|merge|change|service|support|friend|payment|signature|feature|spot\w*)request/;
const MAY_HOLD_ONE = /(?:request|trace|correlation)[ _-]?id/i;
const REASON = 'its name and value are those of a request or trace id';

const isRequestId = ({ roles, plain }: Name): boolean => (roles & Role.RequestId) !== 0 && !LASTING_REQUEST.test(plain);

/** An id that its name ties to one request. */
export const requestId: Signal = {
  kind: 'request-id',
  summary: 'new for each request',
  names: (name) => isRequestId(name) || name.plain === 'hostid' || name.plain === 'messageid',
  provesRecording: true,
  isPassedOn: true,
  isBlank: ({ text, name }) => isRequestId(name) && (text === '' || isScrubbed(text)),
  detect({ text, name, owner }) {
    // SOAP gives each message a URN, and S3 names the host beside the request.
    if (name.plain === 'messageid') return /^(?:urn:)?uuid:/.test(text) ? masked(REASON) : undefined;
    if (name.plain === 'hostid') return owner?.member('requestid') && looksRandom(text) ? masked(REASON) : undefined;
    return isPlausibleId(text) && !/^\d{1,5}$/.test(text) ? masked(REASON) : undefined;
  },
  detectPieces: ({ text }, recording) =>
    MAY_HOLD_ONE.test(text) && recording.isRecorded
      ? piecesNamed(text, isRequestId, 'it holds a request or trace id')
      : [],
};
