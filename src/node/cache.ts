import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { FileNotes } from '../core/explain/explainer';
import { appendTo, once } from '../core/json/collections';
import { sha256 } from '../core/text/sha256';
import { type Cache, type ReadingJob, unlessUnreadable } from '../project/host';
import { ReadingThreads } from './reading-threads';

/** The cache is 64 files of at most 1 MiB, so a run that needs one entry reads little, and all of it is bounded. */
const SHARDS = 64;
const SHARD_BYTES = 1024 * 1024;
const HASH_LENGTH = 64;

let build: string | undefined;

/**
 * A cache in files. Each starts with the hash of the rest, which is a line for each entry, newest first. One that is
 * cut, foreign or out of reach counts as empty. Of two processes that write at once, one's entries are lost.
 */
export class DiskCache implements Cache {
  private readonly shards = new Map<number, Map<string, string>>();
  private readonly gained = new Map<string, string>();
  private readonly explained = new Map<string, FileNotes>();
  private readonly threads = new ReadingThreads(([key, value, pairKey, explained]) => {
    if (value !== undefined) this.gained.set(ownKey(key), value);
    if (pairKey !== undefined && explained) this.explained.set(pairKey, explained);
  });

  private readonly folder: () => string | undefined;

  /** It lives in git's own folder, where no branch can put one. With no such folder, it lasts for one run. */
  constructor(findGitFolder: () => string | undefined) {
    this.folder = once(() => {
      const gitFolder = findGitFolder();
      return gitFolder && join(gitFolder, 'fixture-guard');
    });
  }

  get(key: string): string | undefined {
    this.threads.poll();
    const own = ownKey(key);
    const shard = shardOf(own);
    if (!this.shards.has(shard)) this.shards.set(shard, this.read(shard));
    return this.gained.get(own) ?? this.shards.get(shard)?.get(own);
  }

  set(key: string, value: string): void {
    this.threads.drop(key);
    this.gained.set(ownKey(key), value);
  }

  readAhead(jobs: readonly ReadingJob[]): void {
    this.threads.add(jobs);
  }

  takeExplained(key: string): FileNotes | undefined {
    const found = this.explained.get(key);
    this.explained.delete(key);
    return found;
  }

  /** Stops the threads, and stores the new entries ahead of the old. */
  close(): void {
    this.threads.stop();
    const byShard = new Map<number, [string, string][]>();
    for (const entry of this.gained) appendTo(byShard, shardOf(entry[0]), entry);
    for (const [shard, entries] of byShard) {
      const older = [...this.read(shard)].filter(([key]) => !this.gained.has(key));
      let text = '';
      let room = SHARD_BYTES - HASH_LENGTH;
      for (const line of [...entries, ...older].map(([key, value]) => `\n${key}${value}`)) {
        if (Buffer.byteLength(line) > room) continue;
        room -= Buffer.byteLength(line);
        text += line;
      }
      this.write(shard, sha256(text) + text);
    }
  }

  private read(shard: number): Map<string, string> {
    const folder = this.folder();
    const bytes = folder === undefined ? undefined : unlessUnreadable(() => readFileSync(join(folder, String(shard))));
    if (!bytes || bytes.toString('latin1', 0, HASH_LENGTH) !== sha256(bytes.subarray(HASH_LENGTH))) return new Map();
    const lines = bytes.toString().split('\n').slice(1);
    return new Map(lines.map((line) => [line.slice(0, HASH_LENGTH), line.slice(HASH_LENGTH)]));
  }

  /** A write that is cut short, or mixed with another's, fails its hash. So it need not be whole, which is slow. */
  private write(shard: number, text: string): void {
    const folder = this.folder();
    if (folder === undefined) return;
    unlessUnreadable(() => {
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, String(shard)), text);
    });
  }
}

/** Another build, or another engine, may derive other things. */
function ownKey(key: string): string {
  build ??= sha256(readFileSync(__filename)) + process.version;
  return sha256(build + key);
}

function shardOf(key: string): number {
  return parseInt(key.slice(0, 2), 16) % SHARDS;
}
