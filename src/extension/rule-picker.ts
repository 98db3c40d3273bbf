import * as vscode from 'vscode';
import { withRequired } from '../core/propose/plan';
import { describeRule } from '../core/rules/kinds';
import { type Addition, describeAddition, globsOf, reticked } from '../project/deny-list/addition';
import { clipped, inert } from '../report/safe-text';
import { attempt } from './messages';

// The list of files shares its line with the rule and its reason.
const LONGEST_GLOBS = 120;

type RuleItem = vscode.QuickPickItem & { readonly addition: Addition };

/** Lets a person choose among proposed rules, and calls back with the choice. `optional` ones start unticked. */
export function pickRules(
  title: string,
  proposed: readonly Addition[],
  optional: readonly Addition[],
  take: (chosen: Addition[]) => unknown,
): void {
  const pick = vscode.window.createQuickPick<RuleItem>();
  const items = withRequired([...proposed, ...optional]).map(toItem);
  const placeholder = 'Untick what is data, then press Enter';
  Object.assign(pick, { title, placeholder, canSelectMany: true, ignoreFocusOut: true, matchOnDescription: true });
  let ticked = withRequired(proposed);
  const show = (): unknown => (pick.selectedItems = items.filter(({ addition }) => ticked.includes(addition)));
  pick.items = items;
  show();
  pick.onDidChangeSelection((selected) => {
    const now = selected.map(({ addition }) => addition);
    ticked = reticked(ticked, now);
    if (ticked.length !== now.length) show();
  });
  pick.onDidHide(() => pick.dispose());
  pick.onDidAccept(() => {
    const chosen = withRequired(pick.selectedItems.map(({ addition }) => addition));
    pick.dispose();
    if (chosen.length > 0) void attempt(() => take(chosen));
  });
  pick.show();
}

function toItem(addition: Addition): RuleItem {
  const globs = 'rule' in addition && addition.scope && globsOf(addition.scope);
  const description = inert(
    globs ? `${addition.reason} · in ${clipped(globs.join(', '), LONGEST_GLOBS)}` : addition.reason,
  );
  return {
    label: inert('rule' in addition ? describeRule(addition.rule) : describeAddition(addition)),
    description,
    addition,
  };
}
