import { bookkeeping } from './bookkeeping';
import { cacheAge } from './cache-age';
import { clock } from './clock';
import { cookie } from './cookie';
import { copiedValue } from './copied-value';
import { createdAttribute } from './created-attribute';
import { createdId } from './created-id';
import { derivedSize } from './derived-size';
import { duration } from './duration';
import { encoding } from './encoding';
import { etag } from './etag';
import { freshTime } from './fresh-time';
import { generatedKey } from './generated-key';
import { listOrder } from './list-order';
import { localPort } from './local-port';
import { modelAnswer } from './model-answer';
import { nonce } from './nonce';
import { polling } from './polling';
import { randomHeader } from './random-header';
import { randomValue } from './random-value';
import { rateLimit } from './rate-limit';
import { requestId } from './request-id';
import { sentDay } from './sent-day';
import { server } from './server';
import type { Signal } from './signal';
import { signedUrl } from './signed-url';
import { stubName } from './stub-name';
import { timeInText } from './time-in-text';
import { token } from './token';

/** Every signal. The first to find something has the say. */
export const SIGNALS: readonly Signal[] = [
  clock,
  rateLimit,
  requestId,
  nonce,
  token,
  duration,
  cacheAge,
  cookie,
  etag,
  server,
  bookkeeping,
  derivedSize,
  stubName,
  modelAnswer,
  createdId,
  freshTime,
  sentDay,
  createdAttribute,
  randomHeader,
  signedUrl,
  localPort,
  timeInText,
  copiedValue,
  randomValue,
  encoding,
  generatedKey,
  listOrder,
  polling,
];
