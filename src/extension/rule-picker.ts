import * as vscode from 'vscode';
import { withRequired } from '../core/propose/plan';
import { describeRule } from '../core/rules/kinds';
import { type Addition, describeAddition, globsOf, isSure, reticked, sureAmong } from '../project/deny-list/addition';
import { clipped, inert } from '../report/safe-text';
import { attempt } from './messages';

// The list of files shares its line with the rule and its reason.
const LONGEST_GLOBS = 120;

type RuleItem = vscode.QuickPickItem & { readonly addition: Addition };

/** Lets a person choose among proposed rules, and calls back with the choice. Doubtful and `optional` ones start unticked. */
export function pickRules(
  title: string,
  proposed: readonly Addition[],
  optional: readonly Addition[],
  take: (chosen: Addition[]) => unknown,
): void {
  const pick = vscode.window.createQuickPick<RuleItem>();
  const sure = sureAmong(proposed);
  const items = withRequired([...sure, ...proposed, ...optional]).map(toItem);
  const placeholder = 'Untick what is data, then press Enter';
  Object.assign(pick, { title, placeholder, canSelectMany: true, ignoreFocusOut: true, matchOnDescription: true });
  let ticked = withRequired(sure);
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
  const facts = [
    !isSure(addition) && 'doubtful',
    addition.reason,
    globs && `in ${clipped(globs.join(', '), LONGEST_GLOBS)}`,
  ];
  const evidence =
    'rule' in addition ? addition.evidence : addition.isUnreadable && 'Ticking this stops guarding the file';
  return {
    label: inert('rule' in addition ? describeRule(addition.rule) : describeAddition(addition)),
    description: inert(facts.filter(Boolean).join(' · ')),
    detail: evidence ? inert(evidence) : undefined,
    addition,
  };
}
