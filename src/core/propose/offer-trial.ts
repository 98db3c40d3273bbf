import { type Difference, isPair } from '../diff/place';
import { appendTo, once } from '../json/collections';
import { isContainer } from '../json/value';
import type { View } from '../rules/view';
import { scanView } from '../scan/scan';
import { exactly, pathShapeOf } from '../text/path-shapes';
import type { GroupedChange } from './evidence';
import { isInScope, type Offer, type Plan, type Proposal, withRequired } from './plan';
import { causeOfWarning } from './planner';
import { adding, differencesOf, sourceOf, type ViewSource, type Widen } from './trial';

const NOT_CLEARED = 'the rules that were tried do not clear it';
const NOT_REACHED = 'no rule reaches it';
const HIDES_LISTED = 'its rules would also hide a listed change';

/** What tells a change again once rules have moved items or opened texts. It holds on to no document. */
export interface Mark {
  readonly shape: string;
  /** The new value's text; absent for a change that is not one value becoming another. */
  readonly text: string | undefined;
  readonly op: Difference['op'];
  readonly cause: Difference['cause'];
}

/** A changed fixture, as a trial needs it. */
export interface TriedFile {
  readonly path: string;
  readonly before: ViewSource;
  readonly after: ViewSource;
  /** By the key of their group. */
  readonly changes: ReadonlyMap<string, readonly Mark[]>;
}

/** A file with warnings, as a trial needs it. */
export interface WarnedFile {
  readonly path: string;
  readonly after: ViewSource;
  readonly causes: readonly string[];
}

function markOf({ op, cause, path, place }: Difference): Mark {
  const isValue = op === 'changed' && isPair(place) && !isContainer(place.after);
  return {
    op,
    cause,
    shape: exactly(pathShapeOf(path)),
    text: isValue ? structuredClone(place.after.value.text()) : undefined,
  };
}

/** Keeps a changed fixture for a trial: its parsed documents, and none of what was read in them. */
export function triedFile(path: string, before: View, after: View, changes: readonly GroupedChange[]): TriedFile {
  const marks = new Map<string, Mark[]>();
  for (const { groupKey, difference } of changes) appendTo(marks, groupKey, markOf(difference));
  return { path, before: sourceOf(before), after: sourceOf(after), changes: marks };
}

/** Lays proposals over the files that they are for. Files that get the same ones share their compiled rules. */
function laying(proposals: readonly Proposal[]): (path: string) => Widen {
  const known = new Map<string, Widen>();
  return (path) => {
    const takes = proposals.map(({ scope }) => !scope || isInScope(scope, path));
    const widen = known.get(takes.join()) ?? adding(proposals.flatMap(({ rule }, at) => (takes[at] ? rule : [])));
    known.set(takes.join(), widen);
    return widen;
  };
}

/** The changes that are left in a file under wider rules. */
class Left {
  private readonly byShape = new Map<string, Mark[]>();
  private readonly rearranged: Mark[] = [];

  constructor(file: TriedFile, widen: Widen, likelyDiffer = true) {
    for (const mark of differencesOf(widen(file.before), widen(file.after), likelyDiffer).map(markOf)) {
      appendTo(this.byShape, `${mark.shape}\n${mark.text ?? mark.op}`, mark);
      if (mark.text === undefined) this.rearranged.push(mark);
    }
  }

  /** Whether this very change is still there. */
  has({ shape, text, op }: Mark): boolean {
    return this.byShape.has(`${shape}\n${text ?? op}`);
  }

  /** Whether a person would still see it, if only as a part of what holds it or by its own parts. */
  shows(mark: Mark): boolean {
    if (this.has(mark) || this.rearranged.some(({ shape }) => isAtOrBelow(mark.shape, shape))) return true;
    return [...this.byShape.values()].some(
      ([{ shape }]) => isAtOrBelow(shape, mark.shape) && (mark.text === undefined || shape !== mark.shape),
    );
  }
}

