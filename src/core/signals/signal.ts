import type { ExchangePart } from '../recorders/table';
import type { Field } from '../recording/field';
import { classify, type Name, Role } from '../recording/names';
import type { Recording } from '../recording/recording';
import type { Effect } from '../rules/rule';
import type { ViewNode } from '../rules/view-node';
import { afterLead } from '../text/patterns';
import type { Run } from '../text/runs';
import { isPlausibleId } from '../text/tokens';

/** The stretch of a string that moves, as offsets in its text. */
export interface Piece {
  readonly start: number;
  readonly end: number;
  /** In JSON that a scrubber broke, the members that hold it. */
  readonly names?: readonly string[];
}

/** Why one value, or a piece of it, moves, and what a rule must do to cover that. */
export interface Sign {
  /** The evidence, in plain words. It never quotes a value. */
  readonly reason: string;
  readonly effect: Effect;
  /** Absent where the whole value moves. */
  readonly piece?: Piece;
  /** Where the rule goes, if not on the value itself: the id that it repeats, or the time that dates it. */
  readonly target?: Field;
  /** The kind of warning, where it is not the signal's own. */
  readonly kind?: string;
  /** Whether its name alone says so. A pattern for such a value can take no data. */
  readonly byName?: boolean;
  /** Whether it only moves when something else does. It then gets a rule, but no warning. */
  readonly isDerived?: boolean;
  /** Set where it is made from its exchange's request. It is then warned about, in these words, only if that moves. */
  readonly followsRequest?: string;
  /** Whether it may as well be data. It then gets a warning and an unticked offer, and one move does not settle it. */
  readonly isDoubtful?: boolean;
  /** The field that its `fresh` effect counts from, where that is not the recording's clock. */
  readonly clock?: Field;
  /** Whether one change is no proof: a `single` needs others like it, and a `doubt` speaks against them. */
  readonly strength?: 'single' | 'doubt';
}

/** A sign, with the signal that gave it. */
export interface Finding extends Sign {
  readonly signal: Signal;
}

/** A string or number that became another between two recordings. */
export interface Edit {
  readonly before: Field;
  readonly after: Field;
  /** The two texts, less what rules hide already. */
  readonly texts: readonly [before: string, after: string];
  readonly recordings: readonly [before: Recording, after: Recording];
  /** How often one stretch of text became another in the file. */
  readonly replacements: { timesSeen(run: Run): number };
}

/** A change to a list or an object that leaves each value in it as it was. */
export interface Rearrangement {
  readonly kind: 'order' | 'length' | 'key' | 'encoding';
  /** The list or object in the new recording. */
  readonly holder: Field;
  readonly nodes: readonly [before: ViewNode, after: ViewNode];
  /** The rule that it would take to read them so, where none does. */
  readonly opened?: Effect | undefined;
  /** For `length`: the side that has the item, and its index in the source. */
  readonly item?: readonly [side: 0 | 1, index: number];
  /** For `key`: the old name and the new. */
  readonly keys?: readonly [before: string, after: string];
}

/** One sign that a value is noise. Warnings, the fold and learning all ask the same signals. */
export interface Signal {
  /** The kind of its warnings. */
  readonly kind: string;
  /** A few words that stand beside its rules in a deny-list, and name it in the fold. */
  readonly summary: string;
  /** The names that it looks at. */
  readonly names?: (name: Name) => boolean;
  /** It also looks at values of these `Look` bits under any name. */
  readonly looks?: number;
  /** It also looks at these parts of a known recorder's exchanges. */
  readonly parts?: readonly ExchangePart[];
  /** Whether a value that it looks at is data. No signal then warns about it, folds it or learns from it. */
  isData?(field: Field, recording: Recording): boolean;
  /** Whether a value is a zero or a stand-in, which a rule for its name may hide along with the rest. */
  isBlank?(field: Field): boolean;
  /** What one recording shows of a whole value. */
  detect?(field: Field, recording: Recording): Sign | undefined;
  /** What one recording shows of the pieces of a text. */
  detectPieces?(field: Field, recording: Recording): readonly Sign[];
  /** What two recordings show that one cannot. What `detect` finds on both sides needs none of this. */
  confirm?(edit: Edit): Sign | undefined;
  confirmRearrangement?(change: Rearrangement): Sign | undefined;
  /** Whether such a value, by moving, shows that the file was recorded again. */
  readonly provesRecording?: boolean;
  /** Whether its signs are only as sure as the recording's clock. */
  readonly restsOnClock?: boolean;
  /** Whether such a value is known again where a later request or message repeats it. */
  readonly isPassedOn?: boolean;
  /** Whether it finds ids under a name that it looks at. They are then followed through the file. */
  readonly findsIds?: (name: Name) => boolean;
}

/** The sign for a value that its name, with a plausible value, says may be anything. */
export function masked(reason: string): Sign {
  return { reason, effect: { kind: 'mask' }, byName: true };
}

/** The same for a token, which must keep its form, and is followed into the requests that send it. */
export function asToken(reason: string): Sign {
  return { reason, effect: { kind: 'ids' }, byName: true };
}

/** The sign for a named piece of a text. */
export function namedPiece(reason: string, regex: string, start: number, end: number): Sign {
  return { reason, effect: { kind: 'patterns', regex }, piece: { start, end }, byName: true };
}

const VALUE = String.raw`[\w+/%:.=|-]`;
/** A name and its value, in a header line, a header's parameters, markup or an error message. */
const NAMED_VALUE = new RegExp(
  String.raw`(?<![\w-])((?:[Rr]equest |[Tt]race |[Cc]orrelation )?[A-Za-z][\w-]{1,40})(="?|: ?|>)(${VALUE}{8,200})`,
  'g',
);

/** The generated values that a longer text gives one of some names. */
export function piecesNamed(text: string, isWanted: (name: Name) => boolean, reason: string): Sign[] {
  return [...text.matchAll(NAMED_VALUE)].flatMap(({ index, 1: name, 2: joint, 3: value }) => {
    if (!isWanted(classify(name)) || !isPlausibleId(value) || /^\d{1,11}$/.test(value)) return [];
    const start = index + name.length + joint.length;
    return namedPiece(reason, `${afterLead(name + joint)}${VALUE}+`, start, start + value.length);
  });
}

/** For the `second` of a time in parts, the rule that covers all its parts. */
export function wholeTime({ step, parent }: Field): Pick<Sign, 'effect' | 'target'> | undefined {
  return step === 'second' ? { effect: { kind: 'mask' }, target: parent } : undefined;
}

/** A phase that did not run this time may run the next, so one rule goes on all of a recorder's timings. */
export function wholeTimings({ parent }: Field): Pick<Sign, 'target'> | undefined {
  return parent?.column.part === 'bookkeeping' && parent.is(Role.Timings) ? { target: parent } : undefined;
}
