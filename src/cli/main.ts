import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { ProblemError } from '../project/host';
import { addAccept } from './commands/accept';
import { addCanonicalize } from './commands/canonicalize';
import { addCheck } from './commands/check';
import { addContractCommand } from './commands/contract';
import { addCover } from './commands/cover';
import { addDiff } from './commands/diff';
import { addFingerprint } from './commands/fingerprint';
import { addGitDiff } from './commands/git-diff';
import { addInit } from './commands/init';
import { addKeep } from './commands/keep';
import { addLearn } from './commands/learn';
import { addReconcile } from './commands/reconcile';
import { addRestore } from './commands/restore';
import { addRulesCommand } from './commands/rules';
import { addScan } from './commands/scan';
import { addScrub } from './commands/scrub';
import { addShow } from './commands/show';
import { addStats } from './commands/stats';
import { Exit, finish, workspaceOf } from './context';
import { clearStatus, tell } from './output';

const COMMANDS = [
  addInit,
  addCheck,
  addAccept,
  addRestore,
  addScan,
  addScrub,
  addShow,
  addDiff,
  addContractCommand,
  addLearn,
  addCover,
  addKeep,
  addRulesCommand,
  addCanonicalize,
  addFingerprint,
  addGitDiff,
  addStats,
  addReconcile,
];

/** The command line. It throws where it would exit, so that bad usage can end in 2. */
function createProgram(): Command {
  const program = new Command('fixture-guard')
    .description('Did this recorded data really change, and where?')
    .version(version)
    .option('--config <file>', 'the deny-list to use, in place of the nearest fixture-guard.jsonc')
    .option('--no-cache', "neither read nor write the cache in git's folder")
    .configureHelp({ showGlobalOptions: true })
    .addHelpText('after', '\nExit codes: 0 fine, 1 something differs, 2 could not tell.')
    .exitOverride();
  for (const add of COMMANDS) add(program);
  return program;
}

// A reader such as `head` may close the pipe early; the exit code still stands.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  tell(`fixture-guard: ${error.message}`);
  process.exit(Exit.couldNotTell);
});

const program = createProgram();
program.parseAsync().then(clearStatus, (error: unknown) => {
  if (error instanceof ProblemError) finish(workspaceOf(program), error.problems);
  else if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? Exit.fine : Exit.couldNotTell;
  else {
    tell(`fixture-guard: ${error instanceof Error ? error.message : String(error)}`);
    process.exitCode = Exit.couldNotTell;
  }
});
