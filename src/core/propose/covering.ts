import { type Difference, isPair, type Place } from '../diff/place';
import { isContainer } from '../json/value';
import type { Field } from '../recording/field';
import { KINDS, ruleKey } from '../rules/kinds';
import type { Effect, Rule } from '../rules/rule';
import type { View } from '../rules/view';
import { fieldAt } from '../scan/fold';
import { Judge } from '../scan/judge';
import { selectorOfColumn } from '../scan/scan';
import { pathToSelector, shownPath } from '../text/path-shapes';
import { ladderOfRearrangement, ladderOfValue } from './ladder';
import { fieldAtPath, leavesOf, openingsOf, Picked } from './picked';
import { type Proposal, REASONS } from './plan';
import { adding, differencesOf, type Recorded, type Widen } from './trial';

/** Stands beside each rule that a person asked for, and marks it as theirs. */
export const COVER_REASON = 'noise, by your word';

/** More distances or patterns than this for one field say that it follows none. */
const MOST_OF_A_KIND = 4;

/** The rules that cover some selectors' fields, or why there are none. */
export interface Covering {
  readonly proposals: readonly Proposal[];
  readonly whyNot?: string | undefined;
  /** The selectors that find nothing. */
  readonly unmatched: readonly string[];
  /** Whether there are none only because all is covered already. */
  readonly isDone?: boolean;
}

/** Rules that go together: what hides a value, after all that opens the way. */
interface Rung {
  readonly hiding: readonly Rule[];
  readonly required: readonly Rule[];
  /** The fixture that first called for it. */
  readonly takenIn?: string;
}

/** A change or a warning at a picked field, with the ways to end it, strictest first. */
interface Open {
  readonly path: string;
  readonly selectors: readonly string[];
  readonly field: Field;
  readonly ladder: () => Rung[];
}

/** The strictest rules that clear the changes and warnings at some selectors, and no other change. */
export function coveringOf(selectors: readonly string[], recordings: Iterable<Recorded>): Covering {
  const picked = new Picked(selectors);
  const unmatched = new Set(selectors);
  const moving = new Set<string>();
  const troubled: Recorded[] = [];
  const masks = new Map<string, Rung>();
  const ways = new Map<string, Rule>();
  for (const recorded of recordings) {
    for (const view of recorded.before ? [recorded.before, recorded.after] : [recorded.after]) {
      const { cover } = Judge.of(view);
      for (const field of picked.fieldsIn(view)) {
        const isHidden = leavesOf(field).every((leaf) => cover.hidesAll(leaf));
        for (const selector of picked.selectorsAt(field)) {
          unmatched.delete(selector);
          if (isHidden) continue;
          const required = distinct([...(masks.get(selector)?.required ?? []), ...openingsOf(field.parent)]);
          masks.set(selector, { hiding: [{ kind: 'mask', selector }], required });
        }
      }
    }
    const open = openIn(recorded, picked);
    if (open.length > 0) troubled.push(recorded);
    for (const each of open) for (const selector of each.selectors) moving.add(selector);
  }
  if (unmatched.size > 0) return { proposals: [], whyNot: 'no fixture has such a field', unmatched: [...unmatched] };

  const openWith = (under: Widen, { path, before, after }: Recorded): Open[] =>
    openIn({ path, before: before && under(before), after: under(after) }, picked);
  const openUnder = (rungs: readonly Rung[]): Open[] => {
    const under = adding(rulesOf(rungs));
    return troubled.flatMap((recorded) => openWith(under, recorded));
  };
  // A rung is mostly needed where it was first taken, so that file is tried first.
  const clears = (rest: readonly Rung[], { takenIn }: Rung): boolean => {
    const under = adding(rulesOf(rest));
    const inOrder = troubled.toSorted((a, b) => Number(b.path === takenIn) - Number(a.path === takenIn));
    return inOrder.every((recorded) => openWith(under, recorded).length === 0);
  };
  const { rungs: climbed, stuck } = climb(openUnder);
  if (stuck)
    return { proposals: [], whyNot: `no rule short of leaving it out clears ${nameOf(stuck.field)}`, unmatched: [] };
  const still = [...masks].flatMap(([selector, rung]) => (moving.has(selector) ? [] : rung));
  const rungs = [...withoutNeedless(climbed, clears), ...still];
  if (rungs.length === 0) return { proposals: [], whyNot: 'the rules cover it already', unmatched: [], isDone: true };
  // A rule must reach its field in the fixtures where that has not moved yet, too. A pattern reads unopened text.
  for (const { selector, kind } of rungs.flatMap(({ hiding }) => hiding))
    for (const rule of kind === 'patterns' ? [] : (masks.get(selector)?.required ?? [])) ways.set(ruleKey(rule), rule);
  const all = [{ hiding: [], required: [...ways.values()] }, ...rungs];
  const lost = troubled.map((recorded) => otherChangeHidden(recorded, picked, rulesOf(all))).find(Boolean);
  if (lost) return { proposals: [], whyNot: `it would also hide the change to ${nameOf(lost)}`, unmatched: [] };
  return { proposals: proposalsOf(all), unmatched: [] };
}

