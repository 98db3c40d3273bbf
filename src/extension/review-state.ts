import { basename } from 'node:path';
import * as vscode from 'vscode';
import { type FolderReview, groupsIn, withoutFixtures } from '../service/review/model';
import { Ticks } from '../service/review/ticks';
import type { ReviewGroup } from '../service/row';
import type { Standing } from '../service/standing';
import { shortNames } from '../service/view-rows';
import { draftsFor } from './documents';
import { logFailure, setContext } from './messages';
import type { Reports } from './reports';
import { LatestOnly, type WorkerThread } from './worker-thread';
import type { WorkspaceWatch } from './workspace-watch';

const BRANCH_KEY = 'reviewed branch';
const TICKS_KEY = 'ticks';

/** The changes that are up for review, and what a person has made of them so far. */
export class ReviewState implements vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changes.event;
  /** The branch that changes are shown against; with none, they are against the accepted versions. */
  branch: string | undefined;
  readonly ticks: Ticks;
  /** The latest that were worked out. They stay while newer ones are, so that the view never waits. */
  folders: readonly FolderReview[] | 'failed' | undefined;
  isComparing = false;
  /** What was opened in Explain: whole groups, and by their raw fingerprints, whole fixtures. */
  private readonly opened = new Ticks();
  private readonly explained = new Map<string, string | undefined>();
  /** What `folders` are, or are being, worked out from. */
  private basis: string | undefined;
  private working: Promise<void> = Promise.resolve();
  private readonly latest = new LatestOnly();
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly worker: WorkerThread,
    private readonly reports: Reports,
    watch: WorkspaceWatch,
    private readonly memory: vscode.Memento,
  ) {
    this.ticks = new Ticks(memory.get(TICKS_KEY));
    this.against(memory.get(BRANCH_KEY));
    // A review also rests on the branch, on the rules and on files that are no fixtures now.
    const followBranch = (): unknown => this.branch !== undefined && this.outdate();
    this.listeners = vscode.Disposable.from(watch.onDidMoveGit(followBranch), watch.onDidSurvey(followBranch));
  }

  get hasChanges(): boolean {
    return this.branch !== undefined || this.concerned().length > 0;
  }

  get reviews(): readonly FolderReview[] {
    return typeof this.folders === 'object' ? this.folders : [];
  }

  /** Works the changes out afresh, against a branch or against the accepted versions. */
  against(branch: string | undefined): void {
    this.branch = branch;
    this.folders = undefined;
    void this.memory.update(BRANCH_KEY, branch);
    setContext('reviewing', branch !== undefined);
    this.outdate();
  }

  /** Starts to work the changes out, unless that is done or under way. It settles once they can be listed. */
  async catchUp(): Promise<void> {
    const concerned = this.concerned();
    const basis = concerned.map(([, { name, lens, raw = '' }]) => name + lens + raw).join();
    if (basis !== this.basis) {
      this.basis = basis;
      this.working = new Promise(
        (listed) =>
          void this.compare(
            concerned.map(([file]) => file),
            listed,
          ).finally(listed),
      );
    }
    const { working } = this;
    await working;
    if (working !== this.working || this.basis !== basis) await this.catchUp();
  }

  tick(groups: readonly ReviewGroup[], isTicked: boolean): void {
    this.ticks.set(groups, isTicked);
    this.saveTicks();
  }

  /** Notes that Explain showed a group, or with none, a whole fixture. */
  noteSeen(group: ReviewGroup | undefined, file: string): void {
    if (group) this.opened.set([group], true);
    else this.explained.set(file, this.reports.get(file)?.standing?.raw);
  }

  /** Whether a person has ticked or opened what a group holds in one fixture. */
  hasSeen(group: ReviewGroup, file: string): boolean {
    const raw = this.reports.get(file)?.standing?.raw;
    return (
      this.ticks.has(group, file) ||
      this.opened.has(group, file) ||
      (raw !== undefined && this.explained.get(file) === raw)
    );
  }

  /** Takes accepted fixtures out at once, since working all out again takes long. It gives what puts their ticks back. */
  noteAccepted(files: readonly string[]): () => void {
    const restore = this.ticks.forget(groupsIn(this.reviews), files);
    const gone = new Set(files);
    if (typeof this.folders === 'object') this.folders = this.folders.map((review) => withoutFixtures(review, gone));
    this.outdate();
    this.saveTicks();
    return () => {
      restore();
      this.saveTicks();
    };
  }

  /** For each of some fixtures, the shortest end of its path that tells it from the others. */
  namesOf(files: Iterable<string>): string[] {
    const names = shortNames(this.reports.standings().map(([, { name }]) => name));
    return [...files].map((file) => names.get(this.reports.get(file)?.standing?.name ?? '') ?? basename(file));
  }

  dispose(): void {
    this.listeners.dispose();
    this.changes.dispose();
  }

  private concerned(): [string, Standing][] {
    return this.reports.standings().filter(([, { hasChanges }]) => this.branch !== undefined || hasChanges);
  }

  private outdate(): void {
    this.basis = undefined;
    this.isComparing = false;
    this.latest.cancel();
    this.changes.fire();
  }

  private saveTicks(): void {
    void this.memory.update(TICKS_KEY, this.ticks.stored);
    this.changes.fire();
  }

  private async compare(files: string[], listed: () => void): Promise<void> {
    const token = this.latest.start();
    const take = (folders: readonly FolderReview[] | undefined): void => {
      if (token.isCancellationRequested) return;
      this.folders = folders ?? 'failed';
      this.isComparing = false;
      this.changes.fire();
      listed();
    };
    if (!this.hasChanges || !vscode.workspace.isTrusted) {
      this.folders = this.hasChanges ? [] : undefined;
      return;
    }
    this.isComparing = true;
    const input = { files, branch: this.branch, offers: true };
    take(
      await this.worker
        .run('changes', input, { drafts: await draftsFor(files), token, interim: take })
        .catch(logFailure),
    );
  }
}
