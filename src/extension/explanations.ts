import * as vscode from 'vscode';
import type { ChangeAddress, Positions } from '../report/readable/change-positions';
import type { Mark } from '../service/marks';
import { readableName } from '../service/readable-name';
import type { ExplainedFile } from '../service/sides';
import type { Shown, SidesRequest } from '../service/tasks/forms';
import { activeUri, draftsFor, fileOfRecording, onDidChangeActiveUri, pathOf } from './documents';
import { logFailure, setContext } from './messages';
import type { Output } from './protocol';
import type { Reports } from './reports';
import type { RunOptions, ScratchFolder, WorkerThread } from './worker-thread';

const SCHEME = 'fixture-guard';

/** What two sides are of. A change that only the contract shows is written into them, and so is part of that. */
interface Subject extends ExplainedFile {
  readonly address?: ChangeAddress | undefined;
}

/** The read-only documents of Explain. They follow the fixture, so that what is accepted is what was seen. */
export class Explanations implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changes.event;
  /** By query: a `Subject` as JSON. */
  private readonly latest = new Map<string, Promise<Output<'sides'>>>();
  private readonly queriesOfLongSides = new Map<string, string>();
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly worker: WorkerThread,
    private readonly scratch: ScratchFolder,
    reports: Reports,
  ) {
    this.listeners = vscode.Disposable.from(
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => uri.scheme === SCHEME && this.latest.delete(uri.query)),
      reports.onDidChange((file) => this.follow((subject) => subject.file === file)),
      onDidChangeActiveUri(() => this.offerAccept()),
    );
    this.offerAccept();
  }

  /** Reads both sides afresh, and gives where the editor finds them, and the place of one change or the first. */
  async prepare(
    explained: ExplainedFile,
    address: ChangeAddress | undefined,
    options: RunOptions,
  ): Promise<{ before: vscode.Uri; after: vscode.Uri; same: boolean; positions: Positions }> {
    const subject: Subject = { ...explained, address: address?.claim && address };
    const query = JSON.stringify(subject);
    const { before, after, same, positions } = await this.read(query, { address }, options);
    const uriOf = (side: string, shown: Shown): vscode.Uri => {
      if ('file' in shown) {
        const uri = vscode.Uri.file(shown.file);
        this.queriesOfLongSides.set(uri.fsPath, query);
        return uri;
      }
      const path = `/${side}/${readableName(subject.file)}`;
      const uri = vscode.Uri.from({ scheme: SCHEME, path, query });
      this.changes.fire(uri);
      return uri;
    };
    return { before: uriOf('earlier', before), after: uriOf('current', after), same, positions };
  }

  async provideTextDocumentContent(uri: vscode.Uri): Promise<string> {
    const sideIn = (sides: Output<'sides'>): Shown => (uri.path.startsWith('/current/') ? sides.after : sides.before);
    const known = await this.latest.get(uri.query)?.catch(logFailure);
    const shown = sideIn(known && 'text' in known.after ? known : await this.read(uri.query, { asFiles: false }));
    return 'text' in shown ? shown.text : '';
  }

  /** The warnings on the current side of an explanation. */
  async marksOf(uri: vscode.Uri): Promise<readonly Mark[]> {
    return (await this.latest.get(uri.query)?.catch(logFailure))?.marks ?? [];
  }

  /** Whether a URI is a side of an explanation. */
  owns(uri: vscode.Uri): boolean {
    return this.queryOf(uri) !== undefined;
  }

  /** The file on disk that a URI names, explains or lays out. */
  fileBehind(uri: vscode.Uri | undefined): string | undefined {
    return this.subjectOf(uri)?.file ?? fileOfRecording(uri) ?? pathOf(uri);
  }

  /** Whether a URI shows a change that can be accepted. A review's cannot: it is not against the lock. */
  isAcceptable(uri: vscode.Uri | undefined): boolean {
    const subject = this.subjectOf(uri);
    return subject !== undefined && subject.branch === undefined;
  }

  /** Closes the explanations of fixtures that were accepted: there is nothing left in them. */
  async close(files: ReadonlySet<string>): Promise<void> {
    const isSpent = (uri: vscode.Uri): boolean => this.isAcceptable(uri) && files.has(this.fileBehind(uri) ?? '');
    await vscode.window.tabGroups.close(openDiffs().filter(({ input }) => isSpent(input.modified)));
  }

  /** Reads some of the open explanations again. */
  follow(isMeant: (subject: ExplainedFile) => boolean): void {
    for (const { original, modified } of openDiffs().map(({ input }) => input)) {
      const query = this.queryOf(modified);
      if (query === undefined || !isMeant(JSON.parse(query) as ExplainedFile)) continue;
      const asFiles = modified.scheme !== SCHEME;
      // While the fixture cannot be read, its explanation stays as it was.
      this.read(query, { asFiles }).then(
        () => asFiles || [original, modified].forEach((uri) => this.changes.fire(uri)),
        logFailure,
      );
    }
  }

  dispose(): void {
    this.listeners.dispose();
    this.changes.dispose();
  }

  private queryOf(uri: vscode.Uri | undefined): string | undefined {
    return uri?.scheme === SCHEME ? uri.query : this.queriesOfLongSides.get(pathOf(uri) ?? '');
  }

  private subjectOf(uri: vscode.Uri | undefined): ExplainedFile | undefined {
    const query = this.queryOf(uri);
    return query === undefined ? undefined : (JSON.parse(query) as ExplainedFile);
  }

  private offerAccept(): void {
    setContext('explainsAcceptable', this.isAcceptable(activeUri()));
    setContext('isExplaining', this.subjectOf(activeUri()) !== undefined);
  }

  private read(
    query: string,
    more: Pick<SidesRequest, 'address' | 'asFiles'>,
    options: RunOptions = {},
  ): Promise<Output<'sides'>> {
    const subject = JSON.parse(query) as Subject;
    const input = { ...subject, scratch: this.scratch.path, ...more };
    const sides = draftsFor([subject.file]).then((drafts) => this.worker.run('sides', input, { ...options, drafts }));
    this.latest.set(query, sides);
    return sides;
  }
}

type DiffTab = vscode.Tab & { readonly input: vscode.TabInputTextDiff };

function openDiffs(): DiffTab[] {
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
  return tabs.filter((tab): tab is DiffTab => tab.input instanceof vscode.TabInputTextDiff);
}
