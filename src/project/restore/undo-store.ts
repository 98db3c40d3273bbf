import { join } from 'node:path';
import { sha256 } from '../../core/text/sha256';
import { pathFrom } from '../file-paths';
import { type FileTraits, type FileWrite, gitOf, type Host, ProblemError, problemWith } from '../host';
import type { Workspace } from '../project';

/** Each run keeps whole recordings, so this bounds the room that they take. */
const KEPT_RUNS = 20;

/** A recording may hold secrets, and its own mode may have kept others out. */
const PRIVATE: FileTraits = { mode: 0o600 };

/** The commands that rewrite fixtures. */
export type Rewrite = 'restore' | 'scrub';

/** One file that a run changed. It has a `link` only where the link itself was removed. */
interface Replaced extends FileTraits {
  /** From the top of the work tree. */
  readonly path: string;
  /** Whether there was a file, whose bytes are then kept under the run's number and this one's index. */
  readonly wasThere: boolean;
  /** The SHA-256 of what was put there; absent where the file was removed. */
  readonly written?: string | undefined;
  /** Absent for a restore. */
  readonly by?: Rewrite | undefined;
}

/** Keeps the bytes that `restore` and `scrub` replace, among git's own files, where no commit takes them along. */
export class UndoStore {
  private readonly host: Host;
  private readonly top: string;
  private readonly folder: string;

  /** Each command takes back its own runs only. Throws a `GitError` outside a repository. */
  constructor(
    { host, folder }: Workspace,
    private readonly command: Rewrite,
  ) {
    const { top, gitFolder } = gitOf(host).locate(folder);
    this.host = host;
    this.top = top;
    this.folder = join(gitFolder, 'fixture-guard-undo');
  }

  /** Writes files, once what they hold now is safe. */
  replace(writes: readonly FileWrite[]): void {
    this.host.exclusively(this.folder, () => this.writeRun(writes));
  }

  /** Takes back the command's last run, and gives the files. Throws a `ProblemError` if that would lose a later edit. */
  undo(): string[] {
    return this.host.exclusively(this.folder, () => this.undoLastRun());
  }

  private writeRun(wanted: readonly FileWrite[]): void {
    const { host } = this;
    // Another restore may have done the same just now, and a run that changed nothing would hide it from `undo`.
    const due = wanted
      .map(([file, content]) => ({ file, content, old: host.stat(file) && host.read(file) }))
      .filter(({ content, old }) => (old && sha256(old)) !== (content === undefined ? content : sha256(content)));
    if (due.length === 0) return;
    const run = (this.runs().at(0) ?? 0) + 1;
    const replaced = due.map(({ file, content, old }): Replaced => ({
      path: pathFrom(this.top, file),
      wasThere: old !== undefined,
      written: content === undefined ? content : sha256(content),
      by: this.command === 'restore' ? undefined : this.command,
      ...host.traitsOf(content === undefined ? file : host.realPath(file)),
    }));
    const expired = this.names().filter((name) => parseInt(name) <= run - KEPT_RUNS);
    host.write([
      ...due.map(({ old }, index): FileWrite => [this.fileOf(run, index), old, PRIVATE]),
      [this.fileOf(run, 'json'), JSON.stringify(replaced)],
      ...due.map(({ file, content }): FileWrite => [file, content]),
      ...expired.map((name): FileWrite => [join(this.folder, name), undefined]),
    ]);
  }

  private undoLastRun(): string[] {
    const { host } = this;
    const run = this.runs().find((each) => (this.replacedIn(each)[0].by ?? 'restore') === this.command);
    if (run === undefined) throw new ProblemError([problemWith(this.top, `there is no ${this.command} to undo`)]);
    const replaced = this.replacedIn(run);
    const files = replaced.map(({ path }) => join(this.top, path));
    const olds = replaced.map(({ wasThere }, index) => (wasThere ? host.read(this.fileOf(run, index)) : undefined));
    const edited = files.flatMap((file, index) => {
      const now = host.stat(file) && host.read(file);
      const isSafe = !now || sha256(now) === replaced[index].written || olds[index]?.equals(now);
      const kept = olds[index] ? `; its earlier bytes are in ${this.fileOf(run, index)}` : '';
      return isSafe
        ? []
        : problemWith(
            file,
            `it has changed since it was ${this.command === 'scrub' ? 'scrubbed' : 'restored'}, so nothing was undone${kept}`,
          );
    });
    if (edited.length > 0) throw new ProblemError(edited);
    const spent = [...files.keys(), 'json'].map((ending): FileWrite => [this.fileOf(run, ending), undefined]);
    const returned = files.map((file, index): FileWrite => {
      const { mode, link } = replaced[index];
      // A file that is there keeps the mode that it has by now.
      return [file, olds[index], { link, mode: host.stat(file) ? undefined : mode }];
    });
    host.write([...returned, ...spent]);
    return files;
  }

  private fileOf(run: number, ending: number | string): string {
    return join(this.folder, `${run}.${ending}`);
  }

  private names(): string[] {
    return this.host.stat(this.folder) ? this.host.list(this.folder).map(({ name }) => name) : [];
  }

  /** The last comes first. */
  private runs(): number[] {
    return this.names()
      .flatMap((name) => (name.endsWith('.json') ? parseInt(name) : []))
      .sort((a, b) => b - a);
  }

  private replacedIn(run: number): Replaced[] {
    return JSON.parse(this.host.read(this.fileOf(run, 'json')).toString()) as Replaced[];
  }
}
