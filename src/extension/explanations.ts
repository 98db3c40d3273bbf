import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { Mark } from '../service/marks';
import type { Shown } from '../service/tasks/forms';
import { pathOf } from './active-file';
import { draftsFor } from './drafts';
import { logFailure } from './messages';
import type { Output } from './protocol';
import type { Reports } from './reports';
import type { ScratchFolder } from './scratch-folder';
import type { WorkerThread, RunOptions } from './worker-thread';

const SCHEME = 'fixture-guard';

/** Which fixture is explained, and against what: its accepted version, or a branch. */
export interface ExplainedFile {
  readonly file: string;
  readonly branch?: string;
}

/** The read-only documents of Explain. They follow the fixture, so that what is accepted is what was seen. */
export class Explanations implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changes.event;
  private readonly latest = new Map<string, Promise<Output<'sides'>>>();
  private readonly fixturesOfLongSides = new Map<string, string>();
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly worker: WorkerThread,
    private readonly scratch: ScratchFolder,
    reports: Reports,
  ) {
    this.listeners = vscode.Disposable.from(
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => uri.scheme === SCHEME && this.latest.delete(uri.query)),
      reports.onDidChange((file) => this.follow(file)),
    );
  }

  /** Reads both sides afresh, and gives where the editor finds them. */
  async prepare(
    subject: ExplainedFile,
    options: RunOptions,
  ): Promise<{ before: vscode.Uri; after: vscode.Uri; same: boolean }> {
    const query = JSON.stringify(subject);
    const { before, after, same } = await this.read(query, options);
    const uriOf = (side: string, shown: Shown): vscode.Uri => {
      if ('file' in shown) {
        this.fixturesOfLongSides.set(shown.file, subject.file);
        return vscode.Uri.file(shown.file);
      }
      const uri = vscode.Uri.from({ scheme: SCHEME, path: `/${side}/${basename(subject.file)}`, query });
      this.changes.fire(uri);
      return uri;
    };
    return { before: uriOf('earlier', before), after: uriOf('current', after), same };
  }

  async provideTextDocumentContent(uri: vscode.Uri): Promise<string> {
    const sides = await (this.latest.get(uri.query) ?? this.read(uri.query));
    const shown = uri.path.startsWith('/current/') ? sides.after : sides.before;
    return 'text' in shown ? shown.text : '"This fixture has grown. Run Explain again."';
  }

  /** The warnings on the current side of an explanation. */
  async marksOf(uri: vscode.Uri): Promise<readonly Mark[]> {
    return (await this.latest.get(uri.query)?.catch(logFailure))?.marks ?? [];
  }

  /** Whether a URI is a side of an explanation. */
  owns(uri: vscode.Uri): boolean {
    return uri.scheme === SCHEME || this.fixturesOfLongSides.has(uri.fsPath);
  }

  /** The file on disk that a URI names, or that it explains. */
  fileBehind(uri: vscode.Uri | undefined): string | undefined {
    if (uri?.scheme === SCHEME) return (JSON.parse(uri.query) as ExplainedFile).file;
    return this.fixturesOfLongSides.get(uri?.fsPath ?? '') ?? pathOf(uri);
  }

  /** Closes the explanations of fixtures that were accepted: there is nothing left in them. */
  async close(files: readonly string[]): Promise<void> {
    const { tabGroups } = vscode.window;
    const isSpent = ({ input }: vscode.Tab): boolean => {
      if (!(input instanceof vscode.TabInputTextDiff) || !this.owns(input.modified)) return false;
      const isReview =
        input.modified.query !== '' && (JSON.parse(input.modified.query) as ExplainedFile).branch !== undefined;
      return !isReview && files.includes(this.fileBehind(input.modified) ?? '');
    };
    await tabGroups.close(tabGroups.all.flatMap(({ tabs }) => tabs.filter(isSpent)));
  }

  dispose(): void {
    this.listeners.dispose();
    this.changes.dispose();
  }

  private read(query: string, options: RunOptions = {}): Promise<Output<'sides'>> {
    const { file, branch } = JSON.parse(query) as ExplainedFile;
    const input = { file, branch, scratch: this.scratch.path };
    const sides = draftsFor([file]).then((drafts) => this.worker.run('sides', input, { ...options, drafts }));
    this.latest.set(query, sides);
    return sides;
  }

  private follow(file: string): void {
    if (this.latest.size === 0) return;
    const sides = vscode.workspace.textDocuments.filter(
      ({ uri }) => uri.scheme === SCHEME && this.fileBehind(uri) === file,
    );
    for (const query of new Set(sides.map(({ uri }) => uri.query))) {
      // While the fixture cannot be read, its explanation stays as it was.
      this.read(query).then(
        () => sides.forEach(({ uri }) => uri.query === query && this.changes.fire(uri)),
        logFailure,
      );
    }
  }
}
