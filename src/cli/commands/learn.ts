import { dirname } from 'node:path';
import type { Command } from 'commander';
import { gatherRules } from '../../core/rules/rule';
import { counted } from '../../core/text/counted';
import { learnFromPairs } from '../../project/check/compare-pairs';
import type { Problem } from '../../project/problem';
import { jsonText } from '../../report/json-report';
import { printable } from '../../report/safe-text';
import { applyAdditions, describeAddition } from '../additions';
import { finish, workspaceOf } from '../context';
import { formatOption } from '../formats';
import { namesTwoVersions, pairsFor } from '../sources';
import { print, tell } from '../terminal';

interface Options {
  readonly format: 'text' | 'json';
  readonly against?: string;
  readonly apply?: boolean;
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
    .addOption(formatOption(['text', 'json']))
    .action(learn);
}

function learn(paths: string[], { format, against, apply }: Options, command: Command): void {
  const workspace = workspaceOf(command);
  const problems: Problem[] = [];
  const copy = namesTwoVersions(paths, against) ? workspace.resolve(paths[1]) : undefined;
  const copyFolder = copy === undefined || workspace.host.stat(copy)?.isFolder ? copy : dirname(copy);
  const learned = learnFromPairs(pairsFor(workspace, paths, against, problems), problems, copyFolder);
  const all = learned.flatMap(({ additions }) => additions);
  if (format === 'json')
    print(
      jsonText({
        proposals: all.map(({ rule, reason, globs }) => ({ rules: gatherRules([rule]), reason, files: globs })),
      }),
    );
  else
    print(
      [
        ...all.map((addition) => printable(describeAddition(addition))),
        `${counted(all.length, 'rule')} proposed\n`,
      ].join('\n'),
    );
  finish(workspace, problems);
  if (problems.length > 0 || all.length === 0) return;
  if (!apply) tell('Nothing was written; --apply adds these rules to the deny-list.');
  else for (const { project, additions } of learned) applyAdditions(workspace, project, additions);
}
