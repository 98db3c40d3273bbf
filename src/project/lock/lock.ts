import type { Fingerprints } from '../../core/fingerprint/fingerprint';
import { rootOf } from '../../core/json/document';
import { errorAt, type InputError } from '../../core/json/input';
import { compareText } from '../../core/json/key-order';
import { readDocument } from '../../core/json/read';
import { childrenOf, memberOf, scalarText, type Value } from '../../core/json/value';
import { CURRENT_MEANING } from '../../core/rules/meaning';

/** The version of the lock, and of everything that enters a fingerprint. */
const LOCK_VERSION = CURRENT_MEANING.version;

const CONFLICT_MARKER = /^(?:<{7}|\|{7}|={7}|>{7})(?![<|=>])/;

/** The fingerprints that were accepted for a fixture. */
export interface LockEntry extends Fingerprints {
  /** Set on one that is still as an earlier lock version made it. */
  readonly version?: number;
}

/** Entries by path from the lock's folder. */
export type Entries = ReadonlyMap<string, LockEntry>;

/** A lock as it was read. */
export interface Lock {
  /** With a merge conflict, these are our side's. */
  readonly entries: Entries;
  readonly conflict?: { readonly line: number; readonly theirs: Entries };
  readonly lineEnd: string;
}

/** Reads a lock, even one with conflict markers. Throws an `InputError` for one that is broken or newer. */
export function parseLock(bytes: Buffer): Lock {
  const lineEnd = bytes.includes('\r\n') ? '\r\n' : '\n';
  const lines = bytes.includes('<<<<<<<') ? bytes.toString().split('\n') : [];
  const line = lines.findIndex((text) => CONFLICT_MARKER.test(text)) + 1;
  if (line === 0) return { entries: parseEntries(bytes), lineEnd };
  return {
    entries: parseEntries(oneSide(lines, '<')),
    conflict: { line, theirs: parseEntries(oneSide(lines, '=')) },
    lineEnd,
  };
}

/** A lock's text: sorted, with no date and no checksum, so that its diff lists only what was accepted. */
export function lockText(entries: Entries, lineEnd = '\n'): string {
  const blocks = [...entries]
    .sort(([a], [b]) => compareText(a, b))
    .map(
      ([path, { content, raw, version }]) =>
        `    ${JSON.stringify(path)}: {\n${version ? `      "version": ${version},\n` : ''}      "content": "${content}",\n      "raw": "${raw}"\n    }`,
    );
  const fixtures = blocks.length === 0 ? '{}' : `{\n${blocks.join(',\n')}\n  }`;
  return `{\n  "version": ${LOCK_VERSION},\n  "fixtures": ${fixtures}\n}\n`.replaceAll('\n', lineEnd);
}

/** Blanks the markers and the other sides, so that lines keep their numbers. `side` is the marker that opens it. */
function oneSide(lines: readonly string[], side: '<' | '='): Buffer {
  let section = '>';
  const kept = lines.map((line) => {
    if (!CONFLICT_MARKER.test(line)) return section === '>' || section === side ? line : '';
    section = line[0];
    return '';
  });
  return Buffer.from(kept.join('\n'));
}

function parseEntries(bytes: Buffer): Entries {
  const member = (object: Value, name: string, type: string): Value => {
    for (let index = 0; object.type === 'object' && index < object.size; index++) {
      if (object.key(index) === name && object.child(index).type === type) return object.child(index);
    }
    throw errorAt(bytes, object.start, `the lock is damaged: expected the ${type} "${name}" here`);
  };
  const fingerprint = (entry: Value, name: string): string => {
    const value = member(entry, name, 'string');
    if (/^[\da-f]{64}$/.test(value.text())) return value.text();
    throw errorAt(bytes, value.start, `the lock is damaged: "${name}" must be 64 hex digits`);
  };
  const root = rootOf(readDocument(bytes));
  const version = member(root, 'version', 'number');
  const numberOf = (given: Value): number => {
    const number = Number(scalarText(given));
    if (Number.isInteger(number) && number >= 1 && number <= LOCK_VERSION) return number;
    throw versionError(bytes, given);
  };
  const ofLock = numberOf(version);
  const markOf = (entry: Value): Pick<LockEntry, 'version'> => {
    const own = memberOf(entry, 'version');
    const number = own ? numberOf(own) : ofLock;
    return number < LOCK_VERSION ? { version: number } : {};
  };
  const fixtures = member(root, 'fixtures', 'object');
  return new Map(
    childrenOf(fixtures).map((entry, index) => [
      fixtures.key(index),
      {
        content: fingerprint(entry, 'content'),
        raw: fingerprint(entry, 'raw'),
        ...markOf(entry),
      },
    ]),
  );
}

function versionError(bytes: Buffer, version: Value): InputError {
  const advice =
    Number(version.text()) > LOCK_VERSION ? 'is newer than this Fixture Guard reads; upgrade it' : 'does not exist';
  return errorAt(bytes, version.start, `lock version ${version.text()} ${advice}`);
}
