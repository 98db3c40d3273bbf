import { Command } from 'commander';
import { addAccept } from '../../src/cli/commands/accept';
import { addCheck } from '../../src/cli/commands/check';
import { addContractCommand } from '../../src/cli/commands/contract';
import { addCover } from '../../src/cli/commands/cover';
import { addKeep } from '../../src/cli/commands/keep';
import { addInit } from '../../src/cli/commands/init';
import { addLearn } from '../../src/cli/commands/learn';
import { addRulesCommand } from '../../src/cli/commands/rules';
import { addDiff } from '../../src/cli/commands/diff';
import { addRestore } from '../../src/cli/commands/restore';
import { addShow } from '../../src/cli/commands/show';
import { addScrub } from '../../src/cli/commands/scrub';
import { addScan } from '../../src/cli/commands/scan';
import { FILE_FORMATS } from '../../src/core/formats/file-format';
import type { Sandbox } from './sandbox';

/** Puts something else in a member's place, and gives what puts the member back. */
export function replace(owner: any, name: string, make: (original: any) => unknown) {
  const original = owner[name];
  owner[name] = make(original);
  return () => void (owner[name] = original);
}

/** Runs a command from its source in this process, which is quicker, and tells which texts it parsed as fixtures. */
export function runHere(sandbox: Sandbox, ...words: string[]) {
  const program = new Command().option('--no-cache').exitOverride();
  for (const add of [
    addAccept,
    addCheck,
    addContractCommand,
    addCover,
    addInit,
    addKeep,
    addLearn,
    addRulesCommand,
    addScan,
    addScrub,
    addShow,
    addDiff,
    addRestore,
  ])
    add(program);
  const output = { code: 0, stdout: '', stderr: '' };
  const parsed: string[] = [];
  const atExit: (() => void)[] = [];
  const undo = [
    replace(process, 'cwd', () => () => sandbox.folder),
    replace(process, 'once', () => (_, listener) => atExit.push(listener)),
    ...(['stdout', 'stderr'] as const).flatMap((stream) => [
      replace(process[stream], 'isTTY', () => false),
      replace(process[stream], 'write', () => (text) => (output[stream] += text)),
    ]),
    ...Object.values(FILE_FORMATS).map((format) =>
      replace(format, 'read', (read) => (bytes, ...rest) => {
        parsed.push(Buffer.from(bytes).toString());
        return read.call(format, bytes, ...rest);
      }),
    ),
  ];
  try {
    program.parse(words, { from: 'user' });
    for (const listener of atExit) listener();
    output.code = Number(process.exitCode ?? 0);
    return { output, parsed };
  } finally {
    process.exitCode = undefined;
    for (const putBack of undo) putBack();
  }
}
