import { createHash } from 'node:crypto';
import { dirname, extname, join, resolve } from 'node:path';
import { foldersUpFrom, isWithin, pathFrom } from '../file-paths';
import {
  type Blob,
  type Cache,
  type FileTraits,
  type Git,
  GitError,
  gitOf,
  type GitPath,
  type Host,
  ifGitAnswers,
} from '../host';

/** As many as Linux follows before it calls them a loop. */
const MOST_LINKS = 40;
/** Each call to git reads more files ahead, since a run that goes on is likely a long one. */
const READ_AHEAD = { files: 32, growth: 4, mostFiles: 4096, bytes: 16 * 1024 * 1024 };
/** This bounds memory. What is past it is fetched again. */
const REMEMBERED_BYTES = 128 * 1024 * 1024;

/** A repository with longer ids uses SHA-256. */
const SHA1_DIGITS = 40;

interface StoredFile {
  readonly blob: Blob;
  /** The folder in which git knows it: the snapshot's own, or a submodule's. */
  readonly home: string;
  readonly file: string;
}

/** A repository as one commit or the index has it, read like a disk. What lies outside it is read from the disk. */
export class Snapshot implements Host {
  readonly git: Git;
  private readonly disk: Host;
  private readonly top: string;
  private readonly stored: StoredFile[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly folders = new Set<string>();
  private readonly contents = new Map<StoredFile, Buffer | undefined>();
  private contentBytes = 0;
  private readAhead = READ_AHEAD.files;

  /** With no `commit`, it is the index. Throws a `GitError`. */
  constructor(host: Host, folder: string, commit?: string) {
    this.disk = host instanceof Snapshot ? host.disk : host;
    const git = gitOf(this.disk);
    this.git = { ...git, workTree: (below) => this.pathsBelow(below) };
    this.top = git.locate(folder).top;
    this.take(folder, git.tree(folder, commit));
  }

  stat(path: string): ReturnType<Host['stat']> {
    const real = this.realPath(path);
    if (!isWithin(this.top, real)) return this.disk.stat(real);
    const isFolder = this.folders.has(real);
    return isFolder || this.storedAt(real)?.blob.kind === 'file' ? { isFolder, size: 0 } : undefined;
  }

  traitsOf(path: string): FileTraits | undefined {
    return this.stat(path) && {};
  }

  list(): never {
    throw new GitError('the files of a version are listed by git');
  }

  read(file: string): Buffer {
    const real = this.realPath(file);
    const stored = this.storedAt(real);
    if (stored) return this.contentOf(stored);
    if (!isWithin(this.top, real)) return this.disk.read(real);
    throw new GitError('git does not have this file');
  }

  readOnce(file: string): Buffer {
    return this.read(file);
  }

  /** Whether a file has exactly these bytes, told by its id with no call to git. */
  holds(file: string, bytes: Buffer): boolean {
    const id = this.storedAt(this.realPath(file))?.blob.id;
    const hash = createHash(id?.length === SHA1_DIGITS ? 'sha1' : 'sha256');
    return hash.update(`blob ${bytes.length}\0`).update(bytes).digest('hex') === id;
  }

  /** A file as a checkout would write it, line ends included. */
  checkedOut(file: string): Buffer {
    const stored = this.storedAt(this.realPath(file));
    return stored ? this.git.checkedOut(stored.home, stored.blob) : this.read(file);
  }

  chunks(file: string): Buffer[] {
    return [this.read(file)];
  }

  realPath(path: string, linksLeft = MOST_LINKS): string {
    if (this.folders.has(path) || this.storedAt(path)?.blob.kind === 'file' || linksLeft === 0) return path;
    for (const above of foldersUpFrom(path)) {
      const link = this.storedAt(above);
      if (link?.blob.kind !== 'link') continue;
      const target = resolve(dirname(above), this.contentOf(link).toString(), pathFrom(above, path));
      return this.realPath(target, linksLeft - 1);
    }
    return path;
  }

  write(): never {
    throw new GitError('a version in git cannot be written to');
  }

  exclusively<Result>(_: string, task: () => Result): Result {
    return task();
  }

  cacheOf(folder: string): Cache | undefined {
    return this.disk.cacheOf(folder);
  }

  private take(home: string, blobs: readonly Blob[]): void {
    for (const blob of blobs) {
      const file = join(home, blob.path);
      if (blob.kind === 'repository') {
        const inner = this.disk.stat(join(file, '.git')) && ifGitAnswers(() => this.git.tree(file, blob.id));
        this.take(file, inner ?? []);
        continue;
      }
      this.numbers.set(file, this.stored.push({ blob, home, file }) - 1);
      for (let at = dirname(file); !this.folders.has(at); at = dirname(at)) this.folders.add(at);
    }
  }

  private storedAt(file: string): StoredFile | undefined {
    const number = this.numbers.get(file);
    const stored = number === undefined ? undefined : this.stored[number];
    return stored?.blob.isOnlyIntended?.() ? undefined : stored;
  }

  private pathsBelow(folder: string): GitPath[] {
    return this.stored.flatMap(({ file, blob: { kind } }) =>
      isWithin(folder, file) ? { path: pathFrom(folder, file), kind } : [],
    );
  }

  private contentOf(stored: StoredFile): Buffer {
    if (!this.contents.has(stored)) this.fetchFrom(stored);
    const content = this.contents.get(stored);
    if (!content) throw new GitError('this clone lacks that version; fetch it first');
    return content;
  }

  /** Each call to git is slow, and files are mostly read in order, so the next few of the kind come along. */
  private fetchFrom(first: StoredFile): void {
    if (this.contentBytes > REMEMBERED_BYTES) {
      this.contents.clear();
      this.contentBytes = 0;
    }
    const batch = [first];
    const extension = extname(first.file);
    const start = (this.numbers.get(first.file) ?? 0) + 1;
    for (const next of this.stored.slice(start, start + READ_AHEAD.growth * this.readAhead)) {
      const isAlike = next.home === first.home && next.blob.kind !== 'away' && extname(next.file) === extension;
      if (isAlike && batch.length < this.readAhead && !this.contents.has(next)) batch.push(next);
    }
    this.readAhead = Math.min(READ_AHEAD.growth * this.readAhead, READ_AHEAD.mostFiles);
    const enough = this.contentBytes + READ_AHEAD.bytes;
    let index = 0;
    for (const content of this.git.read(
      first.home,
      batch.map(({ blob }) => blob),
    )) {
      this.contents.set(batch[index++], content);
      this.contentBytes += content?.length ?? 0;
      if (this.contentBytes > enough) return;
    }
  }
}
