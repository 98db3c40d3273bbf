import { comparisonOf } from '../../core/diff/compare';
import { COVER_REASON } from '../../core/propose/covering';
import { culpritsAmong } from '../../core/propose/offer-trial';
import { withRequired } from '../../core/propose/plan';
import { Rejudged, STRICTER_KINDS } from '../../core/propose/stricter';
import { ruleKey } from '../../core/rules/kinds';
import type { View } from '../../core/rules/view';
import { checkPart } from '../check/check';
import { pairWithAccepted } from '../check/pairing';
import { viewOfFile } from '../fixtures/fixture-file';
import { wholeOf } from '../fixtures/selection';
import type { Progress } from '../host';
import { forEachView, type Project, type Workspace } from '../project';
import { editedText } from './add-rules';
import { describePlaced, placed, type PlacedProposal } from './addition';
import { withAdditions } from './edit';
import { planForWarnings } from './propose';
import type { Narrowing, RuleEdit } from './rule-edit';
import { withoutRules } from './tidy';

/** The files that the old rules name are free to be named again, and a few more keep a rule from data. */
const SPARE_NAMES = 10;

/**
 * The rules that can be made stricter, going by what the planner would propose without them. No fixture that passes
 * would fail, and none that fails would pass. What a person covered is left alone.
 */
export function planStricter(workspace: Workspace, project: Project, progress?: Progress): RuleEdit {
  const judged = (project.denyList?.listed() ?? [])
    .filter(({ rule, comment }) => rule.kind in STRICTER_KINDS && comment !== COVER_REASON)
    .map((listed) => ({ listed, rejudged: new Rejudged(listed.rule) }));
  if (!project.denyList || judged.length === 0) return { additions: [], narrowings: [] };
  const bare = withoutRules(
    project.denyList.text,
    judged.map(({ listed }) => listed),
  );
  const { proposals } = planForWarnings(project.with({ draft: bare }), [], { spareNames: SPARE_NAMES }, progress);
  const proposed = project.with({ draft: withAdditions(bare, proposals).text });
  forEachView(
    project,
    wholeOf(project).paths,
    (path, view) => {
      const own = judged.filter(
        ({ listed: { override } }) => override === undefined || project.overridesFor(path).includes(override),
      );
      Rejudged.note(
        own.map(({ rejudged }) => rejudged),
        view,
        view.under(proposed.rulesFor(path)),
      );
    },
    progress,
  );
  const byKey = new Map(proposals.map((proposal) => [ruleKey(proposal.rule), proposal]));
  const present = new Set(project.denyList.listed().map(describePlaced));
  const narrowings = judged.flatMap(({ listed: { rule, globs, comment }, rejudged }): Narrowing | [] => {
    const replacement = rejudged.replacement(byKey, comment);
    if (!replacement) return [];
    const to = withRequired(replacement).map(({ requires: _, ...each }): PlacedProposal =>
      globs ? { ...each, scope: undefined, globs } : each,
    );
    const distinct = new Map(to.map((each) => [describePlaced(placed(each)), each]));
    if (distinct.has(describePlaced({ rule, globs }))) return [];
    const isOnlyWay = (key: string, each: PlacedProposal): boolean =>
      present.has(key) && !replacement.some((own) => own.rule === each.rule);
    return { from: { rule, globs }, to: [...distinct].flatMap(([key, each]) => (isOnlyWay(key, each) ? [] : each)) };
  });
  const culprits = narrowings.length > 0 ? changingVerdicts(workspace, project, narrowings, progress) : [];
  return { additions: [], narrowings: narrowings.filter((each) => !culprits.includes(each)) };
}

/** The narrowings under which a fixture that has moved since it was accepted would get another verdict. */
function changingVerdicts(
  workspace: Workspace,
  project: Project,
  narrowings: readonly Narrowing[],
  progress?: Progress,
): Narrowing[] {
  const verdicts = checkPart(workspace, wholeOf(project), { progress });
  const moved = [...verdicts].flatMap(([path, { status }]) => (status === 'noise' || status === 'changed' ? path : []));
  const pairs = [...pairWithAccepted(project, moved)].flatMap((pair): { path: string; views: View[] } | [] =>
    'whyNot' in pair ? [] : { path: pair.path, views: [pair.before(), viewOfFile(project.fixtureAt(pair.path))] },
  );
  return culpritsAmong(narrowings, (some) => {
    const draft = project.with({ draft: editedText(project, { additions: [], narrowings: some }).text });
    return pairs.some(({ path, views }) => {
      const [before, after] = views.map((view) => view.under(draft.rulesFor(path)));
      return comparisonOf(before, after).equal !== (verdicts.get(path)?.status === 'noise');
    });
  });
}
