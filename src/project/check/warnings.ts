import { shownPath } from '../../core/explain/shown-change';
import { nameStep } from '../../core/json/paths';
import { type Range, rangesOf } from '../../core/json/positions';
import type { Path } from '../../core/json/value';
import type { Rule } from '../../core/rules/rule';
import type { View } from '../../core/rules/view';
import { scanView } from '../../core/scan/scan';
import type { Warning } from '../../core/scan/warning';
import { viewOfFile } from '../fixtures/fixture-file';
import type { Selection } from '../fixtures/selection';
import { type Problem, toProblem } from '../problem';
import type { Project } from '../project';
import type { Workspace } from '../workspace';

/** Told how much of some work is done. It may throw to cancel the work. */
export type Progress = (done: number, total: number) => void;

/** A warning, placed in its file. */
export interface FileWarning extends Omit<Warning, 'places'> {
  /** From the working folder. */
  readonly file: string;
  readonly places: readonly { readonly path: Path; readonly range: Range }[];
}

/** A view's warnings, with lines and columns. */
export function warningsOf(file: string, view: View): FileWarning[] {
  const warnings = scanView(view);
  if (warnings.length === 0) return [];
  const ranges = rangesOf(
    view.document.bytes,
    warnings.flatMap(({ places }) => places.map(({ span }) => span)),
  );
  let next = 0;
  return warnings.map(withoutSecretNames).map((warning) => ({
    ...warning,
    file,
    places: warning.places.map(({ path }) => ({ path, range: ranges[next++] })),
  }));
}

/** A token can be a member's name. It is shortened in paths, and in rules `*` takes its place. */
function withoutSecretNames(warning: Warning): Warning {
  const [{ path }] = warning.places;
  const shown = shownPath(path);
  const secrets = path.filter((step, depth) => step !== shown[depth]).map((step) => nameStep(String(step)));
  if (secrets.length === 0) return warning;
  const hide = (selector: string): string => secrets.reduce((text, step) => text.replaceAll(step, '.*'), selector);
  const hideIn = (rule: Rule): Rule => ({ ...rule, selector: hide(rule.selector) });
  return {
    ...warning,
    selector: hide(warning.selector),
    places: warning.places.map((place) => ({ ...place, path: shownPath(place.path) })),
    rules: warning.rules.map(hideIn),
    keep: hideIn(warning.keep),
  };
}

/** Hands a view of each of a project's files to `use`, and gives the problems of those that cannot be read. */
export function forEachView(
  project: Project,
  paths: readonly string[],
  use: (path: string, view: View) => void,
  progress?: Progress,
): Problem[] {
  return paths.flatMap((path, index) => {
    progress?.(index, paths.length);
    const file = project.fileAt(path);
    const rules = project.rulesFor(path);
    try {
      use(path, viewOfFile(project.host, file, rules));
      return [];
    } catch (error) {
      return toProblem(file, error);
    }
  });
}

/** The warnings of every selected file. */
export function scanSelection(
  workspace: Workspace,
  selection: Selection,
  progress?: Progress,
): { warnings: FileWarning[]; problems: Problem[] } {
  const warnings: FileWarning[][] = [];
  const problems = selection.parts.flatMap(({ project, paths }) =>
    forEachView(
      project,
      paths,
      (path, view) => warnings.push(warningsOf(workspace.nameOf(project.fileAt(path)), view)),
      progress,
    ),
  );
  return { warnings: warnings.flat(), problems };
}
