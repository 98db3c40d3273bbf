import type { Difference, Pair } from '../diff/place';
import type { View } from '../rules/view';
import { classify, Role } from '../signals/evidence/names';
import { runsOf } from '../text/runs';
import { type Edit, editOf } from './edit';
import { isClockName, namedNoise } from './named-noise';
import type { Noise } from './noise';
import { isTime, RecordingTimes } from './recording-times';
import { Renames } from './renames';
import { isGeneratedRun, isNewId, Replacements } from './replacements';
import { patternOf } from './run-pattern';
import { Warned } from './warned';

const CREATION_TIME = /\b(?:created|creation|inserted|issued)\b/;
const MOST_COVERED = 1000;
const SEARCHED_BYTES = 64 * 1024 * 1024;

/** Judges which of one file's differences look like noise. The times that one batch shows serve the next. */
export class NoiseJudge {
  private readonly times = new RecordingTimes();
  private readonly warned: Warned;
  private replacements = new Replacements();
  /** Whether something moved that moves in every recording. Without that, a new id is more likely an edit. */
  private recordedAgain = false;
  private seen = 0;
  private covered = 0;
  private searched = 0;

  constructor(
    private readonly before: View,
    private readonly after: View,
  ) {
    this.warned = new Warned(after);
  }

  /** The noise that each difference is, if it is any. */
  judge(differences: readonly Difference[]): (Noise | undefined)[] {
    this.seen += differences.length;
    const found = new Map<Difference, Noise>();
    const settle = (edits: readonly Edit[], judge: (edit: Edit) => Noise | undefined): Edit[] =>
      edits.filter((edit) => {
        const noise = judge(edit);
        if (noise) found.set(edit.difference, noise);
        return !noise;
      });

    let open = settle(
      differences.flatMap((difference) => editOf(difference) ?? []),
      (edit) => this.byName(edit),
    );
    const ids = this.gather(open);
    open = settle(open, (edit) =>
      ids.has(edit) ? this.asId(edit) : isTime(edit) ? this.asTime(edit) : this.asText(edit),
    );
    open = settle(open, (edit) => (ids.has(edit) ? undefined : this.asWarned(edit)));
    const renames = new Renames(open);
    settle(open, (edit) => {
      const before = renames.follow(edit.before);
      return before !== edit.before && this.asText({ ...edit, before }) ? { kind: 'renamed' } : undefined;
    });
    return differences.map((difference) =>
      difference.cause === 'encoding' ? { kind: 'encoding' } : found.get(difference),
    );
  }

  /** Noise that a rule already hides still shows that the file was recorded again, and when. */
  noteCovered({ before, after, name }: Pair): void {
    if (this.covered >= MOST_COVERED || before.value.text() === after.value.text()) return;
    this.covered++;
    this.recordedAgain = true;
    const isClock = (classify(name, true).roles | classify(name).roles) & (Role.Clock | Role.Stamp);
    if (isClock) this.times.note({ before: before.value.text(), after: after.value.text() });
  }

  private byName(edit: Edit): Noise | undefined {
    const kind = namedNoise(edit);
    // A length that moves alone is not explained by anything.
    if (!kind || (kind === 'size' && this.seen === 1)) return undefined;
    if (kind === 'time' && isClockName(edit)) this.times.note(edit);
    this.recordedAgain ||= kind !== 'size';
    return { kind };
  }

  /** Notes what each edit says about the others, and gives those that are ids. */
  private gather(edits: readonly Edit[]): Set<Edit> {
    const ids = new Set(edits.filter((edit) => isNewId(edit) && !this.isRepointed(edit)));
    // With no clock, a creation time that moves along with an id or with other noise is the next best thing.
    if (!this.times.known && (ids.size > 0 || this.recordedAgain)) {
      for (const edit of edits) if (CREATION_TIME.test(edit.words) && isTime(edit)) this.times.note(edit);
    }
    this.recordedAgain ||= this.times.known;
    this.replacements = new Replacements();
    for (const edit of edits) {
      if (ids.has(edit)) this.replacements.addId(edit);
      if (!edit.isNumber || ids.has(edit))
        for (const run of runsOf(edit.before, edit.after)) this.replacements.addRun(run);
    }
    return ids;
  }

  /** A reference that went from one thing to another, both of which are in both recordings, is no new id. */
  private isRepointed({ before, after }: Edit): boolean {
    const [olds, news] = [this.before.document.bytes, this.after.document.bytes];
    this.searched += olds.length + news.length;
    return this.searched <= SEARCHED_BYTES && holdsWord(olds, after) && holdsWord(news, before);
  }

  private asId(edit: Edit): Noise | undefined {
    if (this.replacements.successorOf(edit.before)?.after !== edit.after) return undefined;
    const spreads = runsOf(edit.before, edit.after).some((run) => this.replacements.timesSeen(run) > 1);
    return spreads || this.recordedAgain ? { kind: 'id', spreads } : undefined;
  }

  private asTime({ before, after }: Edit): Noise | undefined {
    return this.times.explains(before, after) ? { kind: 'time' } : undefined;
  }

  private asWarned(edit: Edit): Noise | undefined {
    const noise = this.warned.noiseOf(edit);
    return noise?.kind === 'id' && (!this.recordedAgain || this.isRepointed(edit)) ? undefined : noise;
  }

  /** A text is noise only if every stretch in which it differs is explained. */
  private asText(edit: Edit): Noise | undefined {
    if (edit.isNumber) return undefined;
    const regexes = new Set<string>();
    const { followed, source } = this.replacements.follow(edit.before);
    const expected = this.times.advance(followed, edit.after, regexes);
    if (expected === edit.after && regexes.size === 0) return { kind: 'followed', source: source?.difference };
    let [spreads, whole] = [false, false];
    for (const run of expected === edit.after ? [] : runsOf(expected, edit.after)) {
      const repeated = this.replacements.timesSeen(run) > 1;
      const alone = run.after === edit.after;
      if (!isGeneratedRun(run, edit) || !(repeated || (this.recordedAgain && (edit.inHeaders || !alone))))
        return undefined;
      const regex = alone ? undefined : patternOf(run);
      if (regex === undefined) whole = true;
      else regexes.add(regex);
      spreads ||= repeated;
    }
    if (!whole) return { kind: 'generated', regexes: [...regexes], spreads };
    return edit.inHeaders && !spreads ? { kind: 'request' } : { kind: 'id', spreads };
  }
}

function holdsWord(bytes: Buffer, word: string): boolean {
  const at = bytes.indexOf(word);
  return at >= 0 && !/[A-Za-z\d]/.test(String.fromCharCode(bytes[at - 1], bytes[at + word.length]));
}
