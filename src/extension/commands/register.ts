import * as vscode from 'vscode';
import type { Problem } from '../../project/problem';
import { attempt, showProblem } from '../messages';
import { accept, acceptAll, acceptHarmless, repairLock, restore, undoRestore } from './accept';
import { addRules, applyFix } from './add-rules';
import { canonicalize, canonicalizeCompact } from './canonicalize';
import { explain, review } from './compare';
import { fingerprint } from './fingerprint';
import { learn } from './learn';
import { init, openDenyList, proposeRules } from './set-up';
import type { Parts } from './target';

const COMMANDS: Readonly<Record<string, (parts: Parts, argument: never) => unknown>> = {
  accept,
  acceptAll,
  acceptHarmless,
  addRules,
  applyFix,
  canonicalize,
  canonicalizeCompact,
  endReview: ({ view }) => view.review(undefined),
  explain,
  fingerprint,
  init,
  learn,
  openDenyList,
  proposeRules,
  refresh: ({ watch, view }) => {
    watch.refresh();
    view.review(view.branch);
  },
  repairLock,
  restore,
  review,
  undoRestore,
  showProblem: (_, problem: Problem) => showProblem(problem),
};

/** Registers every command. One that cannot run says why, and does not throw. */
export function registerCommands(parts: Parts): vscode.Disposable[] {
  return Object.entries(COMMANDS).map(([name, command]) =>
    vscode.commands.registerCommand(`fixtureGuard.${name}`, (argument: never) =>
      attempt(() => command(parts, argument)),
    ),
  );
}
