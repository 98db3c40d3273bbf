import { Explainer } from '../core/explain/explainer';
import type { Offer } from '../core/propose/plan';
import { type GroupedChange, Planner } from '../core/propose/planner';
import type { View } from '../core/rules/view';
import { offersForGroups } from '../project/deny-list/addition';
import { offersForOneView } from '../project/deny-list/propose';
import { warningsOf } from '../project/fixtures/reading';
import { type DiffJson, diffJson, type WarningJson, warningJson } from '../report/json-report';

/** What changed from one view to another, with the rules on offer for the fold. */
export function diffOfViews(before: View, after: View): DiffJson {
  const explainer = new Explainer();
  const changes: GroupedChange[] = [];
  explainer.add('', before, after, { onChange: (judged, groupKey) => changes.push({ ...judged, groupKey }) });
  const explanation = explainer.finish();
  const folded = explanation.groups.filter(({ impact }) => impact === 'noise');
  const planner = new Planner('changes');
  if (folded.length > 0) planner.add('', after, changes);
  // A rule may name the one value that there is; `unscoped` then drops that name.
  const plan = planner.finish({ spareNames: 1 }, new Set(folded.map(({ key }) => key)));
  const offers = [...offersForGroups([plan], folded)].map(([group, offer]) => [group, unscoped(offer)] as const);
  return diffJson(explanation, new Map(offers));
}

/** A view's warnings, with the rules that are proposed. */
export function warningsOfView(view: View): WarningJson[] {
  const warnings = warningsOf('', view);
  const offers = offersForOneView(view, warnings);
  return warnings.map((warning) => warningJson(warning, offers.get(warning)));
}

/** With one value, there are no other files to keep a rule from. */
function unscoped({ proposals, whyNot }: Offer): Offer {
  return { proposals: proposals.map((proposal) => ({ ...proposal, scope: undefined })), whyNot };
}
