import type { Field } from './evidence/field';

/** The kinds of warning, each with the few words that stand beside its rule in a deny-list. */
export const KINDS = {
  timestamp: 'time of the recording',
  expiry: 'expires soon after the recording',
  'request-id': 'new for each request',
  nonce: 'used once',
  token: 'short-lived token or signature',
  duration: 'how long the request took',
  'cache-age': 'time spent in a cache',
  'rate-limit': 'rate-limit counter',
  cookie: 'session cookie',
  etag: 'follows content that moves',
  server: 'which server answered',
  recorder: "the recorder's bookkeeping",
  'signed-url': 'signature that expires',
  'created-id': 'id of something made during the recording',
  'created-attribute': 'generated for something made during the recording',
  'generated-name': 'name made from the time of the recording',
  'repeated-id': 'repeats an id that moves',
} as const;

/** A kind of warning. */
export type Kind = keyof typeof KINDS;

/** The stretch of a string that moves, as offsets in its text. */
export interface Piece {
  readonly start: number;
  readonly end: number;
  /** In XML or broken JSON, the elements or members that hold it. */
  readonly names?: readonly string[];
}

/** Why one value, or a piece of it, will move, and which kind of rule covers that. */
export interface Finding {
  readonly kind: Kind;
  readonly reason: string;
  readonly rule: 'mask' | 'ids' | 'signedUrls' | 'patterns';
  readonly regex?: string;
  /** Absent where the whole value moves. */
  readonly piece?: Piece;
  /** Where the rule goes, if not on the value itself: the id that it repeats, or the object that it is part of. */
  readonly target?: Field;
  /** Whether the name says that every value of this field moves; otherwise each one needs its own evidence. */
  readonly byName?: boolean;
}

/** A field whose name, with a plausible value, says that it moves. */
export function byName(kind: Kind, reason: string): Finding {
  return { kind, reason, rule: 'mask', byName: true };
}
