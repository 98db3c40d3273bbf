import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { ContractRequest } from '../service/tasks/contracts';
import { draftsFor } from './documents';
import type { RunOptions, WorkerThread } from './worker-thread';

const SCHEME = 'fixture-guard-contract';

/** The read-only documents of Show Contract. */
export class ContractDocuments implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changes.event;
  /** By query: a `ContractRequest` as JSON. */
  private readonly texts = new Map<string, string>();
  private readonly listeners = vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => uri.scheme === SCHEME && this.texts.delete(uri.query)),
  );

  constructor(private readonly worker: WorkerThread) {}

  /** Reads a contract afresh, and gives where the editor finds it. */
  async prepare(request: ContractRequest, options: RunOptions = {}): Promise<vscode.Uri> {
    const query = JSON.stringify(request);
    this.texts.set(query, await this.worker.run('contract', request, { ...options, drafts: await draftsFor() }));
    const uri = vscode.Uri.from({
      scheme: SCHEME,
      path: `/${request.side}/${basename(request.folder)} (contract)`,
      query,
    });
    this.changes.fire(uri);
    return uri;
  }

  async provideTextDocumentContent({ query }: vscode.Uri): Promise<string | undefined> {
    // A tab that comes back with its window has not been read yet.
    if (!this.texts.has(query)) await this.prepare(JSON.parse(query) as ContractRequest);
    return this.texts.get(query);
  }

  dispose(): void {
    this.listeners.dispose();
    this.changes.dispose();
  }
}
