import { join } from 'node:path';
import { sha256 } from '../../core/text/sha256';
import { pathFrom } from '../file-paths';
import { type FileWrite, gitOf, type Host, ProblemError, problemWith } from '../host';
import type { Workspace } from '../project';

/** Each run keeps whole recordings, so this bounds the room that they take. */
const KEPT_RUNS = 20;

/** One file that a restore changed. */
interface Replaced {
  /** From the top of the work tree. */
  readonly path: string;
  /** Whether there was a file, whose bytes are then kept under the run's number and this one's index. */
  readonly wasThere: boolean;
  /** The SHA-256 of what was put there; absent where the file was removed. */
  readonly written?: string | undefined;
}

/** Keeps the bytes that `restore` replaces, among git's own files, where no commit takes them along. */
export class UndoStore {
  private readonly host: Host;
  private readonly top: string;
  private readonly folder: string;

  /** Throws a `GitError` outside a repository. */
  constructor({ host, folder }: Workspace) {
    const { top, gitFolder } = gitOf(host).locate(folder);
    this.host = host;
    this.top = top;
    this.folder = join(gitFolder, 'fixture-guard-undo');
  }

  /** Writes files, once what they hold now is safe. */
  replace(writes: readonly FileWrite[]): void {
    const { host } = this;
    const run = this.lastRun() + 1;
    const olds = writes.map(([file]) => host.stat(file) && host.read(file));
    const replaced = writes.map(([file, content], index): Replaced => {
      return {
        path: pathFrom(this.top, file),
        wasThere: olds[index] !== undefined,
        written: content === undefined ? content : sha256(content),
      };
    });
    const expired = this.names().filter((name) => parseInt(name) <= run - KEPT_RUNS);
    host.write([
      ...olds.map((bytes, index): FileWrite => [this.fileOf(run, index), bytes]),
      [this.fileOf(run, 'json'), JSON.stringify(replaced)],
      ...writes,
      ...expired.map((name): FileWrite => [join(this.folder, name), undefined]),
    ]);
  }

  /** Takes back the last restore, and gives the files. Throws a `ProblemError` if that would lose a later edit. */
  undo(): string[] {
    const { host } = this;
    const run = this.lastRun();
    if (run === 0) throw new ProblemError([problemWith(this.top, 'there is no restore to undo')]);
    const replaced = JSON.parse(host.read(this.fileOf(run, 'json')).toString()) as Replaced[];
    const files = replaced.map(({ path }) => join(this.top, path));
    const olds = replaced.map(({ wasThere }, index) => (wasThere ? host.read(this.fileOf(run, index)) : undefined));
    const edited = files.flatMap((file, index) => {
      const now = host.stat(file) && host.read(file);
      const isSafe = !now || sha256(now) === replaced[index].written || olds[index]?.equals(now);
      const kept = olds[index] ? `; its earlier bytes are in ${this.fileOf(run, index)}` : '';
      return isSafe ? [] : problemWith(file, `it has changed since it was restored, so nothing was undone${kept}`);
    });
    if (edited.length > 0) throw new ProblemError(edited);
    const spent = [...files.keys(), 'json'].map((ending): FileWrite => [this.fileOf(run, ending), undefined]);
    host.write([...files.map((file, index): FileWrite => [file, olds[index]]), ...spent]);
    return files;
  }

  private fileOf(run: number, ending: number | string): string {
    return join(this.folder, `${run}.${ending}`);
  }

  private names(): string[] {
    return this.host.stat(this.folder) ? this.host.list(this.folder).map(({ name }) => name) : [];
  }

  private lastRun(): number {
    return this.names().reduce((last, name) => (name.endsWith('.json') ? Math.max(last, parseInt(name)) : last), 0);
  }
}
