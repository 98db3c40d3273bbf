import * as vscode from 'vscode';
import { inert, printable } from '../report/safe-text';
import { attempt, type Buttons } from './messages';

// A row does not wrap, and the picker has room for about this many characters.
const ROW_LENGTH = 84;
const ROW = new RegExp(`.{1,${ROW_LENGTH}}(?= |$)|.{1,${ROW_LENGTH}}`, 'gu');

type PreviewItem = vscode.QuickPickItem & { readonly act?: () => unknown };

/** Shows all that an edit would do below the choices that a person has. Enter takes the first, and Escape none. */
export function showPreview(title: string, lines: readonly string[], choices: Buttons, heading = 'What it does'): void {
  const pick = vscode.window.createQuickPick<PreviewItem>();
  const placeholder = 'Nothing is written yet. Enter takes the first choice, and Escape none';
  Object.assign(pick, { title: inert(title), placeholder, ignoreFocusOut: true });
  pick.items = [
    ...Object.entries(choices).map(([label, act], index) => ({
      label: `$(${index === 0 ? 'check' : 'arrow-right'}) ${label}`,
      act,
    })),
    { label: heading, kind: vscode.QuickPickItemKind.Separator },
    ...lines.flatMap(rowsOf),
  ];
  pick.onDidHide(() => pick.dispose());
  pick.onDidAccept(() => {
    const act = pick.selectedItems.at(0)?.act;
    if (!act) return;
    pick.dispose();
    void attempt(act);
  });
  pick.show();
}

function rowsOf(line: string): PreviewItem[] {
  const rows = printable(line).match(ROW) ?? [];
  return rows.map((row, index) => ({
    label: `$(${index === 0 ? 'circle-small-filled' : 'blank'}) ${inert(row.trim())}`,
  }));
}
