import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import * as vscode from 'vscode';
import { ProblemError, type Progress } from '../project/host';
import type { SurveyBatch } from '../service/survey';
import type { Input, Output, Reply, Request, TaskName, TextPieces } from './protocol';

/** How to run one task. */
export interface RunOptions {
  /** Text to read in the place of these files. The snapshots are used up. */
  readonly drafts?: ReadonlyMap<string, TextPieces>;
  readonly token?: vscode.CancellationToken;
  readonly progress?: Progress;
  /** Takes a first form of the result, from a task that has one. */
  readonly interim?: (output: never) => void;
}

interface Waiter {
  readonly resolve: (output: unknown) => void;
  readonly reject: (error: unknown) => void;
  readonly progress: Progress | undefined;
  readonly interim: RunOptions['interim'];
}

/** A worker thread that runs tasks in turn. It starts on first use, and again after a crash. */
export class WorkerThread implements vscode.Disposable {
  private readonly batches = new vscode.EventEmitter<SurveyBatch>();
  private readonly crashes = new vscode.EventEmitter<void>();
  readonly onBatch = this.batches.event;
  readonly onCrash = this.crashes.event;
  private readonly waiters = new Map<number, Waiter>();
  private worker: Worker | undefined;
  private inbox = Promise.resolve();
  private lastId = 0;
  private isDisposed = false;

  constructor(private readonly script: string) {}

  /** Rejects with a `ProblemError` for bad input, and with a `CancellationError` once the task has stopped. */
  async run<Name extends TaskName>(name: Name, input: Input<Name>, options: RunOptions = {}): Promise<Output<Name>> {
    const { drafts = new Map<string, TextPieces>(), token, progress, interim } = options;
    if (this.isDisposed || token?.isCancellationRequested) throw new vscode.CancellationError();
    const id = ++this.lastId;
    const cancelled = new Int32Array(new SharedArrayBuffer(4));
    const trusted = vscode.workspace.isTrusted;
    const request: Request = {
      id,
      name,
      input,
      folders: openFolders(),
      trusted,
      gitPaths: gitPaths(),
      drafts,
      cancelled,
    };
    const transferred = [...drafts.values()].flat().filter((piece) => typeof piece !== 'string');
    const listener = token?.onCancellationRequested(() => Atomics.store(cancelled, 0, 1));
    try {
      return (await new Promise<unknown>((resolve, reject) => {
        this.waiters.set(id, { resolve, reject, progress, interim });
        this.worker ??= this.start();
        this.worker.postMessage(request, transferred);
      })) as Output<Name>;
    } finally {
      this.waiters.delete(id);
      listener?.dispose();
    }
  }

  dispose(): void {
    this.isDisposed = true;
    void this.worker?.terminate();
  }

  private start(): Worker {
    let cause: unknown = new Error('the worker stopped');
    return new Worker(this.script)
      .on('message', (reply: Reply) => this.inTurn(() => this.receive(reply)))
      .on('error', (error) => (cause = error))
      .on('exit', () => this.inTurn(() => this.stopped(cause)));
  }

  /** Node hands over a backlog of messages all at once, so each gets a turn of the event loop to itself. */
  private inTurn(step: () => void): void {
    this.inbox = this.inbox.then(() => nextTurn()).then(step);
  }

  private stopped(cause: unknown): void {
    this.worker = undefined;
    for (const { reject } of this.waiters.values()) reject(this.isDisposed ? new vscode.CancellationError() : cause);
    if (!this.isDisposed) this.crashes.fire();
  }

  private receive(reply: Reply): void {
    if (this.isDisposed) return;
    const waiter = 'id' in reply ? this.waiters.get(reply.id) : undefined;
    if (reply.kind === 'batch') this.batches.fire(reply.batch);
    else if (reply.kind === 'progress') waiter?.progress?.(reply.done, reply.total);
    else if (reply.kind === 'interim') waiter?.interim?.(reply.output as never);
    else if (reply.kind === 'done') waiter?.resolve(reply.output);
    else if (reply.kind === 'refused') waiter?.reject(new ProblemError(reply.problems));
    else waiter?.reject(reply.kind === 'failed' ? reply.error : new vscode.CancellationError());
  }
}

/** Work of which only the latest round counts. */
export class LatestOnly {
  private source: vscode.CancellationTokenSource | undefined;

  /** Cancels the round before, and gives the token of a new one. */
  start(): vscode.CancellationToken {
    this.cancel();
    this.source = new vscode.CancellationTokenSource();
    return this.source.token;
  }

  cancel(): void {
    this.source?.cancel();
  }
}

/** The paths of the workspace's folders that are on disk. */
export function openFolders(): string[] {
  return (vscode.workspace.workspaceFolders ?? []).flatMap(({ uri }) => (uri.scheme === 'file' ? uri.fsPath : []));
}

/** The setting is one path, a list of them, or null. */
function gitPaths(): string[] {
  return [vscode.workspace.getConfiguration('git').get<unknown>('path')]
    .flat()
    .filter((path) => typeof path === 'string');
}

/** A private folder for text that is too long to hand to the editor directly. It lasts as long as the window. */
export class ScratchFolder {
  private made: string | undefined;

  get path(): string {
    return (this.made ??= mkdtempSync(join(tmpdir(), 'fixture-guard-')));
  }

  dispose(): void {
    if (this.made !== undefined) rmSync(this.made, { recursive: true, force: true });
  }
}
