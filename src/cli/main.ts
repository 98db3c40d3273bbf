import { CommanderError } from 'commander';
import { ProblemError } from '../project/problem';
import { Exit, finish, workspaceOf } from './context';
import { createProgram } from './program';
import { clearStatus, tell } from './terminal';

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
