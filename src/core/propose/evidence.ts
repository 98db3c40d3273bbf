import type { ChangeGroup } from '../explain/change';
import type { Judged } from '../explain/noted-change';
import { isContainer } from '../json/value';
import type { Field } from '../recording/field';
import { isInRequest } from '../recording/surroundings';
import { sampleOf } from '../scan/samples';
import type { Finding, Signal } from '../signals/signal';
import { readTime } from '../text/times';
import { counted, isAddress } from '../text/tokens';

/** The planner holds one file's changes at once, so this bounds memory. */
const MOST_CHANGES_TO_LEARN_FROM = 200_000;
/** One move of one value does not settle a doubtful name. */
const SEVERAL = 2;
/** These move from day to day, and are what a test is about. */
const AMOUNT_NAME =
  /\b(?:prices?|amount|total|subtotal|balance|cost|fee|tax|rate|quantity|qty|stock|currency|status|state|version)\b/;

/** A change under today's rules, with the key of its group. */
export interface GroupedChange extends Judged {
  readonly groupKey: string;
}

/** Takes the changes of one comparison. */
export function collectInto(changes: GroupedChange[]): (judged: Judged, groupKey: string) => void {
  return (judged, groupKey) => changes.length < MOST_CHANGES_TO_LEARN_FROM && changes.push({ ...judged, groupKey });
}

/** The keys of the groups that stayed in the fold. */
export function foldedKeys(groups: readonly ChangeGroup[]): Set<string> {
  return new Set(
    groups.flatMap(({ key, impact, hiddenBy }) => (impact === 'noise' && hiddenBy === undefined ? key : [])),
  );
}

/** What one value did since each of the earlier recordings of its file. */
export interface Movement {
  /** The distinct values that it had in them. */
  readonly olds: Set<string>;
  /** Its changes that look like noise. */
  readonly folded: GroupedChange[];
  isListed: boolean;
  sample: (() => string) | undefined;
}

/** How often the values of one column moved, and held still, when their files were recorded again. */
export class Tally {
  moves = 0;
  stills = 0;
  /** The stills of values that have a warning. An old record in the same column says nothing against a new one's. */
  private warnedStills = 0;
  /** Whether a move was noise beyond doubt. */
  isProved = false;
  /** The value that moved most often. */
  private best = { moves: 0, recordings: 0, sample: '' };

  /** What it did, in words. With one earlier recording, its places say more than any one of them. */
  get story(): string | undefined {
    const { moves, recordings, sample } = this.best;
    const places = this.moves + this.stills;
    if (moves === 0) return undefined;
    const isOnce = recordings === 1 && places > 1;
    return `moved in ${isOnce ? `${this.moves} of ${places} places` : `${moves} of ${counted(recordings, 'recording')}`}${sample}`;
  }

  /** Whether it moved at each of several recordings, or in most of several places. */
  get isNoise(): boolean {
    return this.isProved || (this.moves >= SEVERAL && this.moves > this.stills);
  }

  /** That it held still often enough to be called data for good, in words. */
  get stillness(): string | undefined {
    return this.moves === 0 && this.warnedStills >= SEVERAL
      ? `held still in ${this.warnedStills} of ${this.warnedStills} comparisons`
      : undefined;
  }

  /** A header's counter or timing may come back the same once by chance. */
  heldStill(isHeader: boolean): boolean {
    return this.moves === 0 && this.warnedStills >= (isHeader ? SEVERAL : 1);
  }

  add(movement: Movement | undefined, recordings: number, isWarned: boolean): void {
    const moves = Math.min(movement?.olds.size ?? 0, recordings);
    this.moves += moves;
    this.stills += recordings - moves;
    if (isWarned) this.warnedStills += recordings - moves;
    this.isProved ||= movement?.folded.some(({ noise }) => noise?.findings.every(({ strength }) => !strength)) === true;
    if (moves > this.best.moves)
      this.best = { moves, recordings, sample: movement?.sample ? `, as ${movement.sample()}` : '' };
  }
}

/** The signal of a value that no other takes, and that moved at each of several recordings. */
export const RESTLESS: Signal = { kind: 'random', summary: 'moves at each recording' };

/** The finding for such a value. Prose, amounts, single digits and what a request asks are data however often they move. */
export function restlessFinding(field: Field, movement: Movement | undefined, recordings: number): Finding | undefined {
  if (recordings < SEVERAL || movement?.olds.size !== recordings || !movement.isListed) return undefined;
  const texts = [field.text, ...movement.olds];
  const areTimes = texts.every((text) => readTime(text) !== undefined);
  const isWordless =
    (field.value.type === 'number' && texts.some(({ length }) => length > 1)) ||
    texts.every((text) => /^(?=..)\S*\d\S*$/.test(text) && !isAddress(text));
  if (!(areTimes || isWordless) || AMOUNT_NAME.test(field.name.words) || isInRequest(field)) return undefined;
  return { signal: RESTLESS, reason: RESTLESS.summary, effect: { kind: areTimes ? 'times' : 'mask' } };
}

/** What one recording shows for a finding, with a sample: `by its name, as 41`. */
export function evidenceOf(field: Field, { byName, reason, piece, isDerived }: Finding): string {
  const text = piece ? field.text.slice(piece.start, piece.end) : field.text;
  const basis = isDerived ? "by the recorder's layout" : byName ? 'by its name' : reason.replace(/^it is [^:]*: /, '');
  return isContainer(field.value) || text === '' ? basis : `${basis}, as ${sampleOf(field, text)}`;
}
