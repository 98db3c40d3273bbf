import { type AcceptResult, acceptSelection } from '../../project/check/accept';
import { selectFixtures } from '../../project/fixtures/selection';
import { carryOutInit, planInit } from '../../project/init';
import type { Problem } from '../../project/problem';
import type { RuleRequest } from '../outline';
import type { Job } from './job';

const MOST_NAMED = 100;

/** What accepting did, cut down to what the editor needs. */
export interface Accepted {
  readonly count: number;
  /** The first of the fixtures, whose reports are worth refreshing ahead of the rest. */
  readonly files: readonly string[];
  readonly repaired: boolean;
  readonly problems: readonly Problem[];
}

/** Accepts one fixture, or with none, those of every open folder. */
export function accept({ open, progress }: Job, file: string | undefined): Accepted {
  if (file !== undefined) {
    const workspace = open.workspaceOf(file);
    return summarize([acceptSelection(workspace, selectFixtures(workspace, [file]), { progress })]);
  }
  const results: AcceptResult[] = [];
  for (const { workspace, selection } of open.selections()) {
    // As on the command line, a folder in which no fixture is found keeps its entries.
    const isEmpty = selection.parts.every(({ paths }) => paths.length === 0);
    results.push(acceptSelection(workspace, isEmpty ? { ...selection, parts: [] } : selection, { progress }));
  }
  return summarize(results);
}

/** Sets a folder up with a deny-list that has no rules, and gives the rules to ask about. */
export function init({ open, progress }: Job, folder: string): Accepted & { existed: boolean; proposed: RuleRequest } {
  const workspace = open.workspaceOf(folder);
  const plan = planInit(workspace, [], progress);
  const proposed = { denyListFile: plan.denyListFile, additions: plan.proposed };
  return { ...summarize([carryOutInit(workspace, plan, [], progress)]), existed: plan.exists, proposed };
}

function summarize(results: readonly AcceptResult[]): Accepted {
  const files = results.flatMap(({ accepted }) => accepted.map(({ file }) => file));
  return {
    count: files.length,
    files: files.slice(0, MOST_NAMED),
    repaired: results.some(({ repaired }) => repaired.length > 0),
    problems: results.flatMap(({ problems }) => problems).slice(0, MOST_NAMED),
  };
}
