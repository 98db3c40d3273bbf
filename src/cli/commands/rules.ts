import type { Command } from 'commander';
import { describeRule } from '../../core/rules/kinds';
import { counted } from '../../core/text/tokens';
import { type RuleUsage, ruleUsage } from '../../project/deny-list/rule-usage';
import { selectFixtures } from '../../project/fixtures/selection';
import { jsonText } from '../../report/json-report';
import { location } from '../../report/report';
import { printable } from '../../report/safe-text';
import { finish, workspaceOf } from '../context';
import { formatOption, print, progressOf } from '../output';

// A few fields show whether a rule reaches further than was meant; --verbose lists more.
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
    const file = workspace.nameOf(part.project.denyListFile);
    return usage.map((used) => ({ ...used, place: { file, ...used.range.start } }));
  });
  finish(workspace, problems);
  if (format === 'json') {
    const json = listed.map(({ rule, place, places, files, fields }) => ({ ...rule, ...place, places, files, fields }));
    print(jsonText({ rules: json }));
    return;
  }
  const lines = listed.flatMap((used) => describeUsage(location(used.place), used, verbose ? Infinity : FIELDS_SHOWN));
  const dead = listed.filter(({ places }) => places === 0).length;
  print([...lines.map(printable), `${counted(listed.length, 'rule')}, ${dead} unused\n`].join('\n'));
}

function describeUsage(place: string, { rule, places, files, fields }: RuleUsage, most: number): string[] {
  const reach = places === 0 ? 'matches nothing' : `${counted(places, 'place')} in ${counted(files, 'file')}`;
  const shown = fields.length > most ? [...fields.slice(0, most), '…'] : fields;
  return [`${place}: ${describeRule(rule)}: ${reach}`, ...shown.map((field) => `    ${field}`)];
}
