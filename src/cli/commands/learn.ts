import { dirname } from 'node:path';
import type { Command } from 'commander';
import { appendTo } from '../../core/json/collections';
import { type Proposal, withRequired } from '../../core/propose/plan';
import { counted } from '../../core/text/tokens';
import { sureAmong } from '../../project/deny-list/addition';
import { type Learned, learnFromPairs } from '../../project/deny-list/learn';
import { type Problem, STANDARD_INPUT } from '../../project/host';
import { type Project, Workspace } from '../../project/project';
import { jsonText, proposalJson } from '../../report/json-report';
import { printable } from '../../report/safe-text';
import { namesTwoVersions, versionsFor } from '../arguments';
import { additionLine, applyAndTell, DOUBTFUL_HEADING, finish, workspaceOf } from '../context';
import { formatOption, print, progressOf, tell } from '../output';

/** The rules are the result, and what has none must not push them off the screen. */
const MOST_LISTED = 10;
/** New rules can bring more noise to light, as when items pair up otherwise. Each round compares all again. */
const ROUNDS = 4;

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

/** What one look at the changes proposes. */
interface Lesson {
  /** By project, the rules that `--apply` takes. */
  readonly sure: ReadonlyMap<Project, readonly Proposal[]>;
  readonly doubtful: readonly Proposal[];
  readonly shapes: readonly Proposal[];
  readonly uncovered: Learned['uncovered'];
}

function learn(paths: string[], options: Options, command: Command): void {
  let workspace = workspaceOf(command);
  const problems: Problem[] = [];
  let lesson = lessonOf(workspace, paths, options, problems);
  print(options.format === 'json' ? learnedJson(lesson) : learnedText(lesson));
  finish(workspace, problems);
  if (problems.length > 0 || lesson.sure.size === 0) return;
  if (!options.apply) {
    tell('Nothing was written; --apply adds these rules to the deny-list.');
    return;
  }
  for (let round = 1; ; round++) {
    const written = [...lesson.sure].filter(([project, additions]) =>
      applyAndTell(workspace, project, { additions, narrowings: [] }),
    );
    if (written.length === 0 || round === ROUNDS || paths.includes(STANDARD_INPUT)) return;
    workspace = new Workspace(workspace.host, workspace.folder, workspace.config);
    lesson = lessonOf(workspace, paths, options, []);
  }
}

function lessonOf(workspace: Workspace, paths: string[], { against, shape }: Options, problems: Problem[]): Lesson {
  const copy = namesTwoVersions(paths, against) ? workspace.resolve(paths[1]) : undefined;
  const copyFolder = copy === undefined || workspace.host.stat(copy)?.isFolder ? copy : dirname(copy);
  const { plans, choices, uncovered } = learnFromPairs(
    versionsFor(workspace, paths, against, problems).pairs,
    problems,
    copyFolder,
    progressOf('Checking the rules'),
  );
  const sure = new Map<Project, Proposal[]>();
  const doubtful: Proposal[] = [];
  for (const { project, proposals } of plans) {
    const taken = sureAmong(proposals);
    for (const each of taken) appendTo(sure, project, each);
    doubtful.push(...proposals.filter((each) => !taken.includes(each)));
  }
  for (const { project, addition } of shape ? choices : [])
    for (const each of withRequired([addition])) appendTo(sure, project, each);
  return { sure, doubtful, shapes: shape ? [] : choices.map(({ addition }) => addition), uncovered };
}

function learnedJson({ sure, doubtful, shapes, uncovered }: Lesson): string {
  return jsonText({
    proposals: [...sure.values()].flat().map(proposalJson),
    choices: [...doubtful, ...shapes].map(proposalJson),
    uncovered: uncovered.map(({ group: { selector }, whyNot }) => ({ selector, reason: whyNot })),
  });
}

function learnedText({ sure, doubtful, shapes, uncovered }: Lesson): string {
  const proposed = [...sure.values()].flat();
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
    ...some(DOUBTFUL_HEADING, doubtful.map(additionLine)),
    ...some('Your choice, since they hide values; --shape proposes them too:', shapes.map(additionLine)),
    `${counted(proposed.length, 'rule')} proposed`,
  ];
  return `${lines.map(printable).join('\n')}\n`;
}
