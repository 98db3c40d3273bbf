import type { View } from '../rules/view';
import { Clock, isTime } from './clock';
import { type Edit, editOf } from './edit';
import { type Run, runsOf } from './generated-text';
import { TIMES_IN_TEXT } from './moments';
import { isClockName, namedNoise } from './named-noise';
import type { Noise } from './noise';
import type { Difference } from './place';
import { isAddress, isGeneratedRun, isNewId, Replacements } from './replacements';
import { patternOf } from './run-pattern';

const CREATION_TIME = /\b(?:created|creation|inserted|issued)\b/;
const TIME_IN_TEXT = new RegExp(TIMES_IN_TEXT.join('|'), 'g');
const SEARCHED_BYTES = 64 * 1024 * 1024;
const MANY = 3;

/** Judges which of one file's differences look like noise. The clock that one batch shows serves the next. */
export class Judge {
  private readonly clock = new Clock();
  private replacements = new Replacements();
  /** Plain values that became others, such as a login, and that addresses may repeat. */
  private renames = new Map<string, string>();
  /** Whether something moved that moves in every recording. Without that, a new id is more likely an edit. */
  private recordedAgain = false;
  private seen = 0;
  private searched = 0;

  constructor(
    private readonly before: View,
    private readonly after: View,
  ) {}

  /** The noise that each difference is, if it is any. */
  judge(differences: readonly Difference[]): (Noise | undefined)[] {
    this.seen += differences.length;
    const edits = differences.map(editOf);
    const named = edits.map((edit) => edit && namedNoise(edit));
    const rest = edits.filter((edit, at): edit is Edit => edit !== undefined && !named[at]);
    edits.forEach((edit, at) => {
      if (edit && named[at] === 'time' && isClockName(edit)) this.clock.note(edit);
      this.recordedAgain ||= named[at] !== undefined && named[at] !== 'size';
    });
    const ids = this.gather(rest);
    return differences.map(({ cause }, at): Noise | undefined => {
      const [edit, kind] = [edits[at], named[at]];
      if (cause === 'encoding') return { kind: 'encoding' };
      // A length that moves alone is not explained by anything.
      if (kind) return kind === 'size' && this.seen === 1 ? undefined : { kind };
      return edit && (ids.has(edit) ? this.judgeId(edit) : isTime(edit) ? this.judgeTime(edit) : this.judgeText(edit));
    });
  }

  /** Notes what each edit says about the others, and gives those that are ids. */
  private gather(edits: readonly Edit[]): Set<Edit> {
    const ids = new Set(edits.filter((edit) => isNewId(edit) && !this.isRepointed(edit)));
    const created = edits.filter((edit) => CREATION_TIME.test(edit.words) && isTime(edit));
    // With no clock, a creation time that moves along with an id or with other noise is the next best thing.
    if (!this.clock.known && (ids.size > 0 || this.recordedAgain)) for (const edit of created) this.clock.note(edit);
    this.recordedAgain ||= this.clock.known;
    this.renames = new Map();
    this.replacements = new Replacements();
    for (const edit of edits) {
      if (ids.has(edit)) this.replacements.addId(edit);
      else if (/^[\w.-]+$/.test(edit.after) && (!edit.isNumber || /\b(?:id|number)$/.test(edit.words))) this.renames.set(edit.before, edit.after);
      if (!edit.isNumber || ids.has(edit)) for (const run of runsOf(edit.before, edit.after)) this.replacements.addRun(run);
    }
    return ids;
  }

  /** A reference that now names something that was already there, or whose old target is still there, is no new id. */
  private isRepointed({ before, after }: Edit): boolean {
    const [olds, news] = [this.before.document.bytes, this.after.document.bytes];
    this.searched += olds.length + news.length;
    if (this.searched > SEARCHED_BYTES) return false;
    return holdsWord(olds, after) && holdsWord(news, before);
  }

  private judgeId(edit: Edit): Noise | undefined {
    if (this.replacements.successorOf(edit.before)?.after !== edit.after) return undefined;
    const spreads = runsOf(edit.before, edit.after).some((run) => this.replacements.timesSeen(run) > 1);
    return spreads || this.recordedAgain ? { kind: 'id', spreads } : undefined;
  }

  private judgeTime({ before, after }: Edit): Noise | undefined {
    return this.clock.moves(before, after) ? { kind: 'time' } : undefined;
  }

  /** A text is noise only if every stretch in which it differs is explained. */
  private judgeText(edit: Edit): Noise | undefined {
    if (edit.isNumber) return undefined;
    const regexes = new Set<string>();
    const { followed, source } = this.replacements.follow(edit.before);
    const expected = this.moveTimes(followed, edit.after, regexes);
    if (expected === edit.after) return regexes.size > 0 ? { kind: 'generated', regexes: [...regexes] } : { kind: 'followed', source: source?.difference };
    let [renamed, spreads, whole] = [false, false, false];
    for (const run of runsOf(expected, edit.after)) {
      const times = this.replacements.timesSeen(run);
      if (isGeneratedRun(run, edit) && (times > 1 || (this.recordedAgain && (edit.inHeaders || run.after !== edit.after)))) {
        const regex = patternOf(run);
        if (regex !== undefined) regexes.add(regex);
        whole ||= run.after === edit.after || regex === undefined;
        spreads ||= times > 1;
      } else if (this.followsRename(run, edit)) renamed = true;
      else return undefined;
    }
    if (renamed) return { kind: 'renamed' };
    if (edit.inHeaders && !isAddress(edit.after) && !spreads) return { kind: 'request' };
    return whole ? { kind: 'id', spreads } : { kind: 'generated', regexes: [...regexes], spreads };
  }

  private followsRename(run: Run, edit: Edit): boolean {
    return isAddress(edit.after) && this.renames.get(run.before) === run.after && this.replacements.timesSeen(run) > MANY;
  }

  /** An old text with the times that moved with the clock in their new form. Adds their regexes. */
  private moveTimes(before: string, after: string, regexes: Set<string>): string {
    const times = this.clock.known ? after.match(TIME_IN_TEXT) : undefined;
    if (!times) return before;
    let at = 0;
    return before.replace(TIME_IN_TEXT, (old) => {
      const fresh = times.at(at++) ?? old;
      if (fresh === old || !this.clock.moves(old, fresh)) return old;
      regexes.add(TIMES_IN_TEXT[/^\d/.test(old) ? 0 : 1]);
      return fresh;
    });
  }
}

function holdsWord(bytes: Buffer, word: string): boolean {
  const at = bytes.indexOf(word);
  return at >= 0 && !/[A-Za-z\d]/.test(String.fromCharCode(bytes[at - 1], bytes[at + word.length]));
}
