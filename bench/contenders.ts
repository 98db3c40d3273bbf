import { hash } from 'node:crypto';
import canonicalize from 'canonicalize';
import jsonStableStringify from 'json-stable-stringify';
import safeStableStringify from 'safe-stable-stringify';
import { fingerprintJson } from '../src';

export const OURS = 'Fixture Guard';
export const FLOOR = 'SHA-256 alone';

const sortKeys = (_key, value) =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
    ? Object.fromEntries(
        Object.keys(value)
          .sort()
          .map((key) => [key, value[key]]),
      )
    : value;

const parsedThen = (stringify) => (bytes: Buffer) => hash('sha256', stringify(JSON.parse(bytes.toString())));

/** The usual ways to fingerprint JSON: `JSON.parse`, a sorting stringifier, and SHA-256. */
export const PEERS: Record<string, (bytes: Buffer) => string> = {
  'safe-stable-stringify': parsedThen(safeStableStringify),
  'json-stable-stringify': parsedThen(jsonStableStringify),
  canonicalize: parsedThen(canonicalize),
  'sorting replacer': parsedThen((value) => JSON.stringify(value, sortKeys)),
};

export const CONTENDERS: Record<string, (bytes: Buffer) => string> = {
  [OURS]: (bytes) => fingerprintJson(bytes),
  ...PEERS,
  [FLOOR]: (bytes) => hash('sha256', bytes),
};
