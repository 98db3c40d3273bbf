import { closeSync, type Dirent, openSync, readdirSync, readFileSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { lockSync } from 'proper-lockfile';
import writeFileAtomic from 'write-file-atomic';
import { type FolderEntry, type Host, STANDARD_INPUT } from '../project/host';
import { gitProgram } from './git-program';

const CHUNK_BYTES = 1024 * 1024;
const STALE_LOCK_MS = 5000;
const LOCK_PATIENCE_MS = 30_000;

/** The host on this machine's disk. An untrusted workspace gets no git, whose configuration can run programs. */
export function diskHost({ trusted }: { readonly trusted: boolean } = { trusted: true }): Host {
  return {
    stat,
    list: (folder) => readdirSync(folder, { withFileTypes: true }).flatMap((entry) => toEntry(folder, entry) ?? []),
    read: (file) => readFileSync(file === STANDARD_INPUT ? 0 : file),
    chunks,
    write: (file, text) => {
      writeFileAtomic.sync(file, text);
    },
    exclusively,
    now: () => performance.now(),
    git: trusted ? gitProgram : undefined,
  };
}

function stat(path: string): ReturnType<Host['stat']> {
  try {
    const found = statSync(path, { throwIfNoEntry: false });
    return found && { isFolder: found.isDirectory(), size: found.size };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOTDIR') return undefined;
    // Something is there that we may not look at; reading it will say why.
    return { isFolder: false, size: 0 };
  }
}

/** Pipes and sockets are left out, since reading one can wait for ever. */
function toEntry(folder: string, entry: Dirent): FolderEntry | undefined {
  const { name } = entry;
  if (entry.isSymbolicLink()) return stat(join(folder, name))?.isFolder ? undefined : { name, isFolder: false };
  return entry.isFile() || entry.isDirectory() ? { name, isFolder: entry.isDirectory() } : undefined;
}

function* chunks(file: string): Generator<Buffer> {
  const descriptor = file === STANDARD_INPUT ? 0 : openSync(file, 'r');
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const length = readSync(descriptor, chunk);
      if (length === 0) return;
      yield chunk.subarray(0, length);
    }
  } finally {
    if (descriptor !== 0) closeSync(descriptor);
  }
}

function exclusively<Result>(file: string, task: () => Result): Result {
  const release = acquire(file);
  try {
    return task();
  } finally {
    release();
  }
}

/** The library retries only in its asynchronous form. */
function acquire(file: string): () => void {
  for (const deadline = Date.now() + LOCK_PATIENCE_MS; ;) {
    try {
      return lockSync(file, { realpath: false, stale: STALE_LOCK_MS });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED' || Date.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    }
  }
}
