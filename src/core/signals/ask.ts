import type { Column } from '../recording/column';
import type { Field } from '../recording/field';
import { Look } from '../recording/looks';
import type { Name } from '../recording/names';
import type { Recording } from '../recording/recording';
import { isKeptAsData } from '../recording/surroundings';
import { hasDistance } from '../rules/distances';
import { effectKey } from '../rules/kinds';
import { haveOneForm } from '../text/id-forms';
import { isLastingKey } from '../text/real-secrets';
import { notationOf, readTime } from '../text/times';
import { differInDigits, isSmallEdit } from '../text/tokens';
import { SIGNALS } from './catalogue';
import { isInDoubt } from './doubt';
import { randomValue } from './random-value';
import type { Edit, Finding, Rearrangement, Sign, Signal } from './signal';

/** A shorter text has no room for a name and a generated value. */
const SHORTEST_TEXT = 12;
const NOTHING: readonly Finding[] = [];
const OF_PIECES = SIGNALS.filter((signal) => 'detectPieces' in signal);

/** The signals that look at one name: for itself, and by the part that it is in and its value's `Look` bits. */
interface Interest {
  readonly named: readonly Signal[];
  readonly byPart: Map<Column['part'], (readonly Signal[] | undefined)[]>;
}

const interests = new WeakMap<Name, Interest>();

/** The signals that look at a name. */
export function signalsNaming(name: Name): readonly Signal[] {
  return interestIn(name).named;
}

/** Whether a value is data, whatever a signal might make of it. It binds warnings, the fold and learning. */
export function isData(field: Field, recording: Recording): boolean {
  if (field.column.inExample || (field.column.node?.namesSideFile === true && field.value === field.source))
    return true;
  if (recording.isDescription || (isKeptAsData(field) && !recording.isResponse)) return true;
  // A rule that let a lasting key move would invite people to commit each new one.
  if (
    field.looks & Look.Secret &&
    field.value.type === 'string' &&
    !field.state.has('allowSecrets') &&
    isLastingKey(field.text)
  )
    return true;
  return lookingAt(field).some((signal) => signal.isData?.(field, recording));
}

/** Whether a value is a zero or a stand-in where noise usually stands. */
export function isBlank(field: Field): boolean {
  return lookingAt(field).some((signal) => signal.isBlank?.(field));
}

/** Why a whole value will move at the next recording, if anything says so. */
export function detect(field: Field, recording: Recording): Finding | undefined {
  if (field.finding === null) field.finding = firstFinding(field, recording);
  // A field cannot name the type of its finding, which names fields in turn.
  return field.finding as Finding | undefined;
}

function firstFinding(field: Field, recording: Recording): Finding | undefined {
  for (const signal of lookingAt(field)) {
    const sign = signal.detect?.(field, recording);
    if (sign) return isData(field, recording) ? undefined : findingOf(sign, signal, field, recording);
  }
  return undefined;
}

function findingOf(sign: Sign, signal: Signal, field: Field, recording: Recording): Finding {
  return { signal, ...sign, isDoubtful: isInDoubt(sign, signal, field, recording) };
}

/** The pieces of a text that will move at the next recording. */
export function detectPieces(field: Field, recording: Recording): readonly Finding[] {
  if ((field.looks & Look.Pieces) === 0 || field.value.type !== 'string' || field.text.length < SHORTEST_TEXT)
    return NOTHING;
  let found = NOTHING;
  for (const signal of OF_PIECES) {
    const signs = signal.detectPieces?.(field, recording) ?? NOTHING;
    if (signs.length > 0) found = [...found, ...signs.map((sign) => findingOf(sign, signal, field, recording))];
  }
  return found.length > 0 && isData(field, recording) ? NOTHING : found;
}

/** Why a whole value moved between two recordings, if a signal that looks at it says that it is noise. */
export function confirm(edit: Edit): Finding | undefined {
  const { before, after, recordings } = edit;
  const old = detect(before, recordings[0]);
  const fresh = detect(after, recordings[1]);
  for (const signal of lookingAt(after)) {
    const sign = signal.confirm?.(edit);
    // Two recordings do not need a sure clock, but a name is as doubtful as in one.
    if (sign && keepsItsForm(sign, edit))
      return sign.byName ? findingOf(sign, signal, after, recordings[1]) : { signal, ...sign };
    // What one recording shows must show in both, but for a side that is blank.
    const seen = fresh?.signal === signal ? fresh : old?.signal === signal && isBlank(after) ? old : undefined;
    if (!seen) continue;
    // A time is noise only by what both recordings show of it.
    const isSameDistance =
      hasDistance(seen.effect) && old !== undefined && effectKey(old.effect) === effectKey(seen.effect);
    if (seen.effect.kind === 'fresh' ? !isSameDistance : seen.effect.kind === 'times' && seen.isDoubtful === true)
      continue;
    if ((old ?? isBlank(before)) && keepsItsForm(seen, edit)) return seen;
  }
  return undefined;
}

/** The same for a value of any name, if it is random in both. */
export function confirmAsRandom(edit: Edit): Finding | undefined {
  const sign = randomValue.confirm?.(edit);
  return sign && keepsItsForm(sign, edit) ? { signal: randomValue, ...sign } : undefined;
}

/** Why a list or an object was rearranged, if that is noise. */
export function confirmRearrangement(change: Rearrangement): Finding | undefined {
  for (const signal of SIGNALS) {
    const sign = signal.confirmRearrangement?.(change);
    if (sign) return { ...sign, signal };
  }
  return undefined;
}

/** The signals that look at a field, in the catalogue's order. Thousands of fields share each answer. */
function lookingAt({ name, looks, column: { part } }: Field): readonly Signal[] {
  const { named, byPart } = interestIn(name);
  let byLooks = byPart.get(part);
  if (!byLooks) byPart.set(part, (byLooks = []));
  return (byLooks[looks] ??= SIGNALS.filter(
    (signal) =>
      ((signal.looks ?? 0) & looks) !== 0 ||
      named.includes(signal) ||
      (part !== undefined && signal.parts?.includes(part)),
  ));
}

function interestIn(name: Name): Interest {
  let interest = interests.get(name);
  if (!interest)
    interests.set(name, (interest = { named: SIGNALS.filter(({ names }) => names?.(name)), byPart: new Map() }));
  return interest;
}

/** A rule must really cover the change, and a slip of the hand in a token is an edit. */
function keepsItsForm({ effect: { kind, ids }, target }: Sign, { texts: [old, fresh], after }: Edit): boolean {
  const isSlip = isSmallEdit(old, fresh) && !differInDigits(old, fresh);
  if (kind === 'ids' || ids) return !isSlip && (after.value.type === 'number' || haveOneForm(old, fresh));
  if (kind === 'mask') return !isSlip || target !== undefined;
  return readTime(old) !== undefined && readTime(fresh) !== undefined && notationOf(old) === notationOf(fresh);
}
