import { counted } from '../core/text/counted';
import { addRules } from '../project/deny-list/add-rules';
import { type Addition, describeAddition } from '../project/deny-list/addition';
import type { Project } from '../project/project';
import type { Workspace } from '../project/workspace';
import { clipped } from '../report/safe-text';
import { progressOf, tell } from './terminal';

/** A proposed rule in one line, with its reason. It holds users' text. */
export function additionLine(addition: Addition): string {
  return `${clipped(describeAddition(addition), 300)}  // ${addition.reason}`;
}

/** Writes rules into a project's deny-list, and says what that did. */
export function applyAdditions(workspace: Workspace, project: Project, additions: readonly Addition[]): void {
  const { added, removed, refreshed } = addRules(workspace, project, additions, progressOf('Refreshing the lock'));
  const denyList = workspace.nameOf(project.denyListFile);
  tell(
    added.length === 0 ? `No rule to add to ${denyList}.` : `Added ${counted(added.length, 'rule')} to ${denyList}.`,
  );
  if (removed > 0) tell(`Removed ${removed} of its entries that a wider rule replaces, or whose files are gone.`);
  if (refreshed > 0) tell(`Refreshed ${counted(refreshed, 'fixture')} in the lock.`);
}
