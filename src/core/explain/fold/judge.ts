import { type Difference, isPair, type Pair } from '../../diff/place';
import { isContainer } from '../../json/value';
import { layoutOf } from '../../recorders/layout';
import type { Field } from '../../recording/field';
import { classify } from '../../recording/names';
import type { View } from '../../rules/view';
import { FileScan, isLookedAt } from '../../scan/file-scan';
import { isFollowed } from '../../scan/repeats';
import { confirm, isData, signalsNaming } from '../../signals/ask';
import { Replacements } from '../../signals/replacements';
import type { Edit, Finding } from '../../signals/signal';
import { runsOf } from '../../text/runs';
import { FieldFinder } from './field-finder';
import { rearrangementNoise } from './rearrangements';
import { textNoise } from './texts';

const LONGEST_JUDGED = 200_000;
const MAY_BE_GENERATED = /\d|[a-z][A-Z]|\w{12}/;
const SEARCHED_BYTES = 64 * 1024 * 1024;

/** Why one change looks like noise. */
export interface Noise {
  /** Where it is in the new recording. */
  readonly field: Field;
  /** One for the whole value, or one for each thing that moved in a text. */
  readonly findings: readonly Finding[];
  /** For a value that only repeats a replaced id: the change to that id. */
  readonly source?: Difference;
  /** Whether both recordings would warn about it, so that it needs no other change to vouch for it. */
  readonly isWarned?: boolean;
}

/** An edit, with the difference that it is. */
export interface OpenEdit extends Edit {
  readonly difference: Difference;
}

/** Judges which of one file's differences look like noise, by asking the signals that warnings ask. */
export class NoiseJudge {
  /** Whether something moved that moves in every recording. Without that, any change is an edit. */
  private recordedAgain = false;
  private finders: readonly [FieldFinder, FieldFinder] | undefined = undefined;
  private replacements = new Replacements();
  private searched = 0;

  constructor(
    private readonly before: View,
    private readonly after: View,
  ) {}

  /** The noise among some differences, with the edits that are none. */
  judge(differences: readonly Difference[]): {
    readonly noise: Map<Difference, Noise>;
    readonly edits: readonly OpenEdit[];
  } {
    this.replacements = new Replacements();
    const noise = new Map<Difference, Noise>();
    const settle = (edits: readonly OpenEdit[], explain: (edit: OpenEdit) => Noise | undefined): OpenEdit[] =>
      edits.filter((edit) => {
        const found = explain(edit);
        if (found) noise.set(edit.difference, found);
        return !found;
      });
    const edits = differences.flatMap((difference) => this.editOf(difference) ?? []);
    for (const { texts, after } of edits)
      if (after.value.type === 'string') for (const run of runsOf(...texts)) this.replacements.addRun(run);
    const sources = new Map<Field, Difference>();
    const asText = (edit: OpenEdit, mayGuess: boolean): Noise | undefined =>
      textNoise(edit, this.sides[1].scan, sources, mayGuess);
    let open = settle(edits, (edit) => this.asWhole(edit, 'first', sources));
    open = settle(open, (edit) => asText(edit, false) ?? this.asWhole(edit, 'last', sources));
    open = settle(open, (edit) => asText(edit, true));
    // An id that only repeats a better-founded one goes by that one.
    for (const edit of edits) {
      const source = this.replacements.successorOf(edit.before.text)?.field;
      const repeat =
        source && source !== edit.after && noise.get(edit.difference)?.findings[0].effect.kind === 'ids'
          ? asText(edit, false)
          : undefined;
      if (repeat) noise.set(edit.difference, repeat);
    }
    for (const difference of differences) {
      const found = noise.has(difference) ? undefined : rearrangementNoise(difference, () => this.sides);
      if (found) noise.set(difference, found);
    }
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
    return (
      old === edit.texts[1] ||
      textNoise({ ...edit, texts: [old, edit.texts[1]] }, this.sides[1].scan, new Map(), true) !== undefined
    );
  }

  private get sides(): readonly [FieldFinder, FieldFinder] {
    return (this.finders ??= [
      new FieldFinder(FileScan.of(this.before), 'before'),
      new FieldFinder(FileScan.of(this.after), 'after'),
    ]);
  }

  private editOf(difference: Difference): OpenEdit | undefined {
    const { op, cause, place } = difference;
    if (op !== 'changed' || cause || !isPair(place) || isContainer(place.after) || place.after.type === 'boolean')
      return undefined;
    if (place.after.end - place.after.start > LONGEST_JUDGED || !this.mayBeNoise(place)) return undefined;
    const [before, after] = this.sides.map((side) => asWritten(side.fieldAt(place)));
    if (!before || !after || isContainer(before.value) !== isContainer(after.value)) return undefined;
    const [old, fresh] = this.sides.map(({ scan }) => scan);
    if (fresh.cover.keeps(after) || isData(before, old.recording) || isData(after, fresh.recording)) return undefined;
    // Where a rule covers one side only, as when a time has left its window, the values themselves are compared.
    const isWhole = [place.before, place.after].some((node) => node.parts().every((part) => typeof part !== 'string'));
    const texts = isWhole ? ([before.text, after.text] as const) : ([place.before.text(), place.after.text()] as const);
    return {
      difference,
      before,
      after,
      texts,
      recordings: [old.recording, fresh.recording],
      replacements: this.replacements,
    };
  }

  /** Most changes in a large data set are short numbers and words under plain names, which no signal would take. */
  private mayBeNoise({ name, before, after }: Pair): boolean {
    const text = after.value.text();
    const isRewording =
      text.includes(' ') && !runsOf(before.value.text(), text).some((run) => MAY_BE_GENERATED.test(run.before));
    if (
      !isRewording &&
      text.length > (after.type === 'number' ? 4 : 3) &&
      (after.type === 'string' || !text.includes('.') || text.indexOf('.') >= 10)
    )
      return true;
    return (
      layoutOf(this.after.document) !== undefined ||
      [false, true].some(
        (isHeader) =>
          isLookedAt(classify(name, isHeader), { part: undefined }) &&
          signalsNaming(classify(name, isHeader)).some(({ kind }) => !isHeader || kind !== 'request-id'),
      )
    );
  }

  private asWhole(edit: OpenEdit, asked: 'first' | 'last', sources: Map<Field, Difference>): Noise | undefined {
    const { before, after, difference } = edit;
    const finding = confirm(edit, asked);
    if (!finding) return undefined;
    if (isFollowed(finding)) {
      if (this.isRepointed(edit)) return undefined;
      this.replacements.addId(before.text, after, finding);
      sources.set(after, difference);
    }
    return { field: after, findings: [finding], isWarned: Boolean(before.finding && after.finding) };
  }

  /** A reference that went from one thing to another, both of which are in both recordings, is no new id. */
  private isRepointed({ before, after }: Edit): boolean {
    const [olds, news] = [this.before.document.bytes, this.after.document.bytes];
    this.searched += olds.length + news.length;
    return (
      this.searched <= SEARCHED_BYTES &&
      after.text.length > 4 &&
      holdsWord(olds, after.text) &&
      holdsWord(news, before.text)
    );
  }
}

/** Two URLs that lead to different places are compared as texts, query and all. */
function asWritten(field: Field | undefined): Field | undefined {
  return field?.unopened?.as === 'url' ? field.parent?.child(field.index) : field;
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

function holdsWord(bytes: Buffer, word: string): boolean {
  const at = bytes.indexOf(word);
  return at >= 0 && !/[A-Za-z\d]/.test(String.fromCharCode(bytes[at - 1], bytes[at + word.length]));
}
