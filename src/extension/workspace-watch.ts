import * as vscode from 'vscode';
import { isGoverning } from '../project/file-paths';
import { pathOf } from './documents';
import { logFailure } from './messages';
import type { OpenFiles } from './open-files';
import type { Reports } from './reports';
import { LatestOnly, openFolders, type WorkerThread } from './worker-thread';

// One save or checkout brings many events, which are taken together.
const GATHER_MS = 100;
// Watchers drop events in a flood, so past this many nothing is taken on trust.
const FLOOD = 2000;
const NEVER_FIXTURES = /[\\/](?:node_modules|\.git)(?:[\\/]|$)/;
const GIT_STATE = /[\\/]\.git[\\/](?:HEAD|index|packed-refs|(?:refs|reftable)[\\/].*)$/;

/** Keeps the survey of the open folders, and the open files, up with what happens on disk. */
export class WorkspaceWatch implements vscode.Disposable {
  private readonly surveys = new vscode.EventEmitter<'done' | 'failed'>();
  /** Fires when the survey has caught up, or has given up. */
  readonly onDidSurvey = this.surveys.event;
  private readonly gitMoves = new vscode.EventEmitter<void>();
  /** Fires when a branch may have moved. */
  readonly onDidMoveGit = this.gitMoves.event;
  private readonly listeners: vscode.Disposable;
  private readonly gathered = new Set<string>();
  private timer: NodeJS.Timeout | undefined;
  private readonly touched = new Set<string>();
  private needsAll = true;
  private isSurveying = false;
  private readonly fullSurvey = new LatestOnly();

  constructor(
    private readonly worker: WorkerThread,
    private readonly reports: Reports,
    private readonly openFiles: OpenFiles,
  ) {
    const { workspace } = vscode;
    // Moving a folder brings an event for the folder alone, so every path is watched.
    const watcher = workspace.createFileSystemWatcher('**');
    this.listeners = vscode.Disposable.from(
      watcher,
      ...[watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete].map((event) =>
        event((uri) => this.gather(uri)),
      ),
      workspace.onDidSaveTextDocument(({ uri }) => this.gather(uri)),
      workspace.onDidChangeWorkspaceFolders(() => this.refresh()),
      workspace.onDidGrantWorkspaceTrust(() => this.refresh()),
      // Git's own files may lie outside the open folders, where no watcher sees them.
      vscode.window.onDidChangeWindowState(({ focused }) => focused && this.gitMoves.fire()),
      worker.onBatch((batch) => {
        reports.takeBatch(batch);
        // An open fixture's verdict also rests on other files: its side files, or its earlier name.
        const differing = batch.reports.filter(
          ({ file, standing }) => standing?.lens !== reports.get(file)?.standing?.lens,
        );
        openFiles.checkBelow(new Set(differing.map(({ file }) => file)));
      }),
      // The next event starts afresh. Starting now could crash on the same file for ever.
      worker.onCrash(() => {
        reports.forgetSurvey();
        this.needsAll = true;
      }),
    );
    void this.survey();
  }

  /** Checks everything again, `first` before the rest. */
  refresh(first: readonly string[] = []): void {
    for (const file of first) this.touched.add(file);
    this.needsAll = true;
    this.fullSurvey.cancel();
    this.openFiles.checkAll();
    void this.survey();
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.listeners.dispose();
  }

  private gather(uri: vscode.Uri): void {
    const path = pathOf(uri);
    if (path === undefined) return;
    const folder = vscode.workspace.getWorkspaceFolder(uri)?.uri.fsPath ?? '';
    if (NEVER_FIXTURES.test(path.slice(folder.length)) && !GIT_STATE.test(path)) return;
    this.gathered.add(path);
    this.timer ??= setTimeout(() => this.flush(), GATHER_MS);
  }

  private flush(): void {
    const paths = new Set([...this.gathered].filter((path) => !GIT_STATE.test(path)));
    const gitMoved = paths.size < this.gathered.size;
    this.gathered.clear();
    this.timer = undefined;
    if (gitMoved) this.gitMoves.fire();
    if (paths.size > FLOOD || [...paths].some(isGoverning)) {
      this.refresh();
      return;
    }
    // A commit or a switch can bring the accepted version that a changed fixture lacked, and decides which secrets are new.
    if (gitMoved)
      for (const [file, { status, secrets }] of this.reports.standings())
        if (status === 'changed' || secrets) paths.add(file);
    for (const path of paths) this.touched.add(path);
    this.openFiles.checkBelow(paths);
    void this.survey();
  }

  private async survey(): Promise<void> {
    if (this.isSurveying) return;
    this.isSurveying = true;
    let outcome: 'done' | 'failed' = 'done';
    try {
      while (this.needsAll || this.touched.size > 0)
        await (this.touched.size > 0 ? this.surveyTouched() : this.surveyAll());
    } catch (error) {
      logFailure(error);
      outcome = 'failed';
      this.needsAll = true;
    }
    this.isSurveying = false;
    this.surveys.fire(outcome);
  }

  private async surveyTouched(): Promise<void> {
    const paths = [...this.touched];
    this.touched.clear();
    if (openFolders().length > 0 && (await this.worker.run('surveyTouched', paths))) this.needsAll = true;
  }

  private async surveyAll(): Promise<void> {
    this.needsAll = false;
    const token = this.fullSurvey.start();
    const options = { location: { viewId: 'fixtureGuard.fixtures' } };
    try {
      await vscode.window.withProgress(options, () => this.worker.run('surveyAll', undefined, { token }));
    } catch (error) {
      if (!token.isCancellationRequested) throw error;
    }
  }
}
