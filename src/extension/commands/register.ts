import * as vscode from 'vscode';
import type { Problem } from '../../project/host';
import { attempt, showProblem } from '../messages';
import { accept, acceptHarmless, acceptReviewed, acceptWhole, repairLock, undoAccept } from './accept';
import { addRules, applyFix } from './add-rules';
import { explain, review } from './compare';
import { canonicalize, canonicalizeCompact, fingerprint } from './forms';
import { learn } from './learn';
import { fixInRecording, goToSource, openRecording, showContract } from './read';
import { restore, undo } from './restore';
import { type FromKey, setReviewed, step, toggleReviewed } from './reviewing';
import { rule } from './rulings';
import { allowSecret, scrub } from './secrets';
import { init, openDenyList, proposeRules } from './set-up';
import { type Parts, requireFile, type Target } from './target';

const COMMANDS: Readonly<Record<string, (parts: Parts, argument: never) => unknown>> = {
  accept,
  acceptAll: (parts) => acceptWhole(parts, undefined),
  acceptHarmless,
  acceptReviewed,
  addRules,
  allowSecret,
  applyFix,
  canonicalize,
  canonicalizeCompact,
  endReview: (parts) => parts.review.against(undefined),
  explain,
  fingerprint,
  fixInRecording,
  goToSource,
  init,
  learn,
  markData: (parts, target: Target) => rule(parts, false, target),
  markNoise: (parts, target: Target) => rule(parts, true, target),
  nextChange: (parts, from?: FromKey) => step(parts, 1, from),
  openDenyList,
  openRecording,
  previousChange: (parts, from?: FromKey) => step(parts, -1, from),
  proposeRules,
  refresh: (parts) => {
    parts.watch.refresh();
    parts.review.against(parts.review.branch);
  },
  repairLock,
  restore,
  review,
  scrub: (parts, target: Target) => scrub(parts, requireFile(parts, target)),
  scrubAll: (parts) => scrub(parts, undefined),
  showContract,
  toggleReviewed,
  undoAccept,
  undoRestore: (parts) => undo(parts, 'restore'),
  undoScrub: (parts) => undo(parts, 'scrub'),
  showProblem: (_, problem: Problem) => showProblem(problem),
};

/** Registers every command, and the view's boxes. One that cannot run says why, and does not throw. */
export function registerCommands(parts: Parts): vscode.Disposable[] {
  const commands = Object.entries(COMMANDS).map(([name, command]) =>
    vscode.commands.registerCommand(`fixtureGuard.${name}`, (argument: never) =>
      attempt(() => command(parts, argument)),
    ),
  );
  const boxes = parts.view.onDidChangeCheckboxState(({ items }) => {
    for (const [row, state] of items)
      void attempt(() => setReviewed(parts, row, state === vscode.TreeItemCheckboxState.Checked, { isInView: true }));
  });
  return [...commands, boxes];
}
