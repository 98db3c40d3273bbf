import { appendTo } from '../json/collections';
import { isContainer, type Path } from '../json/value';
import type { Field } from '../recording/field';
import { forEachCovered } from '../rules/coverage';
import { KINDS, ruleKey } from '../rules/kinds';
import { hidePatterns } from '../rules/patterns';
import type { Rule } from '../rules/rule';
import { replaces } from '../rules/selector';
import type { View } from '../rules/view';
import { Judge } from '../scan/judge';
import { anywhere, exactly, isName, pathShapeOf, pathToSelector, shownPath } from '../text/path-shapes';
import { distinct } from './covering';
import { childFields, fieldAtPath, leavesOf, openingsOf, Picked } from './picked';
import { adding } from './trial';

/** What it takes for some selectors' fields to count as data. */
export interface Keeping {
  /** The rules that open what a rule hides whole, so that its other fields can be named. */
  readonly openings: readonly Rule[];
  /** By the key of each rule that hides a kept field: the rules that cover its other fields. */
  readonly narrowed: ReadonlyMap<string, readonly Rule[]>;
  /** The selectors that find nothing. */
  readonly unmatched: readonly string[];
}

/** The places that one rule covers. */
interface Reach {
  readonly rule: Rule;
  readonly kept: Map<string, Path>;
  readonly others: Map<string, Path>;
}

/** Finds the rules that hide some fields, and narrows each to its other fields. `forEachView` is run twice. */
export function keepingOf(selectors: readonly string[], forEachView: (use: (view: View) => void) => void): Keeping {
  const picked = new Picked(selectors);
  const unmatched = new Set(selectors);
  let openings: Rule[] = [];
  forEachView((view) => {
    const { cover } = Judge.of(view);
    const fields = picked.fieldsIn(view);
    for (const field of fields) for (const selector of picked.selectorsAt(field)) unmatched.delete(selector);
    const hidden = fields.filter(
      (field) => field.unopenedAbove?.unopened?.kind === 'headers' || (field.unopenedAbove && cover.hidesAll(field)),
    );
    const ways = hidden.filter((field) => cover.hides(field)).flatMap((field) => openingsOf(field.parent));
    openings = distinct([...openings, ...ways]);
  });
  const reaches = new Map<string, Reach>();
  const opened = adding(openings);
  forEachView((view) => noteReaches(opened(view), picked, reaches));
  const narrowed = [...reaches].filter(([, { kept }]) => kept.size > 0);
  return {
    openings,
    narrowed: new Map(narrowed.map(([key, reach]) => [key, narrowedRules(reach)])),
    unmatched: [...unmatched],
  };
}

function noteReaches(view: View, picked: Picked, reaches: Map<string, Reach>): void {
  const keptBelow = new Map<Field, Field[]>();
  for (const field of picked.fieldsIn(view))
    for (let above = field.parent; above; above = above.parent) appendTo(keptBelow, above, field);
  forEachCovered(view, ({ rule, path }) => {
    const { opens, marksData } = KINDS[rule.kind];
    // `keep` itself ends what is fresh.
    if (opens ?? marksData ?? rule.kind === 'fresh') return;
    const reach = reaches.get(ruleKey(rule)) ?? { rule, kept: new Map(), others: new Map() };
    reaches.set(ruleKey(rule), reach);
    const note = (side: 'kept' | 'others', at: Path): unknown =>
      reach[side].set(JSON.stringify(at), structuredClone(at));
    const sort = (field: Field): void => {
      const below = keptBelow.get(field);
      if (picked.holderOf(field)) note('kept', field.path);
      else if (below && (rule.kind === 'deny' || rule.kind === 'shape')) childFields(field).forEach(sort);
      else note(below?.some((kept) => takesPieceOf(rule, field, kept)) ? 'kept' : 'others', field.path);
    };
    const field = fieldAtPath(view, path);
    // An id that is only followed to a place is not selected there, and an edit to it shows as it is.
    if (field && (rule.kind !== 'ids' || field.state.rules.includes(rule))) sort(field);
    else if (!field) note('others', path);
  });
}

/** Whether a pattern for an unopened text takes some of a field that is inside it. */
function takesPieceOf(rule: Rule, holder: Field, kept: Field): boolean {
  if (rule.kind !== 'patterns' || isContainer(holder.source)) return false;
  const texts = leavesOf(kept).flatMap(({ value }) => (isContainer(value) ? [] : value.text() || []));
  return hidePatterns([holder.source.text()], [rule], holder.source).some(
    (part) =>
      typeof part !== 'string' && texts.some((text) => text.includes(part.original) || part.original.includes(text)),
  );
}

/** For each other place, the widest selector that stays within the rule's own and takes nothing that is kept. */
function narrowedRules({ rule, kept, others }: Reach): Rule[] {
  const at = (selector: string): Rule => ({ ...rule, selector });
  const keptRules = [...new Set([...kept.values()].map((path) => exactly(pathShapeOf(path))))].map(at);
  const byShape = new Map<string, Path[]>();
  for (const path of others.values()) appendTo(byShape, exactly(pathShapeOf(path)), path);
  const rules = [...byShape].flatMap(([whole, paths]) => {
    const shape = pathShapeOf(paths[0]);
    const tails = shape.map((_, back) => shape.slice(-1 - back)).filter(([first]) => isName(first));
    const isSafe = (other: Rule): boolean => !keptRules.some((one) => replaces(other, one));
    const widest = [...tails.map(anywhere), whole].map(at).find((other) => replaces(rule, other) && isSafe(other));
    // Where one item of a list is kept, the others go by their indices.
    return widest ?? paths.map((path) => at(pathToSelector(shownPath(path))));
  });
  return distinct(rules);
}
