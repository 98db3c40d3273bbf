import { sharedIdNumbers, withLastingIds } from '../core/diff/compare';
import { readableForm } from '../core/fingerprint/other-forms';
import type { Position } from '../core/json/input';
import type { Path } from '../core/json/value';
import { gatherRules, ruleKey } from '../core/rules/kinds';
import { compileRules, type RuleSet } from '../core/rules/rule-set';
import { pairWithAccepted } from '../project/check/pairing';
import { Review } from '../project/compare/review';
import { sideOf, type Versions } from '../project/compare/versions';
import { fixturePathOf } from '../project/fixtures/discovery';
import { warningsOf } from '../project/fixtures/reading';
import { selectFixtures } from '../project/fixtures/selection';
import { ProblemError, problemWith, withFile } from '../project/host';
import type { Workspace } from '../project/project';
import { withUsableRules } from './inspect';
import type { Mark } from './marks';
import type { OpenFolders } from './open-folders';
import { placeWarnings, positionOfPath } from './readable-lines';

/** Which fixture is explained, and against what: its accepted version, or the one where HEAD left a branch. */
export interface ExplainedFile {
  readonly file: string;
  readonly branch?: string | undefined;
}

/** A fixture's earlier and current content, canonical, opened and with noise masked. An absent side is empty. */
export interface Sides {
  readonly before: string;
  readonly after: string;
  /** The fixture's warnings, placed in `after`. */
  readonly marks: readonly Mark[];
  /** Where the change that was asked about is in `after`. */
  readonly position?: Position | undefined;
}

/** The two sides of Explain. Where the rules changed too, only what both sets of rules hide is masked. */
export function sidesOf(open: OpenFolders, { file, branch }: ExplainedFile, at?: Path): Sides {
  const workspace = withUsableRules(open).workspaceOf(file);
  return withFile(file, () => {
    const versions = branch === undefined ? sinceAccepted(workspace, file) : sinceBranch(workspace, file, branch);
    const current = versions.after?.();
    const [old, fresh] = [versions.before?.(), current].map((view) =>
      view && versions.earlierRules ? view.under(commonRules(view.rules, versions.earlierRules)) : view,
    );
    const views = old && fresh ? withLastingIds(old, fresh) : [old, fresh];
    const numbers = views[0] && views[1] ? sharedIdNumbers(views[0], views[1]) : [];
    const [before, after] = views.map((view, side) => (view ? readableForm(view, true, numbers[side]) : ''));
    const isLines = current?.document.lines ?? false;
    const marks = current ? placeWarnings(after, warningsOf(file, current), isLines) : [];
    return { before, after, marks, position: at && positionOfPath(after, at, isLines) };
  });
}

type BothSides = Pick<Versions, 'before' | 'after' | 'earlierRules'>;

function sinceAccepted(workspace: Workspace, file: string): BothSides {
  const project = workspace.projectOf(file);
  const path = fixturePathOf(project, file) ?? project.pathOf(file);
  const after = project.host.stat(file) && sideOf(project.fixtureAt(path));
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