function isAtOrBelow(shape: string, above: string): boolean {
  return shape.startsWith(above) && /^(?:$|[.[])/.test(shape.slice(above.length));
}

/** The first of some parts with which a test comes to hold, as it does for all. Halving keeps the trials few. */
function tippingPart<Part>(parts: readonly Part[], holds: (some: readonly Part[]) => boolean): Part {
  let [low, high] = [0, parts.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(parts.slice(0, middle + 1))) high = middle;
    else low = middle + 1;
  }
  return parts[low];
}

/** Those of some parts that must go for a fault to end. */
export function culpritsAmong<Part>(parts: readonly Part[], isFaulty: (some: readonly Part[]) => boolean): Part[] {
  const culprits: Part[] = [];
  for (let rest = parts; rest.length > 0 && isFaulty(rest); rest = rest.filter((part) => !culprits.includes(part)))
    culprits.push(tippingPart(rest, isFaulty));
  return culprits;
}

/** A reference that points elsewhere only while items are paired wrongly is no change of its own. */
function listedIn({ changes }: TriedFile, folded: ReadonlySet<string>): Mark[] {
  return [...changes].flatMap(([key, marks]) =>
    folded.has(key) ? [] : marks.filter(({ cause }) => cause !== 'reference'),
  );
}

/** The proposals that, with all that they need, would hide a change that is listed outside the fold. */
export function hidingListed(
  proposals: readonly Proposal[],
  files: readonly TriedFile[],
  folded: ReadonlySet<string>,
  leftIn = new Map<TriedFile, Left>(),
): Set<Proposal> {
  const harmful = new Set<Proposal>();
  let rest = withRequired(proposals);
  let lay = laying(rest);
  for (const file of files) {
    const listed = listedIn(file, folded);
    const hides = (left: Left): boolean => !listed.every((mark) => left.shows(mark));
    if (listed.length === 0 || rest.length === 0) continue;
    if (!hides((harmful.size === 0 ? leftIn.get(file) : undefined) ?? new Left(file, lay(file.path)))) continue;
    for (const culprit of culpritsAmong(rest, (some) => hides(new Left(file, laying(some)(file.path)))))
      harmful.add(culprit);
    for (const each of rest) if (withRequired([each]).some((other) => harmful.has(other))) harmful.add(each);
    rest = rest.filter((each) => !harmful.has(each));
    lay = laying(rest);
  }
  return harmful;
}

/** An offer, unless one of its rules would hide a listed change. */
export function unlessHarmful(offer: Offer, harmful: ReadonlySet<Proposal>): Offer {
  return offer.proposals.some((each) => harmful.has(each)) ? { proposals: [], whyNot: HIDES_LISTED } : offer;
}

/**
 * A plan for the fold, less the offers that fail their trial. All its rules are tried together on every changed file,
 * and each offer alone on the smallest file of its group.
 */
export function triedOnChanges(plan: Plan, files: readonly TriedFile[], folded: ReadonlySet<string>): Plan {
  const leftUnder = (proposals: readonly Proposal[]): Map<TriedFile, Left> => {
    const lay = laying(proposals);
    return new Map(files.map((file) => [file, new Left(file, lay(file.path), listedIn(file, folded).length > 0)]));
  };
  if (plan.proposals.length === 0) return plan;
  let leftIn = leftUnder(plan.proposals);
  const harmful = hidingListed(plan.proposals, files, folded, leftIn);
  const safe = plan.proposals.filter((each) => !harmful.has(each));
  if (harmful.size > 0) leftIn = leftUnder(safe);

  const openIn = (file: TriedFile, left: Left | undefined, key: string): Mark[] => {
    const open = (file.changes.get(key) ?? []).filter((mark) => left?.has(mark));
    // An item that is listed as added is not told from one that only repeats its neighbour.
    const listed = open.length > 0 ? listedIn(file, folded).filter(({ text }) => text === undefined) : [];
    return open.filter(({ op, shape }) => !listed.some((other) => other.op === op && other.shape === shape));
  };
  const offers = new Map<string, Offer>();
  const [useful, useless] = [new Set<Proposal>(), new Set<Proposal>()];
  const bySize = files.toSorted(smallestFirst);
  const alone = new OffersAlone((file: TriedFile, widen) => new Left(file, widen));
  for (const [key, given] of plan.offers) {
    const offer = unlessHarmful(given, harmful);
    const own = offer.proposals.length > 0 ? bySize.filter(({ changes }) => changes.has(key)) : [];
    const open = own.flatMap((file) => openIn(file, leftIn.get(file), key)).length;
    // Rules that clear a part of a group are no offer for it, but are still worth learning.
    const clearsNone = open > 0 && open === own.flatMap(({ changes }) => changes.get(key) ?? []).length;
    for (const each of offer.proposals) (clearsNone ? useless : useful).add(each);
    const clears = (proposals: readonly Proposal[]): boolean =>
      openIn(own[0], alone.outcome({ proposals }, own[0]), key).length === 0;
    if (open > 0) offers.set(key, { proposals: [], whyNot: NOT_CLEARED });
    else offers.set(key, own.length > 0 ? { proposals: completed(offer.proposals, safe, clears) } : offer);
    for (const each of offers.get(key)?.proposals ?? []) useful.add(each);
  }
  const needed = new Set(withRequired(safe.filter((each) => !useless.has(each) || useful.has(each))));
  return { ...plan, proposals: safe.filter((each) => needed.has(each)), offers };
}

