import * as vscode from 'vscode';
import { HARMLESS } from '../../project/check/verdict';
import type { Problem } from '../../project/host';
import { attempt, showProblem } from '../messages';
import { accept, restore, store, undo } from './accept';
import { addRules, applyFix } from './add-rules';
import { explain, review } from './compare';
import { canonicalize, canonicalizeCompact, fingerprint } from './forms';
import { learn } from './learn';
import { rule } from './rulings';
import { allowSecret, scrub } from './secrets';
import { init, openDenyList, proposeRules } from './set-up';
import { type Parts, requireFile, type Target } from './target';

const COMMANDS: Readonly<Record<string, (parts: Parts, argument: never) => unknown>> = {
  accept,
  acceptAll: (parts) => store(parts, {}),
  acceptHarmless: (parts) => store(parts, { only: HARMLESS }),
  addRules,
  allowSecret,
  applyFix,
  canonicalize,
  canonicalizeCompact,
  endReview: ({ view }) => view.review(undefined),
  explain,
  fingerprint,
  init,
  learn,
  markData: (parts, target: Target) => rule(parts, false, target),
  markNoise: (parts, target: Target) => rule(parts, true, target),
  openDenyList,
  proposeRules,
  refresh: ({ watch, view }) => {
    watch.refresh();
    view.review(view.branch);
  },
  // Accepting settles a lock's merge conflict on the way, even where it takes no fixture.
  repairLock: (parts) => store(parts, { files: [] }),
  restore,
  review,
  scrub: (parts, target: Target) => scrub(parts, requireFile(parts, target)),
  scrubAll: (parts) => scrub(parts, undefined),
  undoRestore: (parts) => undo(parts, 'restore'),
  undoScrub: (parts) => undo(parts, 'scrub'),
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
