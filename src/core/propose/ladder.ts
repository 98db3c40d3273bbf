import type { Difference } from '../diff/place';
import { isContainer } from '../json/value';
import { commonDistance, wholeDistance } from '../recording/distances';
import type { Field } from '../recording/field';
import { Role } from '../recording/names';
import { freshWithin, isNow, type Offset, SAME_MOMENT } from '../recording/offsets';
import { isClock } from '../recording/recording';
import { hasDistance } from '../rules/distances';
import type { Effect } from '../rules/rule';
import type { Judge } from '../scan/judge';
import { isFollowed } from '../scan/moving-ids';
import { concurrentEffect } from '../signals/concurrency';
import { haveOneForm } from '../text/id-forms';
import { afterLead, alphabetOf, outlineOf } from '../text/patterns';
import { runsOf } from '../text/runs';
import { holdsSecret } from '../text/secrets';
import { isDayOnly, isEpoch, readTime } from '../text/times';
import { isAddress, isPlausibleId, looksGenerated } from '../text/tokens';

/** A text that moved in more stretches than this was rewritten, and no few patterns would hold for the next. */
const MOST_PIECES = 3;
/** A lead is written into the deny-list, so it is one short word and its marks, never a token. */
const LEAD = /^[A-Za-z]{1,24}[^A-Za-z\d]{1,4}$/;
const MASK: readonly Effect[] = [{ kind: 'mask' }];

/** A field in one recording. */
export interface Sighting {
  readonly field: Field;
  readonly judge: Judge;
}

/** The ways to let a value move, strictest first. Each rung has the effects that it takes together. */
export function ladderOfValue(now: Sighting, earlier?: Sighting): (readonly Effect[])[] {
  const { field, judge } = now;
  const sightings = earlier ? [earlier, now] : [now];
  const texts = sightings.map((each) => each.field.text);
  const findings = judge.findings(field);
  const found = (...kinds: Effect['kind'][]): Effect[] =>
    findings.flatMap(({ effect }) => (kinds.includes(effect.kind) && !effect.ids ? effect : []));
  const isTime = texts.every((text) => readTime(text) !== undefined) && !(isEpoch(field.text) && field.is(Role.OwnId));
  const isId = findings.some((finding) => isFollowed(finding) && !finding.piece) || areIds(texts);
  const rungs: (readonly Effect[])[] = isTime
    ? [isClock(field) ? [{ kind: 'clock' }] : [], ...nearClock(sightings, found('fresh')), [{ kind: 'times' }]]
    : [
        found('signedUrls'),
        isId ? [{ kind: 'ids' }] : [],
        found('signedUrls', 'patterns'),
        earlier ? movedPieces(earlier.field.text, field.text) : [],
      ];
  return [...rungs.filter((rung) => rung.length > 0), MASK];
}

/** The same for a change that is not one value becoming another. */
export function ladderOfRearrangement({ op, cause, place }: Difference, holder: Field): (readonly Effect[])[] {
  const only = (...kinds: Effect['kind'][]): Effect[][] => kinds.map((kind) => [{ kind }]);
  if (cause === 'order' || (op === 'moved' && cause !== 'key')) {
    // The order of equal requests decides what is replayed, so exchanges are never `unordered`.
    const concurrent = concurrentEffect(holder);
    if (concurrent) return [[concurrent]];
    return holder.column.holdsExchanges ? [] : only('unordered');
  }
  // A mask on a whole exchange would hide all that it says.
  if (cause === 'layout') return [];
  if (cause === 'key') return only('idKeys');
  if (op === 'retyped') return [place.before, place.after].some((node) => node?.type === 'null') ? only('shape') : [];
  if (op === 'changed') return [MASK];
  return typeof place.step === 'number' ? only('repeats', 'shape') : only('deny');
}

function areIds(texts: readonly string[]): boolean {
  const [first, last] = [texts[0], texts[texts.length - 1]];
  const isToken = (text: string): boolean =>
    /^[\w+/=-]+$/.test(text) && !isAddress(text) && isPlausibleId(text) && (looksGenerated(text) || /\d/.test(text));
  const isWhole = runsOf(first, last).every(({ lead }) => /^(?:[a-z]+_)?$/.test(lead));
  return texts.length > 1 && texts.every(isToken) && isWhole && haveOneForm(first, last);
}

/** A time keeps its distance from the clock, or else stays near it. */
function nearClock(sightings: readonly Sighting[], found: readonly Effect[]): (readonly Effect[])[] {
  const offsets = sightings.flatMap(({ field, judge }): Offset | [] =>
    isContainer(field.value) || isDayOnly(field.text) ? [] : (judge.recording.offsetOf(readTime(field.text)) ?? []),
  );
  if (offsets.length < sightings.length) return [];
  const [first, last] = [offsets[0], offsets[offsets.length - 1]];
  const keepsDistance = offsets.length > 1 && !isNow(last) && Math.abs(first.length - last.length) <= SAME_MOMENT;
  const whole = keepsDistance ? wholeDistance(last, sightings[1].judge.recording) : undefined;
  const near = offsets.length > 1 ? freshWithin(...offsets) : undefined;
  const distant = found.filter(hasDistance);
  return [distant, whole ? [whole] : [], keepsDistance ? [commonDistance(first, last)] : [], found, near ? [near] : []];
}

/** Patterns for the stretches of a text that moved, where most of it stayed. */
function movedPieces(before: string, after: string): Effect[] {
  const runs = runsOf(before, after);
  const regexes = runs.flatMap((run) => {
    const tokens = [run.before, run.after];
    if (run.after === after || tokens.some((token) => token === '' || /\s/.test(token))) return [];
    if (LEAD.test(run.lead) && !holdsSecret(run.lead)) return afterLead(run.lead) + alphabetOf(...tokens);
    return tokens.every((token) => /^\d+$/.test(token)) ? String.raw`\d+` : (outlineOf(...tokens) ?? []);
  });
  return runs.length <= MOST_PIECES && regexes.length === runs.length
    ? regexes.map((regex) => ({ kind: 'patterns', regex }))
    : [];
}
