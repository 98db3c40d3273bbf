import {
  closeSync,
  type Dirent,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  readSync,
  statSync,
} from 'node:fs';
import { join } from 'node:path';
import { type FileTraits, type FolderEntry, type Host, ifGitAnswers, STANDARD_INPUT } from '../project/host';
import { DiskCache } from './cache';
import { gitProgram } from './git/program';
import { realPath, writeWhole } from './whole-writes';
import { exclusively } from './writers-lock';

/** Large enough that a stream spends its time on parsing and not on reads. */
const CHUNK_BYTES = 1024 * 1024;

/** What a run holds on to. Parsed and opened, fixtures take several times as much. */
const HELD_BYTES = 64 * 1024 * 1024;

const PERMISSION_BITS = 0o7777;

/** The host on this machine's disk. An untrusted workspace gets no git, whose configuration can run programs. */
export function diskHost({ trusted }: { readonly trusted: boolean } = { trusted: true }): Host {
  const read = (file: string): Buffer => readFileSync(file === STANDARD_INPUT ? 0 : file);
  return {
    stat,
    traitsOf,
    list: (folder) => readdirSync(folder, { withFileTypes: true }).flatMap((entry) => toEntry(folder, entry) ?? []),
    read,
    readOnce: read,
    chunks,
    realPath,
    write: writeWhole,
    exclusively,
    git: trusted ? gitProgram : undefined,
    cacheOf: () => undefined,
  };
}

/** A host for one command or one task of the editor. Call `finish` at its end, which stores what the cache gained. */
export function hostForOneRun(disk: Host, usesCache: boolean): Host & { finish(): void } {
  const held = new Map<string, Buffer>();
  let heldBytes = 0;
  const caches = new Map<string, DiskCache>();
  return {
    ...disk,
    readOnce(file) {
      let bytes = held.get(file);
      if (bytes) return bytes;
      bytes = disk.read(file);
      heldBytes += bytes.length;
      if (heldBytes <= HELD_BYTES) held.set(file, bytes);
      return bytes;
    },
    write(files) {
      held.clear();
      disk.write(files);
    },
    cacheOf(folder) {
      let cache = caches.get(folder);
      if (cache) return cache;
      cache = new DiskCache(() => (usesCache ? ifGitAnswers(() => disk.git?.locate(folder).gitFolder) : undefined));
      caches.set(folder, cache);
      return cache;
    },
    finish: () => caches.forEach((cache) => cache.close()),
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

function traitsOf(path: string): FileTraits | undefined {
  const found = lstatSync(path, { throwIfNoEntry: false });
  return found && (found.isSymbolicLink() ? { link: readlinkSync(path) } : { mode: found.mode & PERMISSION_BITS });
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
