import { Command } from 'commander';
import { version } from '../../package.json';
import { addAccept } from './commands/accept';
import { addCanonicalize } from './commands/canonicalize';
import { addCheck } from './commands/check';
import { addDiff } from './commands/diff';
import { addFingerprint } from './commands/fingerprint';
import { addGitDiff } from './commands/git-diff';
import { addInit } from './commands/init';
import { addLearn } from './commands/learn';
import { addReconcile } from './commands/reconcile';
import { addRestore } from './commands/restore';
import { addRulesCommand } from './commands/rules';
import { addScan } from './commands/scan';
import { addStats } from './commands/stats';

const COMMANDS = [
  addInit,
  addCheck,
  addAccept,
  addRestore,
  addScan,
  addDiff,
  addLearn,
  addRulesCommand,
  addCanonicalize,
  addFingerprint,
  addGitDiff,
  addStats,
  addReconcile,
];

/** The command line. It throws where it would exit, so that bad usage can end in 2. */
export function createProgram(): Command {
  const program = new Command('fixture-guard')
    .description('Did this recorded data really change, and where?')
    .version(version)
    .option('--config <file>', 'the deny-list to use, in place of the nearest fixture-guard.jsonc')
    .configureHelp({ showGlobalOptions: true })
    .addHelpText('after', '\nExit codes: 0 fine, 1 something differs, 2 could not tell.')
    .exitOverride();
  for (const add of COMMANDS) add(program);
  return program;
}
