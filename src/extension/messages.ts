import * as vscode from 'vscode';
import { type Problem, ProblemError } from '../project/host';
import { inert } from '../report/safe-text';
import type { SetUp } from '../service/tasks/setting-up';
import { cursorAt, SOURCE } from './ranges';
import type { RunOptions } from './worker-thread';

// A progress notice for anything quicker would only flash.
const QUIET_MS = 700;
// Long enough to read one sentence.
const MENTION_MS = 5000;

/** The extension's log, in the Output panel. */
export const log = vscode.window.createOutputChannel(SOURCE, { log: true });

/** A command that cannot run; the message says why. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly buttons: Buttons = {},
  ) {
    super(message);
  }
}

/** What a notification's buttons do, by title. */
export type Buttons = Readonly<Record<string, () => unknown>>;

/** Says why something cannot be done in Restricted Mode. */
export const UNTRUSTED = 'This folder is in Restricted Mode, where git is not run';
/** The editor's command that opens the way out of Restricted Mode. */
export const MANAGE_TRUST = 'workbench.trust.manage';

/** Stops a command that needs git in Restricted Mode. `lack` says what it would miss. */
export function requireTrust(lack: string, others: Buttons = {}): void {
  if (vscode.workspace.isTrusted) return;
  throw new Refusal(`${UNTRUSTED}, so ${lack}.`, {
    'Trust the Folder…': () => vscode.commands.executeCommand(MANAGE_TRUST),
    ...others,
  });
}

/** Shows a notification, and does not wait for it. */
export function tell(message: string, buttons: Buttons = {}, show = vscode.window.showInformationMessage): void {
  void show(inert(message), ...Object.keys(buttons)).then((title) => title && attempt(buttons[title]));
}

/** Confirms a small step in the status bar, where it interrupts no one. */
export function mention(message: string): void {
  vscode.window.setStatusBarMessage(inert(message), MENTION_MS);
}

/** Sets a flag that the manifest's menus and views depend on. */
export function setContext(name: string, value: boolean): void {
  void vscode.commands.executeCommand('setContext', `fixtureGuard.${name}`, value);
}

/** Shows the first of some problems, with a way to it. */
export function tellProblems(problems: readonly Problem[], lead = ''): void {
  const first = problems.at(0);
  if (!first) return;
  const { file, line, column, reason } = first;
  // A problem with a whole file stands at its very start.
  const hasPlace = line > 1 || column > 1;
  const place = vscode.workspace.asRelativePath(file) + (hasPlace ? `:${line}:${column}` : '');
  const more = problems.length > 1 ? ' The Problems panel lists the others.' : '';
  const buttons: Buttons = hasPlace ? { Show: () => showProblem(first) } : {};
  tell(`${lead}${place}: ${reason}.${more}`, buttons, vscode.window.showErrorMessage);
}

/** Shows the first of some things that a person should know, and logs them all. */
export function tellNotes(notes: readonly Problem[]): void {
  const lines = notes.map(({ file, reason }) => `${vscode.workspace.asRelativePath(file)}: ${reason}.`);
  for (const line of lines) log.warn(line);
  if (lines.length > 0)
    tell(lines[0], lines.length > 1 ? { 'Show All': () => log.show() } : {}, vscode.window.showWarningMessage);
}

/** Says what setting a project up did, and what stood in its way. */
export function tellSetUp({ message, problems }: SetUp, buttons: Buttons = {}): void {
  if (problems.length > 0) tellProblems(problems, `${message} `);
  else tell(message, buttons);
}

/** Puts the cursor on a problem. Its file is a path, or the URI of a document that has none. */
export function showProblem(problem: Problem): Thenable<unknown> {
  const open = vscode.workspace.textDocuments.find(({ uri }) => uri.toString(true) === problem.file);
  const selection = cursorAt(problem);
  return vscode.commands.executeCommand('vscode.open', open?.uri ?? vscode.Uri.file(problem.file), { selection });
}

/** Runs what a person asked for, and tells them if it fails. */
export async function attempt<Result>(task: () => Result): Promise<Awaited<Result> | undefined> {
  try {
    return await task();
  } catch (error) {
    if (error instanceof Refusal) tell(error.message, error.buttons, vscode.window.showWarningMessage);
    else if (error instanceof ProblemError) tellProblems(error.problems);
    else if (!(error instanceof vscode.CancellationError)) {
      logFailure(error);
      tell(`${SOURCE} failed: ${String(error)}`, { 'Show Log': () => log.show() }, vscode.window.showErrorMessage);
    }
    return undefined;
  }
}

/** For work that no one asked for. Bad input shows as a problem already, so only faults of our own are logged. */
export function logFailure(error: unknown): undefined {
  if (error instanceof vscode.CancellationError || error instanceof ProblemError) return;
  log.error(error instanceof Error ? error : String(error));
}

/**
 * Runs a task, and if it takes a while, shows its progress with a button to cancel it. A result that comes after a
 * cancel is dropped, unless the task `writes`: what it has done by then must be told.
 */
export async function withProgress<Result>(
  title: string,
  task: (options: RunOptions) => Promise<Result>,
  writes = false,
): Promise<Result> {
  const source = new vscode.CancellationTokenSource();
  let bar: vscode.Progress<{ message: string }> | undefined;
  const progress = (done: number, total: number): void =>
    bar?.report({ message: total > 1 ? `${done} of ${total}` : '' });
  const work = task({ token: source.token, progress });
  const timer = setTimeout(() => {
    const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
    void vscode.window.withProgress(options, (given, token) => {
      bar = given;
      token.onCancellationRequested(() => source.cancel());
      return Promise.allSettled([work]);
    });
  }, QUIET_MS);
  try {
    const result = await work;
    if (source.token.isCancellationRequested && !writes) throw new vscode.CancellationError();
    return result;
  } finally {
    clearTimeout(timer);
    source.dispose();
  }
}