/** Takes the next rung for all that is still open, until nothing is or something has no rung left. */
function climb(openUnder: (rungs: readonly Rung[]) => Open[]): { rungs: Rung[]; stuck?: Open } {
  const taken = new Map<string, Rung>();
  const keyOf = ({ hiding, required }: Rung): string => [...hiding, ...required].map(ruleKey).join('\n');
  for (let open = openUnder([]); open.length > 0; open = openUnder([...taken.values()])) {
    const tried = new Set(rulesOf([...taken.values()]).map(ruleKey));
    const isCrowded = ({ hiding: [first] }: Rung): boolean =>
      distinct([...taken.values()].flatMap(({ hiding }) => hiding)).filter(
        (rule) => rule.kind === first.kind && rule.selector === first.selector && ruleKey(rule) !== ruleKey(first),
      ).length >= MOST_OF_A_KIND;
    const isUntried = (rung: Rung): boolean => rulesOf([rung]).some((rule) => !tried.has(ruleKey(rule)));
    const before = taken.size;
    for (const each of open) {
      const rung = each.ladder().find((one) => isUntried(one) && (taken.has(keyOf(one)) || !isCrowded(one)));
      if (rung && !taken.has(keyOf(rung))) taken.set(keyOf(rung), { ...rung, takenIn: each.path });
    }
    if (taken.size === before) return { rungs: [...taken.values()], stuck: open[0] };
  }
  return { rungs: [...taken.values()] };
}

/** Drops the rungs that failed, or that a later one does the work of. The loosest get the first chance to go. */
function withoutNeedless(rungs: readonly Rung[], clears: (rest: readonly Rung[], without: Rung) => boolean): Rung[] {
  let kept = [...rungs];
  for (const rung of rungs.toReversed()) {
    // A later rung may lean on what an earlier one opened.
    const opens = rung.required.filter(({ kind }) => KINDS[kind].opens);
    const rest = kept.filter((other) => other !== rung);
    const others = [rest, [...rest, { hiding: [], required: opens }]];
    kept =
      (rest.length > 0 ? others.slice(0, opens.length > 0 ? 2 : 1).find((some) => clears(some, rung)) : undefined) ??
      kept;
  }
  return kept;
}

/** The changes at picked fields, and the warnings there. */
function openIn({ path, before, after }: Recorded, picked: Picked): Open[] {
  const judge = Judge.of(after);
  const changes = before ? differencesOf(before, after).flatMap((each) => openChange(each, before, after, picked)) : [];
  const changed = new Set(changes.map(({ field }) => field));
  const warned: Omit<Open, 'path'>[] = [];
  judge.forEachFinding((field, findings) => {
    const holder = changed.has(field) ? undefined : picked.holderOf(field);
    if (!holder || findings.every((finding) => finding.isDerived ?? judge.cover.hides(field, finding))) return;
    const ladder = (): Rung[] => ladderOfValue({ field, judge }).map((rung) => rungAt(field, rung, picked, [judge]));
    warned.push({ selectors: picked.selectorsAt(holder), field, ladder });
  });
  return [...changes, ...warned].map((open) => ({ ...open, path }));
}

function openChange(difference: Difference, before: View, after: View, picked: Picked): Omit<Open, 'path'> | [] {
  const { op, cause, place } = difference;
  const judges = [Judge.of(before), Judge.of(after)];
  const [old, field = old] = fieldsAt(place, judges);
  const holder = picked.holderOf(field) ?? picked.holderOf(old);
  if (!field || !holder) return [];
  const ladder = (): Rung[] => {
    const isValue = op === 'changed' && isPair(place) && !isContainer(place.after) && cause !== 'encoding';
    if (old && isValue) {
      // Two URLs that lead to different places are compared as texts.
      const [earlier, now] = [old, field].map((each, side) => ({
        field: isContainer(each.value) ? each.shut : each,
        judge: judges[side],
      }));
      return ladderOfValue(now, earlier).map((rung) => rungAt(field, rung, picked, judges, old));
    }
    const isAboutHolder = cause === 'key' || (typeof place.step === 'number' && !isPair(place));
    const target = isAboutHolder ? (field.parent ?? field) : field;
    const inside = [...openingsOf(target), ...(place.opened ? [ruleAt(target, place.opened, picked)] : [])];
    const rungs = ladderOfRearrangement(difference, target).map((effects) => {
      const { hiding, required } = rungAt(target, effects, picked, judges, old);
      return { hiding, required: effects[0].kind === 'deny' ? required : [...required, ...inside] };
    });
    return cause === 'encoding' && inside.length > 0 ? [{ hiding: inside, required: [] }, ...rungs] : rungs;
  };
  return { selectors: picked.selectorsAt(holder), field, ladder };
}

