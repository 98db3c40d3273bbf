import type { Command } from 'commander';
import { jsonOf, jsonPatchText } from '../../core/diff/patch';
import type { JsonDocument } from '../../core/json/document';
import type { Impact } from '../../core/rules/rule';
import { NO_RULES } from '../../core/rules/rule-set';
import { View } from '../../core/rules/view';
import { Comparer } from '../../project/check/comparer';
import { explainPairs, forEachPair, type Versions } from '../../project/compare/versions';
import type { FileSecret } from '../../project/fixtures/reading';
import type { Problem } from '../../project/host';
import { hasNewSecret, NEXT_AFTER_SECRET, nextAfterDiff } from '../../report/report';
import { shellWord, withoutCommands } from '../../report/safe-text';
import { namesOnlyFiles, namesTwoVersions, versionsFor } from '../arguments';
import { finish, named, workspaceOf } from '../context';
import {
  formatOption,
  impactsOption,
  print,
  printReport,
  progressOf,
  REPORT_FORMATS,
  type ReportFormat,
} from '../output';

interface Options {
  readonly format: ReportFormat | 'patch';
  readonly against?: string;
  readonly failOn?: readonly Impact[];
  readonly verbose?: boolean;
}

/** `diff`: what changed between two versions. */
export function addDiff(program: Command): void {
  program
    .command('diff')
    .description('explain what changed: between OLD and NEW, since a git ref, or since the last accept')
    .usage('[OLD NEW | --against REF [PATH...] | PATH] [options]')
    .argument('[paths...]', 'two files or folders to compare, or the fixtures to narrow to')
    .option('--against <ref>', 'compare the fixtures with the commit where HEAD left this branch, tag or commit')
    .addOption(impactsOption('--fail-on', 'fail only on changes with these impacts'))
    .option('--verbose', 'list every change')
    .addOption(formatOption([...REPORT_FORMATS, 'patch']))
    .action(diff);
}

function diff(paths: string[], { format, against, failOn, verbose: asked }: Options, command: Command): void {
  const workspace = workspaceOf(command);
  const problems: Problem[] = [];
  const { pairs, review } = versionsFor(workspace, paths, against, problems);
  const namesFiles = namesOnlyFiles(workspace, paths);
  if (format === 'patch') {
    const differs = printPatches(pairs, problems, namesFiles && paths.length <= (against === undefined ? 2 : 1));
    finish(workspace, problems, differs);
    return;
  }
  const verbose = asked === true || (namesFiles && !namesTwoVersions(paths, against));
  const comparer = new Comparer(format === 'json' || format === 'markdown' || verbose);
  const secrets: FileSecret[] | undefined = review && [];
  const failed = explainPairs(comparer, pairs, problems, { failOn, secrets }) || hasNewSecret({ secrets });
  const { explanation } = comparer;
  const words = [...(against === undefined ? [] : ['--against', against]), ...paths]
    .map((word) => ` ${shellWord(word)}`)
    .join('');
  const next = hasNewSecret({ secrets }) ? NEXT_AFTER_SECRET : nextAfterDiff(explanation, words, verbose);
  finish(workspace, problems, failed);
  const found = {
    explanation,
    secrets,
    ruleChanges: review?.ruleChanges(),
    offers: comparer.offers(progressOf('Checking the rules')),
  };
  printReport(workspace, { ...found, problems: named(workspace, problems), fails: failed, next }, format, verbose);
}

/** One file gives its patch. Several give an object of patches by file, with `null` for a file that is gone. */
function printPatches(pairs: Iterable<Versions>, problems: Problem[], single: boolean): boolean {
  const patches = new Map<string, string>();
  forEachPair(pairs, problems, ({ name, movedFrom, before, after }) => {
    // Patches are applied by name, so a renamed file is one that went and one that came.
    if (movedFrom !== undefined) patches.set(movedFrom, 'null');
    const patch = withoutCommands(
      patchBetween(movedFrom === undefined ? before?.().document : undefined, after?.().document),
    );
    if (patch !== '[]') patches.set(name, patch);
  });
  if (!single)
    print(
      `{${[...patches].map(([name, patch]) => `\n${withoutCommands(JSON.stringify(name))}: ${patch}`).join(',')}\n}\n`,
    );
  else if (problems.length === 0) print(`${[...patches.values()].at(-1) ?? '[]'}\n`);
  return patches.size > 0;
}

function patchBetween(before: JsonDocument | undefined, after: JsonDocument | undefined): string {
  if (!after) return 'null';
  if (before) return jsonPatchText(before, after).trimEnd();
  return `[{"op":"add","path":"","value":${jsonOf(new View(after, NO_RULES).root)}}]`;
}
