import type { Side } from '../diff/likeness';
import { type Difference, isPair, type Pair, type Place } from '../diff/place';
import { isContainer } from '../json/value';
import type { Column } from '../recording/column';
import type { Field } from '../recording/field';
import { classify, Role } from '../recording/names';
import { timeOf } from '../recording/surroundings';
import type { View } from '../rules/view';
import { confirmRearrangement, isData, signalsNaming } from '../signals/ask';
import type { Finding } from '../signals/signal';
import { runsOf } from '../text/runs';
import { Judge } from './judge';
import { Replacements } from './moving-ids';
import { type Noise, type OpenEdit, PASSES, textNoise } from './passes';

/** A longer text is a document, and comparing it word by word would be slow. */
const LONGEST_JUDGED = 200_000;
/** No signal takes a shorter value unless it knows the name. */
const SHORTEST_UNNAMED = { string: 4, number: 5 };
/** A number with a fraction is an amount, unless it has as many digits before it as a count of seconds. */
const DIGITS_OF_EPOCH = 10;
/** A word with a digit or a change of case, or one that is longer than most. */
const MAY_BE_GENERATED = /\d|[a-z][A-Z]|\w{12}/;

/** Judges which of one file's differences look like noise, by the passes that warnings take. */
export class Fold {
  /** Whether something moved that moves in every recording. Without that, any change is an edit. */
  private recordedAgain = false;
  private readonly replacements: Replacements;
  private readonly judges: Readonly<Record<Side, Judge>>;

  constructor(before: View, after: View) {
    this.judges = { before: Judge.of(before), after: Judge.of(after) };
    this.replacements = new Replacements(before.document.bytes, after.document.bytes);
  }

  /** The noise among some differences, with the edits that are none. */
  judge(differences: readonly Difference[]): { noise: Map<Difference, Noise>; edits: readonly OpenEdit[] } {
    const { replacements, judges } = this;
    const noise = new Map<Difference, Noise>();
    const edits = differences.flatMap((difference) => this.editOf(difference) ?? []);
    replacements.restart(edits.flatMap(({ texts, after }) => (after.value.type === 'string' ? runsOf(...texts) : [])));
    for (const pass of PASSES) {
      for (const edit of edits) {
        const found = noise.has(edit.difference) ? undefined : pass.between?.(edit, judges.after);
        if (found) noise.set(edit.difference, found);
      }
    }
    const open = edits.filter(({ difference }) => !noise.has(difference));
    // An id that only repeats a better-founded one goes by that one.
    for (const edit of edits) {
      const source = replacements.successorOf(edit.before.text)?.difference ?? edit.difference;
      if (source === edit.difference || noise.get(edit.difference)?.findings[0].effect.kind !== 'ids') continue;
      const repeat = textNoise(edit, judges.after, false);
      if (repeat) noise.set(edit.difference, repeat);
    }
    for (const difference of differences) {
      const found = noise.has(difference) ? undefined : this.rearrangement(difference);
      if (found) noise.set(difference, found);
    }
    this.weighDoubts(noise);
    this.recordedAgain ||= showsNewRecording([...noise.values()]);
    if (!this.recordedAgain)
      for (const difference of noise.keys()) if (difference.cause !== 'encoding') noise.delete(difference);
    return { noise, edits: open };
  }

  /** Noise that a rule already hides still shows that the file was recorded again. */
  noteCovered({ before, after }: Pair): void {
    this.recordedAgain ||= !after.isShape && before.value.text() !== after.value.text();
  }

  /** Whether an old text is explained once it is given, as after a rename. */
  explainsText(edit: OpenEdit, old: string): boolean {
    const fresh = edit.texts[1];
    return old === fresh || textNoise({ ...edit, texts: [old, fresh] }, this.judges.after, true) !== undefined;
  }

  /** One move does not settle a doubtful name, and nor do a few among many places that held still. */
  private weighDoubts(noise: Map<Difference, Noise>): void {
    const doubted = [...noise].filter(([, { findings }]) => findings.some(({ isDoubtful }) => isDoubtful));
    if (doubted.length === 0) return;
    // A stamp that moves along with other noise is a clock after all.
    const hasOtherNoise = doubted.length < noise.size;
    const places = new Map<Column, { moved: number; all: number }>();
    for (const [, { field }] of doubted)
      places.set(field.column, { moved: (places.get(field.column)?.moved ?? 0) + 1, all: 0 });
    this.judges.after.fields.forEach({ wants: (_, column) => places.has(column), looks: 0 }, ({ column }) => {
      const count = places.get(column);
      if (count) count.all++;
    });
    for (const [difference, found] of doubted) {
      const isClock = hasOtherNoise && found.findings[0].effect.kind === 'clock' && !found.field.column.inBodyList;
      const { moved = 0, all = 0 } = places.get(found.field.column) ?? {};
      const mostMoved = moved > all / 2;
      // Times that are set together move alike, and still count one by one.
      const areTimes = mostMoved && moved > 1 && timeOf(found.field) !== undefined;
      const weight =
        isClock || areTimes ? { isDoubtful: false } : ({ strength: mostMoved ? 'single' : 'doubt' } as const);
      noise.set(difference, { ...found, findings: found.findings.map((finding) => ({ ...finding, ...weight })) });
    }
  }

