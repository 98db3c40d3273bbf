import { bookkeeping, copiedValue, derivedSize, stubName } from './bookkeeping';
import { cacheAge, randomHeader, requestId } from './by-name';
import { concurrency } from './concurrency';
import { cookie } from './cookie';
import { createdAttribute } from './created-attribute';
import { createdId } from './created-id';
import { duration } from './duration';
import { etag } from './etag';
import { clock, freshTime, sentDay } from './fresh-time';
import { modelAnswer } from './model-answer';
import { nonce } from './nonce';
import { randomValue } from './random-value';
import { rateLimit } from './rate-limit';
import { encoding, generatedKey, listOrder, polling } from './rearrangements';
import { server } from './server';
import type { Signal } from './signal';
import { streamPadding, streamPieces } from './stream';
import { timeInText } from './time-in-text';
import { token } from './token';
import { localPort, signedUrl } from './url-parts';

/** Every signal. The first to find something has the say. */
export const SIGNALS: readonly Signal[] = [
  clock,
  rateLimit,
  requestId,
  nonce,
  streamPadding,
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
  streamPieces,
  encoding,
  generatedKey,
  concurrency,
  listOrder,
  polling,
];
