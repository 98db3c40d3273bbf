import * as vscode from 'vscode';
import { inert, printable } from '../report/safe-text';
import type { Row } from '../service/row';
import { cursorAt } from './ranges';

const ICONS: Readonly<Record<string, readonly [id: string, color?: string] | undefined>> = {
  unchecked: ['error', 'problemsErrorIcon.foreground'],
  invalid: ['error', 'problemsErrorIcon.foreground'],
  changed: ['diff-modified', 'gitDecoration.modifiedResourceForeground'],
  missing: ['diff-removed', 'gitDecoration.deletedResourceForeground'],
  new: ['diff-added', 'gitDecoration.addedResourceForeground'],
  stale: ['history'],
  noise: ['pass', 'testing.iconPassed'],
  unchanged: ['pass', 'testing.iconPassed'],
  removed: ['diff-removed', 'gitDecoration.deletedResourceForeground'],
  retyped: ['replace', 'gitDecoration.modifiedResourceForeground'],
  added: ['diff-added', 'gitDecoration.addedResourceForeground'],
  moved: ['arrow-swap'],
  changes: ['diff'],
  review: ['git-compare'],
  'impact breaking': ['error', 'problemsErrorIcon.foreground'],
  'impact added': ['diff-added', 'gitDecoration.addedResourceForeground'],
  'impact value': ['diff-modified', 'gitDecoration.modifiedResourceForeground'],
  'impact transport': ['plug'],
  'impact noise': ['fold'],
  working: ['loading~spin'],
  'new secrets': ['key', 'problemsErrorIcon.foreground'],
  secrets: ['key'],
  rules: ['law'],
  files: ['files'],
  file: ['json'],
  project: ['folder'],
  note: ['info'],
  untrusted: ['workspace-untrusted'],
};

/** A row as the editor draws it. */
export function toTreeItem(row: Row): vscode.TreeItem {
  const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
  const item = new vscode.TreeItem(
    inert(row.label),
    (row.children ?? row.later) ? (row.expanded ? Expanded : Collapsed) : None,
  );
  const [icon, color] = ICONS[row.icon ?? ''] ?? [];
  item.id = row.id;
  item.description = printable(row.description ?? '');
  item.tooltip = printable(row.tooltip ?? row.label);
  item.iconPath = icon && new vscode.ThemeIcon(icon, color === undefined ? undefined : new vscode.ThemeColor(color));
  item.contextValue = [...(row.actions ?? []), ...(row.groups ? ['tick'] : [])].join(' ');
  const { Checked, Unchecked } = vscode.TreeItemCheckboxState;
  if (row.groups) item.checkboxState = { state: row.isTicked ? Checked : Unchecked, tooltip: 'Reviewed' };
  item.command = commandOf(row);
  return item;
}

function commandOf(row: Row): vscode.Command | undefined {
  const { file, position, actions, children, command, isGroup } = row;
  if (command !== undefined) return { title: row.label, command };
  if (isGroup ?? actions?.includes('explain'))
    return { title: 'Explain', command: 'fixtureGuard.explain', arguments: [row] };
  if (file === undefined || children) return undefined;
  const selection = position && cursorAt(position);
  return { title: 'Open', command: 'vscode.open', arguments: [vscode.Uri.file(file), { selection }] };
}
