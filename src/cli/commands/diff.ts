import type { Command } from 'commander';
import { jsonOf, jsonPatchText } from '../../core/diff/patch';
import type { JsonDocument } from '../../core/json/document';
import { NO_RULES } from '../../core/rules/rule-set';
import { View } from '../../core/rules/view';
import { explainPairs, forEachPair } from '../../project/check/compare-pairs';
import type { Versions } from '../../project/check/pairs';
import type { Problem } from '../../project/problem';
import { finish, named, workspaceOf } from '../context';
import { formatOption, printReport, REPORT_FORMATS, type ReportFormat } from '../formats';
import { pairsFor } from '../sources';
import { print } from '../terminal';

interface Options {
  readonly format: ReportFormat | 'patch';
  readonly against?: string;
  readonly verbose?: boolean;
}

/** `diff`: what changed between two versions. */
export function addDiff(program: Command): void {
  program
    .command('diff')
    .description('explain what changed: between OLD and NEW, since a git ref, or since the last accept')
    .usage('[OLD NEW | --against REF [PATH...] | PATH] [options]')
    .argument('[paths...]', 'two files or folders to compare, or the fixtures to narrow to')
    .option('--against <ref>', 'compare the fixtures with this branch, tag or commit')
    .option('--verbose', 'list every change, likely noise too')
    .addOption(formatOption([...REPORT_FORMATS, 'patch']))
    .action(diff);
}

function diff(paths: string[], { format, against, verbose }: Options, command: Command): void {
  const workspace = workspaceOf(command);
  const problems: Problem[] = [];
  const pairs = pairsFor(workspace, paths, against, problems);
  if (format === 'patch') {
    const namesFiles =
      paths.length > 0 &&
      paths.length <= (against === undefined ? 2 : 1) &&
      paths.every((path) => !workspace.host.stat(workspace.resolve(path))?.isFolder);
    const differs = printPatches(pairs, problems, namesFiles);
    finish(workspace, problems, differs);
    return;
  }
  const explanation = explainPairs(pairs, problems);
  finish(workspace, problems, !explanation.equal);
  printReport({ explanation, problems: named(workspace, problems) }, format, verbose);
}

/** One file gives its patch. Several give an object of patches by file, with `null` for a file that is gone. */
function printPatches(pairs: Iterable<Versions>, problems: Problem[], single: boolean): boolean {
  const patches = new Map<string, string>();
  forEachPair(pairs, problems, ({ name, before, after }) => {
    const patch = patchBetween(before?.().document, after?.().document);
    if (patch !== '[]') patches.set(name, patch);
  });
  if (!single) print(`{${[...patches].map(([name, patch]) => `\n${JSON.stringify(name)}: ${patch}`).join(',')}\n}\n`);
  else if (problems.length === 0) print(`${[...patches.values()].at(0) ?? '[]'}\n`);
  return patches.size > 0;
}

function patchBetween(before: JsonDocument | undefined, after: JsonDocument | undefined): string {
  if (!after) return 'null';
  if (before) return jsonPatchText(before, after).trimEnd();
  return `[{"op":"add","path":"","value":${jsonOf(new View(after, NO_RULES).root)}}]`;
}