  private editOf(difference: Difference): OpenEdit | undefined {
    const { op, cause, place } = difference;
    const { before: old, after: fresh } = this.judges;
    if (op !== 'changed' || cause || !isPair(place) || isContainer(place.after) || place.after.type === 'boolean')
      return undefined;
    if (place.after.end - place.after.start > LONGEST_JUDGED || (!fresh.recording.layout && isPlainEdit(place)))
      return undefined;
    const before = asWritten(fieldAt(old, place, 'before'));
    const after = asWritten(fieldAt(fresh, place, 'after'));
    if (!before || !after || isContainer(before.value) !== isContainer(after.value)) return undefined;
    if (fresh.cover.keeps(after) || isData(before, old.recording) || isData(after, fresh.recording)) return undefined;
    // Where a rule covers one side only, as when a time has left its window, the values themselves are compared.
    const isWhole = [place.before, place.after].some((node) => node.parts().every((part) => typeof part !== 'string'));
    const texts = isWhole ? ([before.text, after.text] as const) : ([place.before.text(), place.after.text()] as const);
    const recordings = [old.recording, fresh.recording] as const;
    return { difference, before, after, texts, recordings, replacements: this.replacements };
  }

  /** The noise that a change of order, length, key or encoding is, if it is any. */
  private rearrangement({ op, cause, place }: Difference): Noise | undefined {
    const judge = this.judges.after;
    const isItem = typeof place.step === 'number' && (op === 'added' || op === 'removed');
    const counted = isItem ? place.parent : op === 'retyped' ? place : undefined;
    if (counted?.parent?.after?.format === 'headers')
      return this.anyHeader(counted, 'before') && this.anyHeader(counted, 'after');
    const kind = cause === 'order' || cause === 'encoding' || cause === 'key' ? cause : isItem ? 'length' : undefined;
    const around = kind === 'length' || kind === 'key' ? place.parent : place;
    if (!kind || !around || !isPair(around) || (kind === 'length' && !judge.recording.layout)) return undefined;
    const holder = fieldAt(judge, around, 'after');
    if (!holder || judge.cover.keeps(holder)) return undefined;
    const finding = confirmRearrangement({
      kind,
      holder,
      nodes: [around.before, around.after],
      opened: around.opened,
      item: isItem ? [op === 'added' ? 1 : 0, place.step] : undefined,
      keys: kind === 'key' ? [String(place.oldStep), String(place.step)] : undefined,
    });
    return finding && { field: holder, findings: [finding] };
  }

  /** A header that may be anything may also be sent any number of times. */
  private anyHeader(header: Place, side: Side): Noise | undefined {
    const judge = this.judges[side];
    const holder = fieldAt(judge, header, side);
    const field = holder?.at(0)?.shut ?? holder;
    if (!field?.is(Role.Header) || isContainer(field.value) || judge.cover.keeps(field)) return undefined;
    const finding = judge.findings(field).at(0);
    return finding?.byName && finding.effect.kind === 'mask'
      ? { field, findings: [finding], isWarned: true }
      : undefined;
  }
}

/** The field that one side of a comparison has at a place. */
export function fieldAt(judge: Judge, place: Place, side: Side): Field | undefined {
  if (!place[side]) return undefined;
  if (side === 'before' && place.oldPath)
    return place.oldPath.reduce((field: Field | undefined, step) => field?.at(step), judge.fields.root);
  if (!place.parent) return judge.fields.root;
  const parent = fieldAt(judge, place.parent, side);
  const step = side === 'before' ? (place.oldStep ?? place.step) : place.step;
  return step === undefined ? parent : parent?.at(step);
}

/** Most changes in a large data set are short numbers and words under plain names, which no signal would take. */
function isPlainEdit({ name, before, after }: Pair): boolean {
  const text = after.value.text();
  const isPlainValue =
    after.type === 'number'
      ? text.length < SHORTEST_UNNAMED.number || (text.includes('.') && text.indexOf('.') < DIGITS_OF_EPOCH)
      : text.length < SHORTEST_UNNAMED.string ||
        (text.includes(' ') && !runsOf(before.value.text(), text).some((run) => MAY_BE_GENERATED.test(run.before)));
  return (
    isPlainValue &&
    signalsNaming(classify(name)).length === 0 &&
    signalsNaming(classify(name, true)).every(({ kind }) => kind === 'request-id')
  );
}

/** Two URLs that lead to different places are compared as texts, query and all. */
function asWritten(field: Field | undefined): Field | undefined {
  return field?.unopened?.as === 'url' ? field.shut : field;
}

/** A clock or a value that is made for each request shows it. So does a time that moves along with other noise. */
function showsNewRecording(noise: readonly Noise[]): boolean {
  const findings = noise.flatMap((each) => (each.source ? [] : each.findings));
  const isTime = ({ effect }: Finding): boolean => effect.kind === 'times' || (effect.kind === 'fresh' && !effect.ids);
  const isStamp = ({ effect, strength }: Finding): boolean => effect.kind === 'patterns' && strength === undefined;
  return (
    findings.some((finding) => finding.signal.provesRecording ?? isStamp(finding)) ||
    (findings.some(isTime) && findings.length > 1)
  );
}
