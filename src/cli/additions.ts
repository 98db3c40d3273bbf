import { describeRule } from '../core/rules/rule';
import { counted } from '../core/text/counted';
import { addRules } from '../project/deny-list/add-rules';
import type { Addition } from '../project/deny-list/edit';
import type { Project } from '../project/project';
import type { Workspace } from '../project/workspace';
import { clipped } from '../report/safe-text';
import { progressOf, tell } from './terminal';

/** A proposed rule in one line. It holds users' text. */
export function describeAddition({ rule, reason, globs }: Addition): string {
  return `${describeRule(rule)}${globs ? ` in ${clipped(globs.join(', '), 120)}` : ''}  // ${reason}`;
}

/** Writes rules into a project's deny-list, and says what that did. */
export function applyAdditions(workspace: Workspace, project: Project, additions: readonly Addition[]): void {
  const { added, refreshed } = addRules(workspace, project, additions, progressOf('Refreshing the lock'));
  const denyList = workspace.nameOf(project.denyListFile);
  tell(
    added.length === 0 ? `No rule to add to ${denyList}.` : `Added ${counted(added.length, 'rule')} to ${denyList}.`,
  );
  if (refreshed > 0) tell(`Refreshed ${counted(refreshed, 'fixture')} in the lock.`);
}
