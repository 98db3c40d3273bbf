import type { Command } from 'commander';
import { describeRule } from '../../core/rules/rule';
import { counted } from '../../core/text/words';
import { type RuleUsage, ruleUsage } from '../../project/deny-list/rule-usage';
import { selectFixtures } from '../../project/fixtures/selection';
import { jsonText } from '../../report/json-report';
import { location } from '../../report/report';
import { printable } from '../../report/safe-text';
import { finish, workspaceOf } from '../context';
import { formatOption } from '../formats';
import { print, progressOf } from '../terminal';

const FIELDS_SHOWN = 3;

interface Options {
  readonly format: 'text' | 'json';
  readonly verbose?: boolean;
}

/** `rules`: what each rule hides. */
export function addRulesCommand(program: Command): void {
  program
    .command('rules')
    .description('show what each rule hides, and which match nothing')
    .argument('[paths...]', 'count only in these files and folders')
    .option('--verbose', 'list more of the fields that each rule reaches')
    .addOption(formatOption(['text', 'json']))
    .action(rules);
}

function rules(paths: string[], { format, verbose }: Options, command: Command): void {
  const workspace = workspaceOf(command);
  const selection = selectFixtures(workspace, paths);
  const problems = [...selection.problems, ...selection.unmatched];
  const listed = selection.parts.flatMap((part) => {
    const { usage, problems: unread } = ruleUsage(part, progressOf('Matching rules'));
    problems.push(...unread);
    return usage.map((used) => ({
      used,
      place: { file: workspace.nameOf(part.project.denyListFile), ...used.range.start },
    }));
  });
  finish(workspace, problems);
  if (format === 'json') {
    print(
      jsonText({
        rules: listed.map(({ used: { rule, places, files, fields }, place }) => ({
          ...rule,
          ...place,
          places,
          files,
          fields,
        })),
      }),
    );
    return;
  }
  const lines = listed.flatMap(({ used, place }) =>
    describeUsage(location(place), used, verbose ? Infinity : FIELDS_SHOWN),
  );
  const dead = listed.filter(({ used }) => used.places === 0).length;
  print([...lines.map(printable), `${counted(listed.length, 'rule')}, ${dead} unused\n`].join('\n'));
}

function describeUsage(place: string, { rule, places, files, fields }: RuleUsage, most: number): string[] {
  const reach = places === 0 ? 'matches nothing' : `${counted(places, 'place')} in ${counted(files, 'file')}`;
  const rest = fields.length > most ? ['    …'] : [];
  return [
    `${place}: ${describeRule(rule)}: ${reach}`,
    ...fields.slice(0, most).map((field) => `    ${field}`),
    ...rest,
  ];
}
