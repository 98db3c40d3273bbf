import { gatherRules, ruleKey } from '../core/rules/kinds';
import { compileRules, type RuleSet } from '../core/rules/rule-set';
import type { View } from '../core/rules/view';
import { scanView } from '../core/scan/scan';
import { pairWithAccepted, projectJudging } from '../project/check/pairing';
import { Review } from '../project/compare/review';
import { sideOf, type Versions } from '../project/compare/versions';
import { fixturePathOf } from '../project/fixtures/discovery';
import { selectFixtures } from '../project/fixtures/selection';
import { ProblemError, problemWith, withFile } from '../project/host';
import type { Workspace } from '../project/project';
import { type ChangeAddress, type Positions, positionsOf } from '../report/readable/change-positions';
import type { Columns } from '../report/readable/columns';
import { LineIndex } from '../report/readable/line-index';
import { sideBySide, textOfLines } from '../report/readable/readable';
import { withUsableRules } from './inspect';
import type { Mark } from './marks';
import type { OpenFolders } from './open-folders';
import { marksAtEachPlace, placedIn } from './readable-marks';

/** Which fixture is explained, and against what: its accepted version, or the one where HEAD left a branch. */
export interface ExplainedFile {
  readonly file: string;
  readonly branch?: string | undefined;
  /** Whose rules apply, where those changed too. A listed change is found under one set; with none, what both hide is hidden. */
  readonly under?: 'today' | 'earlier' | undefined;
}

/** One listed change, for Explain to open at. */
export interface ShownChange extends Pick<ExplainedFile, 'under'> {
  readonly address: ChangeAddress;
}

/** A fixture's earlier and current content in the readable form, with noise masked. An absent side is empty. */
export interface Sides {
  readonly before: string;
  readonly after: string;
  /** The fixture's warnings, placed in `after`. */
  readonly marks: readonly Mark[];
  /** Where the change that was asked about is, or else the first. */
  readonly positions: Positions;
}

/** The two sides of Explain. */
export function sidesOf(open: OpenFolders, explained: ExplainedFile, address?: ChangeAddress): Sides {
  return withFile(explained.file, () => {
    const { columns, current } = columnsOf(open, explained);
    const positions = positionsOf(columns, address);
    const { before, after } = columns.lines;
    const warnings = current && !columns.isLong ? placedIn(after, new LineIndex(after), scanView(current)) : [];
    return { before: textOfLines(before), after: textOfLines(after), marks: marksAtEachPlace(warnings), positions };
  });
}

/** The lines of both sides, and the current version under its own rules. */
export function columnsOf(
  open: OpenFolders,
  { file, branch, under }: ExplainedFile,
): { columns: Columns; current: View | undefined } {
  const workspace = withUsableRules(open).workspaceOf(file);
  const versions = branch === undefined ? sinceAccepted(workspace, file) : sinceBranch(workspace, file, branch);
  const { earlierRules } = versions;
  const current = versions.after?.();
  const [old, fresh] = [versions.before?.(), current].map((view) => {
    if (!view || !earlierRules || under === 'today') return view;
    return view.under(under === 'earlier' ? earlierRules : commonRules(view.rules, earlierRules));
  });
  return { columns: sideBySide(old, fresh), current };
}

type BothSides = Pick<Versions, 'before' | 'after' | 'earlierRules'>;

function sinceAccepted(workspace: Workspace, file: string): BothSides {
  const project = workspace.projectOf(file);
  const path = fixturePathOf(project, file) ?? project.pathOf(file);
  const after = project.host.stat(file) && sideOf(projectJudging(project, path).fixtureAt(path));
  for (const pair of pairWithAccepted(project, [path])) {
    if ('whyNot' in pair)
      throw new ProblemError([problemWith(file, `its accepted version cannot be shown: ${pair.whyNot}`)]);
    return { before: pair.before, after, earlierRules: pair.earlierRules() };
  }
  return { before: undefined, after };
}

function sinceBranch(workspace: Workspace, file: string, branch: string): BothSides {
  const scopes = [workspace.projectOf(file).root];
  for (const pair of new Review(workspace, selectFixtures(workspace, scopes), branch, scopes).pairs())
    if (pair.file === file) return pair;
  throw new ProblemError([problemWith(file, `it is no fixture, here or on ${branch}`)]);
}

function commonRules(today: RuleSet, earlier: RuleSet): RuleSet {
  const known = new Set(earlier.rules.map(ruleKey));
  const rules = today.rules.filter((rule) => rule.kind === 'sideFiles' || known.has(ruleKey(rule)));
  return { ...compileRules(gatherRules(rules)), ownSchemes: earlier.ownSchemes };
}
