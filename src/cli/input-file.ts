import { type Command, Option } from 'commander';
import { FILE_FORMATS, fileFormatOf } from '../core/formats/file-format';
import { NO_RULES } from '../core/rules/rule-set';
import type { FixtureFile } from '../project/fixtures/fixture-file';
import { STANDARD_INPUT } from '../project/host';
import type { Workspace } from '../project/workspace';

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
