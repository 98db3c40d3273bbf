import type { Command } from 'commander';
import { fingerprintFile } from '../../project/fixtures/fixture-file';
import { type Problem, toProblem } from '../../project/host';
import { printable } from '../../report/safe-text';
import { fileNamedBy, type FormatFlags, plainInput, ruledInput, withFormatFlags } from '../arguments';
import { finish, workspaceOf } from '../context';
import { print } from '../output';

interface Options extends FormatFlags {
  readonly raw?: boolean;
}

/** `fingerprint`: one line a file, as `sha256sum` prints them. */
export function addFingerprint(program: Command): void {
  withFormatFlags(program.command('fingerprint'), 'every file')
    .description('print the content fingerprint of each file')
    .argument('<files...>', 'the files; - is stdin')
    .option('--raw', 'print the raw fingerprint, which no rule affects')
    .action(fingerprint);
}

function fingerprint(names: string[], options: Options, command: Command): void {
  const workspace = workspaceOf(command);
  const problems = new Map<string, Problem>();
  for (const name of names) {
    try {
      const input = (options.raw ? plainInput : ruledInput)(workspace, name, options);
      print(`${fingerprintFile(input)}  ${printable(name)}\n`);
    } catch (error) {
      const problem = toProblem(fileNamedBy(workspace, name), error);
      problems.set(problem.file, problem);
    }
  }
  finish(workspace, [...problems.values()]);
}
