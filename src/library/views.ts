import { Explainer } from '../core/explain/explainer';
import { readDocument } from '../core/json/read';
import { foldedKeys, type GroupedChange } from '../core/propose/evidence';
import { triedFile, triedOnChanges } from '../core/propose/offer-trial';
import type { Offer } from '../core/propose/plan';
import { Planner } from '../core/propose/planner';
import { rulesProblems } from '../core/rules/deny-list-schema';
import type { Rules } from '../core/rules/rule';
import { compileRules, NO_RULES, type RuleSet } from '../core/rules/rule-set';
import { View } from '../core/rules/view';
import { pathToSelector } from '../core/text/path-shapes';
import { offersForGroups } from '../project/deny-list/addition';
import { offersForOneView } from '../project/deny-list/offers';
import { secretsOf, warningsOf } from '../project/fixtures/reading';
import { type DiffJson, diffJson, secretJson, type WarningJson, warningJson } from '../report/json-report';
import { toJsonText } from './from-javascript';

// A caller that makes new rules for every call must not fill the memory.
const MOST_REMEMBERED = 64;

// Keyed by content, since a caller may change its rules object between calls.
const compiledByText = new Map<string, RuleSet>();

/** A view of JSON text or bytes under a caller's rules. Throws a `TypeError` for bad rules. */
export function viewOfJson(json: string | Uint8Array, rules: Rules | undefined): View {
  if (typeof json !== 'string' && !ArrayBuffer.isView(json)) throw new TypeError('expected JSON as a string or bytes');
  return new View(readDocument(json), compiled(rules));
}

/** A view of a JavaScript value under a caller's rules. Throws a `TypeError` for JSON that no rule would get into. */
export function viewOfValue(value: unknown, rules: Rules | undefined): View {
  const { start } = compiled(rules);
  const isUnread =
    ArrayBuffer.isView(value) ||
    value instanceof ArrayBuffer ||
    (typeof value === 'string' && /^\s*[[{]/.test(value) && start.effects === 0);
  if (isUnread && start.reach !== 0)
    throw new TypeError(
      'rules do not reach into text or bytes here; use fingerprintJson, canonicalizeJson or detectChangeJson',
    );
  return viewOfJson(toJsonText(value), rules);
}

/** A caller's rules, ready to apply. Throws a `TypeError` for bad ones. */
export function compiled(rules: Rules | undefined): RuleSet {
  if (rules === undefined) return NO_RULES;
  const text = JSON.stringify(rules);
  const known = compiledByText.get(text);
  if (known) return known;
  const problems = rulesProblems(rules).map(({ path, reason }) => `rules${pathToSelector(path).slice(1)}: ${reason}`);
  if (problems.length > 0) throw new TypeError(problems.join('\n'));
  if (rules.sideFiles?.length) throw new TypeError('rules.sideFiles: a value has no folder to read side files from');
  if (compiledByText.size >= MOST_REMEMBERED) compiledByText.clear();
  const ruleSet = compileRules(JSON.parse(text) as Rules);
  compiledByText.set(text, ruleSet);
  return ruleSet;
}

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
  const keys = foldedKeys(folded);
  const plan = triedOnChanges(planner.finish({ spareNames: 1 }, keys), [triedFile('', before, after, changes)], keys);
  const offers = [...offersForGroups([plan], folded)].map(([group, offer]) => [group, unscoped(offer)] as const);
  return diffJson(explanation, new Map(offers));
}

/** A view's warnings with the rules that are proposed, and then its secrets. */
export function warningsOfView(view: View): WarningJson[] {
  const warnings = warningsOf('', view);
  const offers = offersForOneView(view, warnings);
  return [
    ...warnings.map((warning) => warningJson(warning, offers.get(warning))),
    ...secretsOf('', view).map(secretJson),
  ];
}

/** With one value, there are no other files to keep a rule from. */
function unscoped({ proposals, whyNot }: Offer): Offer {
  return { proposals: proposals.map((proposal) => ({ ...proposal, scope: undefined })), whyNot };
}
