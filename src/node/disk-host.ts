import { closeSync, type Dirent, openSync, readdirSync, readFileSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type FolderEntry, type Host, STANDARD_INPUT } from '../project/host';
import { gitProgram } from './git/program';
import { exclusively, realPath, writeWhole } from './whole-writes';

const CHUNK_BYTES = 1024 * 1024;

/** The host on this machine's disk. An untrusted workspace gets no git, whose configuration can run programs. */
export function diskHost({ trusted }: { readonly trusted: boolean } = { trusted: true }): Host {
  return {
    stat,
    list: (folder) => readdirSync(folder, { withFileTypes: true }).flatMap((entry) => toEntry(folder, entry) ?? []),
    read: (file) => readFileSync(file === STANDARD_INPUT ? 0 : file),
    chunks,
    realPath,
    write: writeWhole,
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
  if (entry.isSymbolicLink()) return { name, kind: stat(join(folder, name))?.isFolder ? 'linked folder' : 'file' };
  return entry.isFile() || entry.isDirectory() ? { name, kind: entry.isFile() ? 'file' : 'folder' } : undefined;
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
