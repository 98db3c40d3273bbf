import * as crypto from 'node:crypto';

/** A SHA-256 that is still being fed. */
export type RunningHash = crypto.Hash;

type DigestEncoding = 'hex' | 'base64' | 'binary';

// The one-call form is much cheaper than a hash object, but the Node of VS Code 1.90 lacks it.
const { hash } = crypto as Partial<typeof crypto>;

/** Starts a SHA-256 of data that comes in pieces. */
export function startSha256(): RunningHash {
  return crypto.createHash('sha256');
}

/** The SHA-256 of some data. */
export function sha256(data: string | Uint8Array, encoding: DigestEncoding = 'hex'): string {
  return hash ? hash('sha256', data, encoding) : startSha256().update(data).digest(encoding);
}
