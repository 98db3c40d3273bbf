import { type Command, Option } from 'commander';
import { FILE_FORMATS, fileFormatOf } from '../core/formats/file-format';
import { NO_RULES } from '../core/rules/rule-set';
import { Review } from '../project/compare/review';
import { pairsOfPaths } from '../project/compare/two-paths';
import { pairsAgainstAccepted, type Versions } from '../project/compare/versions';
import type { FixtureFile } from '../project/fixtures/fixture-file';
import { selectFixtures } from '../project/fixtures/selection';
import { counting, type Problem, STANDARD_INPUT } from '../project/host';
import type { Workspace } from '../project/project';
import { tellNotes, UsageError } from './context';
import { progressOf } from './output';

/** Whether the arguments are OLD and NEW, and not paths that narrow the fixtures. */
export function namesTwoVersions(paths: readonly string[], against: string | undefined): boolean {
  return paths.length === 2 && against === undefined;
}

/** Whether there are arguments, and none is a folder. */
export function namesOnlyFiles(workspace: Workspace, paths: readonly string[]): boolean {
  return paths.length > 0 && paths.every((path) => !workspace.host.stat(workspace.resolve(path))?.isFolder);
}

/** The versions to compare: OLD and NEW, or the fixtures against a git ref, or against their accepted versions. */
export function versionsFor(
  workspace: Workspace,
  paths: readonly string[],
  against: string | undefined,
  problems: Problem[],
): { pairs: Iterable<Versions>; review?: Review } {
  if (namesTwoVersions(paths, against))
    return { pairs: counting(pairsOfPaths(workspace, paths[0], paths[1]), progressOf('Comparing')) };
  if (paths.length > 2 && against === undefined)
    throw new UsageError('give OLD and NEW, or --against REF with any paths');
  const selection = selectFixtures(workspace, paths);
  const review = against === undefined ? undefined : new Review(workspace, selection, against, paths);
  tellNotes(workspace, selection.notes);
  problems.push(...selection.problems, ...(review?.unmatched ?? selection.unmatched));
  return {
    pairs:
      review?.pairs(progressOf('Comparing')) ??
      pairsAgainstAccepted(workspace, selection, problems, progressOf('Comparing')),
    review,
  };
}

/** The options that say in which format to read, whatever a file's name. */
export interface FormatFlags {
  readonly lines?: boolean;
  readonly yaml?: boolean;
}

/** Adds those options to a command. */
export function withFormatFlags(command: Command, what: string): Command {
  return command
    .option('--lines', `read ${what} as JSON Lines`)
    .addOption(new Option('--yaml', `read ${what} as YAML`).conflicts('lines'));
}

/** The absolute path that an argument names, or `-`. */
export function fileNamedBy(workspace: Workspace, argument: string): string {
  return argument === STANDARD_INPUT ? argument : workspace.resolve(argument);
}

/** The input that an argument names, with no rules. */
export function plainInput(workspace: Workspace, argument: string, { lines, yaml }: FormatFlags): FixtureFile {
  const format = lines ? FILE_FORMATS['json-lines'] : yaml ? FILE_FORMATS.yaml : fileFormatOf(argument);
  return { host: workspace.host, file: fileNamedBy(workspace, argument), format, rules: NO_RULES };
}

/** The same under its rules; standard input takes the working folder's. Throws a `ProblemError` for a bad deny-list. */
export function ruledInput(workspace: Workspace, argument: string, flags: FormatFlags): FixtureFile {
  const file = workspace.resolve(argument);
  const project = workspace.projectOf(file);
  const { rules, sideFiles } = project.fixtureAt(project.pathOf(file));
  return { ...plainInput(workspace, argument, flags), rules, sideFiles };
}