/** An offer's rules, with those others of its plan without which they do not clear its cause. All together do. */
function completed(
  own: readonly Proposal[],
  all: readonly Proposal[],
  clears: (proposals: readonly Proposal[]) => boolean,
): readonly Proposal[] {
  const others = all.filter((each) => !own.includes(each));
  if (others.length === 0 || clears(own)) return own;
  const needed = tippingPart(others, (some) => clears([...own, ...some]));
  return completed(withRequired([...own, needed]), all, clears);
}

/** The offers for some files' warnings, less those that fail their trial, which is made as for the fold. */
export function triedOnWarnings({ proposals, offers }: Plan, files: readonly WarnedFile[]): Map<string, Offer> {
  const warnedIn = ({ path, after }: WarnedFile, widen: Widen): Set<string> =>
    new Set(scanView(widen(after)).map(({ selector }) => causeOfWarning(path, selector)));
  const lay = laying(proposals);
  const alone = new OffersAlone(warnedIn);
  const wholeOffers = new Map<string, Offer>();
  const tried = new Map<string, Offer>();
  for (const file of files.toSorted(smallestFirst)) {
    const left = once(() => warnedIn(file, lay(file.path)));
    const tryOut = (offer: Offer, cause: string): Offer => {
      if (offer.proposals.length === 0) return { proposals: [], whyNot: offer.whyNot ?? NOT_REACHED };
      if (left().has(cause)) return { proposals: [], whyNot: NOT_CLEARED };
      const clears = (some: readonly Proposal[]): boolean => !alone.outcome({ proposals: some }, file).has(cause);
      const whole = wholeOffers.get(alone.keyOf(offer)) ?? { proposals: completed(offer.proposals, proposals, clears) };
      wholeOffers.set(alone.keyOf(offer), whole);
      return whole;
    };
    for (const cause of file.causes) {
      const offer = offers.get(cause);
      if (offer) tried.set(cause, tryOut(offer, cause));
    }
  }
  return tried;
}

/** Tries offers one at a time. Many causes share an offer, so each is tried once on a file. */
class OffersAlone<File extends { readonly path: string }, Outcome> {
  private readonly numbers = new Map<Proposal, number>();
  private readonly outcomes = new Map<string, Outcome>();

  constructor(private readonly tryOn: (file: File, widen: Widen) => Outcome) {}

  keyOf({ proposals }: Offer): string {
    for (const each of proposals) if (!this.numbers.has(each)) this.numbers.set(each, this.numbers.size);
    return proposals.map((each) => this.numbers.get(each)).join();
  }

  outcome(offer: Offer, file: File): Outcome {
    const key = `${this.keyOf(offer)}\n${file.path}`;
    const outcome = this.outcomes.get(key) ?? this.tryOn(file, laying(offer.proposals)(file.path));
    this.outcomes.set(key, outcome);
    return outcome;
  }
}

function smallestFirst(a: { after: ViewSource }, b: { after: ViewSource }): number {
  return a.after.document.bytes.length - b.after.document.bytes.length;
}