/** The fields of both recordings at a place, or at the nearest place above that has one. */
function fieldsAt(place: Place, judges: readonly Judge[]): (Field | undefined)[] {
  const fields = [fieldAt(judges[0], place, 'before'), fieldAt(judges[1], place, 'after')];
  return fields.some(Boolean) || !place.parent ? fields : fieldsAt(place.parent, judges);
}

function rungAt(field: Field, effects: readonly Effect[], picked: Picked, judges: readonly Judge[], old?: Field): Rung {
  const clocks = effects.some(({ kind }) => kind === 'fresh') ? judges.flatMap(clockRules) : [];
  return {
    hiding: effects.map((effect) => ruleAt(field, effect, picked)),
    required: distinct([...openingsOf(old?.parent), ...openingsOf(field.parent), ...clocks]),
  };
}

/** A rule has the person's own selector, unless it is for one of the fields below what that picks. */
function ruleAt(field: Field, effect: Effect, picked: Picked): Rule {
  return { ...effect, selector: picked.selectorsAt(field).at(0) ?? selectorOfColumn(field.column) };
}

/** The rules that name a recording's clock. One that is only inferred is not named, so its times fall to `times`. */
function clockRules({ recording }: Judge): Rule[] {
  const clocks = recording.isInferred ? [] : [...recording.facts.clockFields.values()];
  return clocks
    .filter((clock) => clock.step !== 'second' && (!clock.state.has('clock') || clock.unopenedAbove))
    .flatMap((clock) => [...openingsOf(clock), { kind: 'clock', selector: selectorOfColumn(clock.column) } as const]);
}

/** A changed field that nobody picked, and that the rules hide all the same. A clock, or a repeat of an id, may go. */
function otherChangeHidden({ before, after }: Recorded, picked: Picked, rules: readonly Rule[]): Field | undefined {
  if (!before) return undefined;
  const under = adding(rules);
  const changedIn = (...views: [View, View]): { old?: Field; field?: Field; difference: Difference }[] =>
    differencesOf(...views).map((difference) => {
      const [old, field = old] = fieldsAt(difference.place, [Judge.of(views[0]), Judge.of(views[1])]);
      return { old, field, difference };
    });
  const tried = under(after);
  const left = changedIn(under(before), tried).flatMap(({ field }) => (field ? selectorOfColumn(field.column) : []));
  const clocks = new Set(rules.flatMap(({ kind, selector }) => (kind === 'clock' ? selector : [])));
  return changedIn(before, after).find(({ old, field, difference: { op, cause, place } }) => {
    if (!field || op !== 'changed' || cause || picked.holderOf(field) || picked.holderOf(old)) return false;
    // A change that goes only because items are now paired better is hidden by no rule.
    const now = fieldAtPath(tried, field.path);
    const piece = { start: 0, end: now && !isContainer(now.value) ? now.text.length : 0 };
    if (!now || !Judge.of(tried).cover.hides(now, { piece, effect: { kind: 'mask' } })) return false;
    const own = selectorOfColumn(field.column);
    const text = place.after && !isContainer(place.after) ? place.after.value.text() : '';
    const isRepeat = tried.ids.has(text) || (tried.finder?.find(text).length ?? 0) > 0;
    const holdsPicked = leavesOf(field).some((leaf) => picked.holderOf(leaf));
    return !isRepeat && !holdsPicked && !clocks.has(own) && !left.some((other) => other.startsWith(own));
  })?.field;
}

function proposalsOf(rungs: readonly Rung[]): Proposal[] {
  const hiding = distinct(rungs.flatMap((rung) => rung.hiding));
  const requires = distinct(rungs.flatMap(({ required }) => required))
    .filter((rule) => !hiding.some((other) => ruleKey(other) === ruleKey(rule)))
    .map(wayProposal);
  return [...requires, ...hiding.map((rule) => ({ rule, reason: COVER_REASON, requires }))];
}

/** A rule that only makes way for others, with its reason. */
export function wayProposal(rule: Rule): Proposal {
  return { rule, reason: rule.kind === 'headers' || rule.kind === 'clock' ? REASONS[rule.kind] : REASONS.opening };
}

function rulesOf(rungs: readonly Rung[]): Rule[] {
  return distinct(rungs.flatMap(({ required, hiding }) => [...required, ...hiding]));
}

/** Some rules, each once. */
export function distinct(rules: readonly Rule[]): Rule[] {
  return [...new Map(rules.map((rule) => [ruleKey(rule), rule])).values()];
}

function nameOf(field: Field): string {
  return pathToSelector(shownPath(field.path));
}
