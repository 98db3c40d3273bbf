import { toBytes } from '../core/json/read';
import type { Cache, FileWrite, FolderEntry, Git, Host } from './host';

/** A host with some files' text laid over it. Writing only changes that text. */
export class DraftHost implements Host {
  readonly git: Git | undefined;

  constructor(
    private readonly disk: Host,
    readonly drafts: Map<string, string | Uint8Array>,
  ) {
    this.git = disk.git;
  }

  stat(path: string): ReturnType<Host['stat']> {
    const draft = this.drafts.get(path);
    return draft === undefined ? this.disk.stat(path) : { isFolder: false, size: draft.length };
  }

  list(folder: string): readonly FolderEntry[] {
    return this.disk.list(folder);
  }

  read(file: string): Buffer {
    const draft = this.drafts.get(file);
    return draft === undefined ? this.disk.read(file) : toBytes(draft);
  }

  readOnce(file: string): Buffer {
    return this.drafts.has(file) ? this.read(file) : this.disk.readOnce(file);
  }

  chunks(file: string): Iterable<Buffer> {
    return this.drafts.has(file) ? [this.read(file)] : this.disk.chunks(file);
  }

  realPath(path: string): string {
    return this.disk.realPath(path);
  }

  write(files: readonly FileWrite[]): void {
    for (const [file, content] of files) {
      if (content === undefined) this.drafts.delete(file);
      else this.drafts.set(file, content);
    }
  }

  exclusively<Result>(_: string, task: () => Result): Result {
    return task();
  }

  cacheOf(folder: string): Cache | undefined {
    return this.disk.cacheOf(folder);
  }

  now(): number {
    return this.disk.now();
  }
}
