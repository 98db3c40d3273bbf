import { appendFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { Command } from 'commander';
import { counted } from '../core/text/tokens';
import { diskHost, hostForOneRun } from '../node/disk-host';
import { applyEdit } from '../project/deny-list/add-rules';
import { type Addition, commentOf, describeAddition } from '../project/deny-list/addition';
import { previewLines, previewOf } from '../project/deny-list/preview';
import type { RuleEdit } from '../project/deny-list/rule-edit';
import { type Host, type Problem, STANDARD_INPUT, withFile } from '../project/host';
import { type LoggedRun, type LogRecord, requireLogFile } from '../project/log/run-log';
import { type Project, Workspace } from '../project/project';
import { location } from '../report/report';
import { clipped, printable } from '../report/safe-text';
import { progressOf, showStatus, tell } from './output';

/** From this size on, one file takes long enough to be worth a line. */
const LARGE_FILE_BYTES = 50 * 1024 * 1024;

/** The exit codes. */
export const Exit = { fine: 0, differs: 1, couldNotTell: 2 } as const;

/** Bad usage that the argument parser cannot see. */
export class UsageError extends Error {}

/** The working folder, under the deny-list that `--config` names, if any. */
export function workspaceOf(command: Command): Workspace {
  const { config, cache } = command.optsWithGlobals<{ config?: string; cache: boolean }>();
  const host = hostForOneRun(process.stderr.isTTY ? withStatus(diskHost()) : diskHost(), cache);
  process.once('beforeExit', () => host.finish());
  return new Workspace(host, process.cwd(), config);
}

/** Problems with their files named from the working folder. */
export function named(workspace: Workspace, problems: readonly Problem[]): Problem[] {
  return problems.map((problem) => ({
    ...problem,
    file: problem.file === STANDARD_INPUT ? '<stdin>' : workspace.nameOf(problem.file),
  }));
}

/** Tells each problem as `FILE:LINE:COLUMN: cause`, and sets the exit code. */
export function finish(workspace: Workspace, problems: readonly Problem[], differs = false): void {
  for (const problem of named(workspace, problems)) tell(`${location(problem)}: ${problem.reason}`);
  process.exitCode = problems.length > 0 ? Exit.couldNotTell : differs ? Exit.differs : Exit.fine;
}

/** Tells what a person should know, though it is no failure. */
export function tellNotes(workspace: Workspace, notes: readonly Problem[] = []): void {
  for (const { file, reason } of named(workspace, notes)) tell(`${file}: ${reason}`);
}

/** Makes sure that a log may be written, and gives what appends one run to it as one line. */
export function logWriter(
  workspace: Workspace,
  path: string | undefined,
  command: string,
): (fixtures: readonly LogRecord[]) => void {
  if (path === undefined) return () => undefined;
  const file = workspace.resolve(path);
  requireLogFile(workspace, file);
  return (fixtures) => {
    const run: LoggedRun = {
      version: 1,
      command,
      time: new Date().toISOString(),
      durationMs: Math.round(performance.now()),
      fixtures,
    };
    withFile(file, () => appendFileSync(file, `${printable(JSON.stringify(run))}\n`));
  };
}

/** One large file is long work too. */
function withStatus(host: Host): Host {
  return {
    ...host,
    read(file) {
      const size = host.stat(file)?.size ?? 0;
      if (size >= LARGE_FILE_BYTES) showStatus(`Reading ${basename(file)} (${Math.round(size / 1e6)} MB)…`);
      return host.read(file);
    },
    *chunks(file) {
      const size = host.stat(file)?.size ?? 0;
      const progress = progressOf(`Reading ${basename(file)}`);
      let done = 0;
      for (const chunk of host.chunks(file)) {
        done += chunk.length;
        progress(done, size);
        yield chunk;
      }
    },
  };
}

/** Stands above the proposals that `--apply` leaves. */
export const DOUBTFUL_HEADING = 'Your choice, since only a name speaks for them; "fixture-guard cover" takes one:';

/** A proposed rule in one line, with its reason and evidence. It holds users' text. */
export function additionLine(addition: Addition): string {
  return `${clipped(describeAddition(addition), 300)}  // ${commentOf(addition)}`;
}

/** Edits a project's deny-list, says all that this did, and gives whether it did anything. */
export function applyAndTell(workspace: Workspace, project: Project, edit: RuleEdit): boolean {
  const preview = previewOf(workspace, project, edit, progressOf('Trying rules'));
  const { added, narrowed } = applyEdit(workspace, project, edit, progressOf('Refreshing the lock'));
  const denyList = workspace.nameOf(project.denyListFile);
  if (narrowed.length > 0) tell(`Made ${counted(narrowed.length, 'rule')} stricter in ${denyList}.`);
  else
    tell(
      added.length === 0 ? `No rule to add to ${denyList}.` : `Added ${counted(added.length, 'rule')} to ${denyList}.`,
    );
  if (added.length + narrowed.length === 0) return false;
  for (const line of previewLines(preview)) tell(`  ${line}`);
  tellIfUnguarded(project);
  return true;
}

/** Rules alone guard nothing, and accepting a whole project is a person's own step. */
export function tellIfUnguarded(project: Project): void {
  if (!project.lock) tell('No fixture is accepted yet. To finish the set-up: fixture-guard init');
}
