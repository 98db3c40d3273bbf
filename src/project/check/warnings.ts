import type { Range } from '../../core/json/positions';
import { rangesIn } from '../../core/json/spans';
import type { Path } from '../../core/json/value';
import type { View } from '../../core/rules/view';
import { scanView, type Warning } from '../../core/scan/scan';
import { forEachView } from '../fixtures/fixture-file';
import type { Selection } from '../fixtures/selection';
import type { Progress } from '../host';
import type { Problem } from '../problem';
import type { Workspace } from '../workspace';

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
  const ranges = rangesIn(
    view.document,
    warnings.flatMap(({ places }) => places.map(({ span }) => span)),
  );
  let next = 0;
  return warnings.map((warning) => ({
    ...warning,
    file,
    places: warning.places.map(({ path }) => ({ path, range: ranges[next++] })),
  }));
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
