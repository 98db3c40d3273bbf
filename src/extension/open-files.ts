import { sep } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import { DENY_LIST_NAME, isDenyList, LOCK_NAME } from '../project/file-paths';
import type { FileReport } from '../service/file-report';
import { withFirst } from '../service/marks';
import { activeUri, documentOf, draftsFor, onDidChangeActiveUri, pathOf } from './documents';
import { logFailure } from './messages';
import type { Reports } from './reports';
import type { WorkerThread } from './worker-thread';

// Keystrokes mostly come closer together than this, so a burst of them is checked once.
const TYPING_PAUSE_MS = 200;
// Most checks are done sooner, and saying that they are under way would only flicker.
const SLOW_CHECK_MS = 300;

/** Stands in for a verdict while the file is being checked. */
export const CHECKING = 'Checking…';

interface Check {
  readonly source: vscode.CancellationTokenSource;
  readonly report: Promise<FileReport | undefined>;
}

/** Keeps the reports of open files up with typing and with the disk. Only a file's latest check counts. */
export class OpenFiles implements vscode.Disposable {
  private readonly slowness = new vscode.EventEmitter<string>();
  /** Fires with a file for which `isChecking` may have another answer. */
  readonly onDidChangeChecking = this.slowness.event;
  private readonly slow = new Set<string>();
  private readonly checks = new Map<string, Check>();
  private readonly outsideWatchers = new Map<string, vscode.Disposable>();
  private readonly listeners: vscode.Disposable;
  private active: string | undefined;

  constructor(
    private readonly worker: WorkerThread,
    private readonly reports: Reports,
  ) {
    const { workspace, window } = vscode;
    this.listeners = vscode.Disposable.from(
      workspace.onDidOpenTextDocument(({ uri }) => this.edited(uri, 0)),
      workspace.onDidSaveTextDocument(({ uri }) => this.edited(uri, 0)),
      workspace.onDidChangeTextDocument(({ document }) => this.edited(document.uri, TYPING_PAUSE_MS)),
      workspace.onDidCloseTextDocument(({ uri }) => this.closed(pathOf(uri))),
      // Watchers miss events, and most outside edits are made while the window is in the background.
      window.onDidChangeWindowState(({ focused }) => focused && this.checkAll()),
      onDidChangeActiveUri(() => this.followActiveTab()),
    );
    for (const { uri } of workspace.textDocuments) this.edited(uri, 0);
    this.followActiveTab();
  }

  /** The report of a file as it stands now. */
  async reportOf(uri: vscode.Uri): Promise<FileReport | undefined> {
    const file = pathOf(uri);
    if (file === undefined) return undefined;
    let check: Check | undefined = this.checks.get(file) ?? this.check(file);
    while (check) {
      const report = await check.report;
      if (this.checks.get(file) === check) return report;
      check = this.checks.get(file);
    }
    return undefined;
  }

  /** Whether a fixture's check is taking a while, so that its last verdict may no longer hold. */
  isChecking(file: string): boolean {
    return this.slow.has(file);
  }

  /** Checks the open files at or below these paths again. */
  checkBelow(paths: ReadonlySet<string>): void {
    for (const file of [...this.checks.keys()]) {
      const names = file.split(sep);
      if (names.some((_, index) => paths.has(names.slice(0, index + 1).join(sep)))) this.check(file);
    }
  }

  /** Checks every open file again, the active one first. */
  checkAll(delay = 0): void {
    for (const file of withFirst([...this.checks.keys()], (open) => open === this.active)) this.check(file, delay);
  }

  /** Settles once the active file's report is up to date. */
  async settled(): Promise<void> {
    if (this.active !== undefined) await this.reportOf(vscode.Uri.file(this.active));
  }

  dispose(): void {
    this.listeners.dispose();
    this.slowness.dispose();
    for (const watcher of this.outsideWatchers.values()) watcher.dispose();
    for (const { source } of this.checks.values()) source.cancel();
  }

  private edited(uri: vscode.Uri, delay: number): void {
    const file = pathOf(uri);
    if (file === undefined) return;
    this.check(file, delay);
    if (isDenyList(file)) this.checkAll(delay);
  }

  private closed(file: string | undefined): void {
    if (file === undefined || file === this.active || documentOf(file)) return;
    this.checks.get(file)?.source.cancel();
    this.checks.delete(file);
    this.slow.delete(file);
    this.reports.setOpen(file, undefined);
    if (isDenyList(file)) this.checkAll();
  }

  private followActiveTab(): void {
    const before = this.active;
    const now = pathOf(activeUri());
    if (before === now) return;
    this.active = now;
    this.closed(before);
    if (now !== undefined && !this.checks.has(now)) this.check(now);
  }

  private check(file: string, delay = 0): Check {
    this.checks.get(file)?.source.cancel();
    const source = new vscode.CancellationTokenSource();
    const { token } = source;
    const timer = setTimeout(() => {
      if (!token.isCancellationRequested && this.reports.get(file)?.standing) this.setChecking(file, true);
    }, delay + SLOW_CHECK_MS);
    const report = this.inspect(file, delay, token)
      .catch(logFailure)
      .then((found) => {
        clearTimeout(timer);
        if (token.isCancellationRequested) return undefined;
        this.reports.setOpen(file, found);
        this.setChecking(file, false);
        if (found?.root !== undefined) this.watchOutside(found.root);
        return found;
      });
    const check = { source, report };
    this.checks.set(file, check);
    return check;
  }

  private setChecking(file: string, isSlow: boolean): void {
    if (isSlow === this.slow.has(file)) return;
    if (isSlow) this.slow.add(file);
    else this.slow.delete(file);
    this.slowness.fire(file);
  }

  private async inspect(file: string, delay: number, token: vscode.CancellationToken): Promise<FileReport | undefined> {
    await pause(delay);
    if (token.isCancellationRequested) return undefined;
    // Most typing is in files that are not ours, and their text need not be copied.
    const isDirty = documentOf(file)?.isDirty === true;
    if (isDirty && !(await this.worker.run('isGuarded', file, { drafts: await draftsFor(), token }))) return undefined;
    return this.worker.run('inspect', file, { drafts: await draftsFor([file], token), token });
  }

  /** The workspace's watcher does not see a deny-list or lock that lies above or outside its folders. */
  private watchOutside(root: string): void {
    const uri = vscode.Uri.file(root);
    if (this.outsideWatchers.has(root) || vscode.workspace.getWorkspaceFolder(uri)) return;
    const pattern = new vscode.RelativePattern(uri, `{${DENY_LIST_NAME},${LOCK_NAME}}`);
    const watcher = vscode.workspace.createFileSystemWatcher(pattern);
    this.outsideWatchers.set(root, watcher);
    for (const event of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) event(() => this.checkAll());
  }
}
