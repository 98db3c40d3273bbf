import { isJsonLinesPath } from '../core/json/read';
import type { RuleSet } from '../core/rules/rule-set';
import { STANDARD_INPUT } from '../project/host';
import type { Workspace } from '../project/workspace';

/** A file that a command reads, or standard input. */
export interface InputFile {
  /** Absolute, or `-`. */
  readonly file: string;
  readonly lines: boolean;
  /** Its rules; standard input takes the working folder's. Throws a `ProblemError` for a bad deny-list. */
  rules(): RuleSet;
}

/** The input that an argument names. `lines` says that it is JSON Lines whatever its name. */
export function inputFile(workspace: Workspace, argument: string, lines = false): InputFile {
  const file = workspace.resolve(argument);
  const rules = (): RuleSet => {
    const project = workspace.projectOf(file);
    return project.rulesFor(project.pathOf(file));
  };
  return { file: argument === STANDARD_INPUT ? argument : file, lines: lines || isJsonLinesPath(argument), rules };
}
