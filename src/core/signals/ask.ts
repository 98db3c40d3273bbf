import { haveOneForm } from '../text/id-forms';
import { notationOf, readTime } from '../text/times';
import { differInDigits, isSmallEdit } from '../text/tokens';
import { SIGNALS } from './catalogue';
import type { Field } from './evidence/field';
import { Look } from './evidence/looks';
import type { Name } from './evidence/names';
import type { Recording } from './evidence/recording';
import { isKeptAsData } from './evidence/written-data';
import type { Edit, Finding, Rearrangement, Sign, Signal } from './signal';

const SHORTEST_TEXT = 12;
const NOTHING: readonly Finding[] = [];
const WHOLE = SIGNALS.filter((signal) => 'detect' in signal || 'isData' in signal || 'confirm' in signal);
const OF_PIECES = SIGNALS.filter((signal) => 'detectPieces' in signal);

const signalsByName = new WeakMap<Name, readonly Signal[]>();

/** The signals that look at a name. */
export function signalsNaming(name: Name): readonly Signal[] {
  let signals = signalsByName.get(name);
  if (!signals) signalsByName.set(name, (signals = SIGNALS.filter(({ names }) => names?.(name))));
  return signals;
}

/** Whether a value is data, whatever a signal might make of it. It binds warnings, the fold and learning. */
export function isData(field: Field, recording: Recording): boolean {
  if (field.column.inExample || (field.column.spot?.namesSideFile === true && field.value === field.source))
    return true;
  if (recording.isDescription || (isKeptAsData(field) && !recording.isResponse)) return true;
  return WHOLE.some((signal) => signal.isData && looksAt(signal, field) && signal.isData(field, recording));
}

/** Whether a value is a zero or a stand-in where noise usually stands. */
export function isBlank(field: Field): boolean {
  return SIGNALS.some((signal) => signal.isBlank && looksAt(signal, field) && signal.isBlank(field));
}

/** Why a whole value will move at the next recording, if anything says so. */
export function detect(field: Field, recording: Recording): Finding | undefined {
  if (field.finding !== null) return field.finding;
  for (const signal of WHOLE) {
    const sign = signal.detect && looksAt(signal, field) ? signal.detect(field, recording) : undefined;
    if (sign) return (field.finding = isData(field, recording) ? undefined : { ...sign, signal });
  }
  return (field.finding = undefined);
}

/** The pieces of a text that will move at the next recording. */
export function detectPieces(field: Field, recording: Recording): readonly Finding[] {
  if ((field.looks & Look.Pieces) === 0 || field.value.type !== 'string' || field.text.length < SHORTEST_TEXT)
    return NOTHING;
  let found = NOTHING;
  for (const signal of OF_PIECES) {
    const signs = signal.detectPieces?.(field, recording) ?? NOTHING;
    if (signs.length > 0) found = [...found, ...signs.map((sign) => ({ ...sign, signal }))];
  }
  return found.length > 0 && isData(field, recording) ? NOTHING : found;
}

/** Why a whole value moved between two recordings, if it is noise. Those that look at any value are `asked` apart. */
export function confirm(edit: Edit, asked: 'first' | 'last'): Finding | undefined {
  const { before, after, recordings } = edit;
  const [old, fresh] = [detect(before, recordings[0]), detect(after, recordings[1])];
  for (const signal of WHOLE) {
    if ((signal.looks === 'all') !== (asked === 'last') || !(asked === 'last' || looksAt(signal, after))) continue;
    const sign = signal.confirm?.(edit);
    if (sign && keepsItsForm(sign, edit)) return { ...sign, signal };
    const seen = fresh?.signal === signal ? fresh : old?.signal === signal && isBlank(after) ? old : undefined;
    if (
      seen &&
      (old ?? isBlank(before)) &&
      seen.effect.kind !== 'fresh' &&
      seen.whyNoRule === undefined &&
      keepsItsForm(seen, edit)
    )
      return seen;
  }
  return undefined;
}

/** Why a list or an object was rearranged, if that is noise. */
export function confirmRearrangement(change: Rearrangement): Finding | undefined {
  for (const signal of SIGNALS) {
    const sign = signal.confirmRearrangement?.(change);
    if (sign) return { ...sign, signal };
  }
  return undefined;
}

function looksAt(signal: Signal, { name, looks, column }: Field): boolean {
  if (typeof signal.looks === 'number' && signal.looks & looks) return true;
  return (
    signalsNaming(name).includes(signal) || (column.part !== undefined && signal.parts?.includes(column.part) === true)
  );
}

/** A rule must really cover the change, and a slip of the hand in a token is an edit. */
function keepsItsForm({ effect: { kind, ids }, target }: Sign, { texts: [old, fresh], after }: Edit): boolean {
  const isSlip = isSmallEdit(old, fresh) && !differInDigits(old, fresh);
  if (kind === 'ids' || ids) return !isSlip && (after.value.type === 'number' || haveOneForm(old, fresh));
  if (kind === 'mask') return !isSlip || target !== undefined;
  return readTime(old) !== undefined && readTime(fresh) !== undefined && notationOf(old) === notationOf(fresh);
}
