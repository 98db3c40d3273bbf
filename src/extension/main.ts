import type * as vscode from 'vscode';
import { registerCodeLens } from './code-lens';
import { registerCanonicalizeOnSave } from './commands/forms';
import { registerCommands } from './commands/register';
import type { Parts } from './commands/target';
import { ContractDocuments } from './contracts';
import { registerDiffWarnings } from './diff-warnings';
import { Explanations } from './explanations';
import { FixturesView } from './fixtures-view';
import { log } from './messages';
import { OpenFiles } from './open-files';
import { registerQuickFixes } from './quick-fixes';
import { registerRecordingFeatures } from './recording-features';
import { Recordings } from './recordings';
import { registerRenames } from './renames';
import { Reports } from './reports';
import { ReviewState } from './review-state';
import { ReviewWalk } from './review-walk';
import { registerHovers, registerRuleFading } from './rule-notes';
import { StatusBar } from './status-bar';
import { ScratchFolder, WorkerThread } from './worker-thread';
import { WorkspaceWatch } from './workspace-watch';

/** Builds the extension. It hands back the parts that the editor's API gives a test no way to read. */
export function activate(
  context: vscode.ExtensionContext,
): Pick<Parts, 'view' | 'explanations'> & { statusBar: StatusBar } {
  const own = <Own extends vscode.Disposable>(part: Own): Own => {
    context.subscriptions.push(part);
    return part;
  };
  // Three workers, so that typing, a survey of the workspace and a command never wait for one another.
  const newWorker = (): WorkerThread => own(new WorkerThread(context.asAbsolutePath('dist/extension-worker.js')));
  const [typing, surveying, commanding] = [newWorker(), newWorker(), newWorker()];

  const scratch = own(new ScratchFolder());
  const reports = own(new Reports());
  const openFiles = own(new OpenFiles(typing, reports));
  const watch = own(new WorkspaceWatch(surveying, reports, openFiles));
  const explanations = own(new Explanations(commanding, scratch, reports));
  const recordings = own(new Recordings(commanding, scratch, reports));
  const contracts = own(new ContractDocuments(commanding));
  const review = own(new ReviewState(surveying, reports, watch, context.workspaceState));
  const view = own(new FixturesView(review, reports, watch));
  const walk = own(new ReviewWalk(view, review));
  const statusBar = own(new StatusBar(reports, openFiles, explanations));
  const parts = {
    worker: commanding,
    reports,
    openFiles,
    watch,
    explanations,
    recordings,
    contracts,
    review,
    view,
    walk,
    scratch,
  };
  context.subscriptions.push(
    log,
    watch.onDidMoveGit(() => explanations.follow(({ branch }) => branch !== undefined)),
    registerRuleFading(surveying, watch),
    registerDiffWarnings(typing, explanations, watch),
    registerRecordingFeatures(recordings),
    registerCodeLens(typing, openFiles, reports),
    registerQuickFixes(typing, openFiles, reports, recordings),
    registerHovers(typing, openFiles),
    registerCanonicalizeOnSave(typing, openFiles),
    registerRenames(parts),
    ...registerCommands(parts),
  );
  return { statusBar, view, explanations };
}
