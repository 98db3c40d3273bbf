import type { Command } from 'commander';
import { describeRule } from '../../core/rules/kinds';
import { counted } from '../../core/text/tokens';
import { lockProblemOf } from '../../project/check/check';
import { describePlaced, type PlacedProposal } from '../../project/deny-list/addition';
import type { RuleEdit } from '../../project/deny-list/rule-edit';
import { type RuleUsage, ruleUsage } from '../../project/deny-list/rule-usage';
import { planStricter } from '../../project/deny-list/stricter';
import { selectFixtures } from '../../project/fixtures/selection';
import type { Project } from '../../project/project';
import { jsonText, proposalJson } from '../../report/json-report';
import { location } from '../../report/report';
import { printable } from '../../report/safe-text';
import { additionLine, applyAndTell, finish, workspaceOf } from '../context';
import { formatOption, print, progressOf, tell } from '../output';

// A few fields show whether a rule reaches further than was meant; --verbose lists more.
const FIELDS_SHOWN = 3;

interface Options {
  readonly format: 'text' | 'json';
  readonly verbose?: boolean;
  readonly apply?: boolean;
}

interface Listed extends RuleUsage {
  readonly place: Parameters<typeof location>[0];
  /** What can take its place; absent if it stays. */
  readonly stricter: readonly PlacedProposal[] | undefined;
}

/** `rules`: what each rule hides. */
export function addRulesCommand(program: Command): void {
  program
    .command('rules')
    .description('show what each rule hides, which match nothing, and which can be made stricter')
    .argument('[paths...]', 'count only in these files and folders')
    .option('--verbose', 'list more of the fields that each rule reaches')
    .option('--apply', 'make those rules stricter')
    .addOption(formatOption(['text', 'json']))
    .action(rules);
}

function rules(paths: string[], { format, verbose, apply }: Options, command: Command): void {
  const workspace = workspaceOf(command);
  const selection = selectFixtures(workspace, paths);
  const problems = [...selection.problems, ...selection.unmatched];
  const edits = new Map<Project, RuleEdit>();
  const listed = selection.parts.flatMap((part) => {
    const { usage, problems: unread } = ruleUsage(part, progressOf('Matching rules'));
    problems.push(...unread);
    const file = workspace.nameOf(part.project.denyListFile);
    // A rule is judged against every fixture, so none is called too wide while some cannot be read.
    const isJudged = unread.length === 0 && !part.unsure && !lockProblemOf(part.project);
    if (isJudged) edits.set(part.project, planStricter(workspace, part.project, progressOf('Judging rules')));
    const stricter = new Map(edits.get(part.project)?.narrowings.map(({ from, to }) => [describePlaced(from), to]));
    return usage.map((used) => ({
      ...used,
      place: { file, ...used.range.start },
      stricter: stricter.get(describePlaced(used)),
    }));
  });
  finish(workspace, problems);
  print(format === 'json' ? rulesJson(listed) : rulesText(listed, verbose ? Infinity : FIELDS_SHOWN));
  const due = [...edits].filter(([, { narrowings }]) => narrowings.length > 0);
  if (problems.length > 0) return;
  if (apply && due.length === 0) tell('No rule can be made stricter.');
  if (apply) for (const [project, edit] of due) applyAndTell(workspace, project, edit);
  else if (due.length > 0) tell('Nothing was written; --apply makes these rules stricter.');
}

function rulesJson(listed: readonly Listed[]): string {
  return jsonText({
    rules: listed.map(({ rule, place, places, files, fields, stricter }) => ({
      ...rule,
      ...place,
      places,
      files,
      fields,
      stricter: stricter?.map(proposalJson),
    })),
  });
}

function rulesText(listed: readonly Listed[], mostFields: number): string {
  const lines = listed.flatMap((used) => describeUsage(used, mostFields));
  const dead = listed.filter(({ places }) => places === 0).length;
  const wide = listed.filter(({ stricter }) => stricter).length;
  const sum = `${counted(listed.length, 'rule')}, ${dead} unused${wide > 0 ? `, ${wide} can be made stricter` : ''}`;
  return [...lines.map(printable), `${sum}\n`].join('\n');
}

function describeUsage({ place, rule, places, files, fields, stricter }: Listed, most: number): string[] {
  const reach = places === 0 ? 'matches nothing' : `${counted(places, 'place')} in ${counted(files, 'file')}`;
  const shown = fields.length > most ? [...fields.slice(0, most), '…'] : fields;
  const advice = stricter?.length === 0 ? ['stricter: remove it, since all that it hides is data'] : [];
  return [
    `${location(place)}: ${describeRule(rule)}: ${reach}`,
    ...[...shown, ...advice, ...(stricter ?? []).map((each) => `stricter: ${additionLine(each)}`)].map(
      (line) => `    ${line}`,
    ),
  ];
}
