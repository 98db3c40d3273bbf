import { dirname } from 'node:path';
import type { Command } from 'commander';
import { appendTo } from '../../core/json/collections';
import { type Proposal, withRequired } from '../../core/propose/plan';
import { gatherRules } from '../../core/rules/kinds';
import { counted } from '../../core/text/tokens';
import { globsOf } from '../../project/deny-list/addition';
import { type Learned, learnFromPairs } from '../../project/deny-list/learn';
import type { Problem } from '../../project/host';
import type { Project } from '../../project/project';
import { jsonText } from '../../report/json-report';
import { printable } from '../../report/safe-text';
import { namesTwoVersions, versionsFor } from '../arguments';
import { additionLine, applyAdditions, finish, workspaceOf } from '../context';
import { formatOption, print, progressOf, tell } from '../output';

/** The rules are the result, and what has none must not push them off the screen. */
const MOST_LISTED = 10;

interface Options {
  readonly format: 'text' | 'json';
  readonly against?: string;
  readonly apply?: boolean;
  readonly shape?: boolean;
}

/** `learn`: rules from what moved between two recordings. */
export function addLearn(program: Command): void {
  program
    .command('learn')
    .description('propose rules from what moved between two recordings')
    .usage('[OLD NEW | --against REF [PATH...]] [options]')
    .argument('[paths...]', 'two files or folders; with neither them nor a ref, the accepted versions are the old ones')
    .option('--against <ref>', 'take the old recording from this branch, tag or commit')
    .option('--apply', 'add the proposed rules to the deny-list')
    .option('--shape', 'also propose "shape" for lists that hold other records; it hides their values')
    .addOption(formatOption(['text', 'json']))
    .action(learn);
}

function learn(paths: string[], { format, against, apply, shape }: Options, command: Command): void {
  const workspace = workspaceOf(command);
  const problems: Problem[] = [];
  const copy = namesTwoVersions(paths, against) ? workspace.resolve(paths[1]) : undefined;
  const copyFolder = copy === undefined || workspace.host.stat(copy)?.isFolder ? copy : dirname(copy);
  const learned = learnFromPairs(
    versionsFor(workspace, paths, against, problems).pairs,
    problems,
    copyFolder,
    progressOf('Checking the rules'),
  );
  const byProject = new Map<Project, Proposal[]>(
    learned.plans.map(({ project, proposals }) => [project, [...proposals]]),
  );
  for (const { project, addition } of shape ? learned.choices : [])
    for (const each of withRequired([addition])) appendTo(byProject, project, each);
  const proposed = [...byProject.values()].flat();
  const choices = shape ? [] : learned.choices.map(({ addition }) => addition);
  print(format === 'json' ? learnedJson(proposed, choices, learned) : learnedText(proposed, choices, learned));
  finish(workspace, problems);
  if (problems.length > 0 || proposed.length === 0) return;
  if (!apply) tell('Nothing was written; --apply adds these rules to the deny-list.');
  else for (const [project, additions] of byProject) applyAdditions(workspace, project, additions);
}

function learnedJson(proposed: readonly Proposal[], choices: readonly Proposal[], { uncovered }: Learned): string {
  const spelt = ({ rule, reason, scope }: Proposal): object => ({
    rules: gatherRules([rule]),
    reason,
    files: scope && globsOf(scope),
  });
  return jsonText({
    proposals: proposed.map(spelt),
    choices: choices.map(spelt),
    uncovered: uncovered.map(({ group: { selector }, whyNot }) => ({ selector, reason: whyNot })),
  });
}

function learnedText(proposed: readonly Proposal[], choices: readonly Proposal[], { uncovered }: Learned): string {
  const some = (heading: string, lines: readonly string[]): string[] => {
    const rest = lines.length > MOST_LISTED ? [`… and ${lines.length - MOST_LISTED} more`] : [];
    return lines.length > 0 ? [heading, ...[...lines.slice(0, MOST_LISTED), ...rest].map((line) => `  ${line}`)] : [];
  };
  const lines = [
    ...proposed.map(additionLine),
    ...some(
      'Likely noise for which no rule is offered:',
      uncovered.map(({ group, whyNot }) => `${group.label}: ${whyNot}`),
    ),
    ...some('Your choice, since they hide values; --shape proposes them too:', choices.map(additionLine)),
    `${counted(proposed.length, 'rule')} proposed`,
  ];
  return `${lines.map(printable).join('\n')}\n`;
}
