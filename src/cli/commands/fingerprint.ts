import type { Command } from 'commander';
import { NO_RULES } from '../../core/rules/rule-set';
import { fingerprintFile } from '../../project/fixtures/fixture-file';
import { type Problem, toProblem } from '../../project/problem';
import { printable } from '../../report/safe-text';
import { finish, workspaceOf } from '../context';
import { inputFile } from '../input-file';
import { print } from '../terminal';

interface Options {
  readonly raw?: boolean;
  readonly lines?: boolean;
}

/** `fingerprint`: one line a file, as `sha256sum` prints them. */
export function addFingerprint(program: Command): void {
  program
    .command('fingerprint')
    .description('print the content fingerprint of each file')
    .argument('<files...>', 'the files; - is stdin')
    .option('--raw', 'print the raw fingerprint, which no rule affects')
    .option('--lines', 'read JSON Lines, whatever the name')
    .action(fingerprint);
}

function fingerprint(names: string[], options: Options, command: Command): void {
  const workspace = workspaceOf(command);
  const problems = new Map<string, Problem>();
  for (const name of names) {
    const input = inputFile(workspace, name, options.lines);
    try {
      print(
        `${fingerprintFile(workspace.host, input.file, options.raw ? NO_RULES : input.rules(), input.lines)}  ${printable(name)}\n`,
      );
    } catch (error) {
      const problem = toProblem(input.file, error);
      problems.set(problem.file, problem);
    }
  }
  finish(workspace, [...problems.values()]);
}
