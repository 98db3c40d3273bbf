import { appendTo } from '../json/collections';
import { isContainer } from '../json/value';
import type { Column } from '../recording/column';
import type { Field } from '../recording/field';
import { Role } from '../recording/names';
import { timeOf } from '../recording/surroundings';
import { isFollowable } from '../rules/ids';
import { compilePattern } from '../rules/patterns';
import { KIND_BITS } from '../rules/rule-set';
import type { Judge } from '../scan/judge';
import { isFollowed } from '../scan/moving-ids';
import { isBlank, isData } from '../signals/ask';
import { creationOf } from '../signals/creation';
import { hasMeaningfulOrder } from '../signals/rearrangements';
import type { Finding } from '../signals/signal';
import { isDataKey } from '../text/path-shapes';
import type { ProjectColumn, ProjectColumns, Risk } from './project-columns';

/** These bound memory. Past either, a column's texts are taken to match any pattern, which is the safe side. */
const MOST_TEXT_UNITS = 64 * 1024 * 1024;
const MOST_FOLDED_EDITS = 20;
/** Testing each member of a longer list for sorting would be slow. */
const LONGEST_SORT_CHECK = 1000;
const HIDES_ANY_VALUE = KIND_BITS.deny | KIND_BITS.mask | KIND_BITS.ids;
const MAY_MATCH = /\d|=|[a-z][A-Z]/;

/** What became of a field between two recordings. */
export type Fate = 'folded' | 'listed' | 'still';

/** A column of one file. */
export type Holder = readonly [column: ProjectColumn, file: number];

/** A text before and after a change. */
export type EditedText = readonly [...Holder, before: string, after: string];

/** Counts what is data in a project's files, which is what a rule must not hide. */
export class Census {
  /** Texts that are data, less the pieces of them that are noise: what a pattern could take. */
  private readonly texts = new Map<string, Holder[]>();
  private readonly editedTexts: EditedText[] = [];
  private readonly folded = new Map<string, { places: Map<ProjectColumn, Set<number>>; edits: EditedText[] }>();
  /** By column, the risks of values that are noise only if that column is shown to move. */
  private readonly doubts = new Map<ProjectColumn, Map<string, readonly [...Holder, Risk]>>();
  private textUnits = 0;

  constructor(readonly columns: ProjectColumns) {}

  /** Counts one value. `fate` is absent where its file was not recorded again. */
  count(file: number, judge: Judge, field: Field, findings: readonly Finding[], fate: Fate | undefined): void {
    const column = this.columns.of(field.column);
    const isKept = judge.cover.keeps(field);
    if (isContainer(field.value)) {
      this.countContainer(file, column, field, isKept || fate === 'listed');
      return;
    }
    if (isKept) column.note('kept', file);
    const whole = findings.length > 0 && !findings[0].piece ? findings[0] : undefined;
    if ((whole && isFollowed(whole) && whole.kind !== 'repeated-id') || judge.cover.leadsId(field))
      column.note('ids', file);
    const verdict =
      isKept || fate === 'listed' ? 'data' : fate === 'folded' ? 'noise' : verdictOn(judge, field, whole, fate);
    if (verdict === 'noise') return;
    const note = (at: ProjectColumn, risk: Risk): void => {
      if (verdict === 'data') at.note(risk, file);
      else
        this.doubts.set(
          column,
          (this.doubts.get(column) ?? new Map<string, [...Holder, Risk]>()).set(`${file} ${risk}`, [at, file, risk]),
        );
    };
    note(column, 'value');
    // A rule that cannot reach this data now would, once another opens the way.
    if (field.unopenedAbove && field.state.effects & HIDES_ANY_VALUE && !judge.cover.hides(field))
      note(this.columns.of(field.unopenedAbove.column), 'cover');
    const time = timeOf(field);
    if (time !== undefined) note(column, 'time');
    if (time !== undefined && (!judge.recording.hasClock || judge.recording.isClockInDoubt) && verdict === 'data')
      column.noteLatest(time, file);
    const isSerial = field.is(Role.OwnId) && /^\d+$/.test(field.text);
    const creation =
      typeof field.step === 'string' && !isSerial ? creationOf(field.parent, judge.recording) : undefined;
    if (creation?.isFresh && creation.field && !isKept && (fate !== 'listed' || !field.is(Role.OwnId)))
      note(this.columns.of(creation.field.column), `dated ${String(field.step)}`);
    if (field.value.type === 'string' && verdict === 'data')
      this.countText([column, file], field.text, isKept ? [] : findings);
  }

  /** Counts as data the doubtful values of each column that nothing has shown to move. */
  settleDoubts(): void {
    for (const [column, risks] of this.doubts)
      if (!column.tally.isNoise) for (const [at, file, risk] of risks.values()) at.note(risk, file);
  }

  /** Notes a listed change to a text, which no pattern may hide. */
  countEdit(edit: EditedText): void {
    const [column, file, before, after] = edit;
    if (this.spend([column, file], before + after)) this.editedTexts.push(edit);
  }

  /** Notes a change in the fold, in case its group is listed after all. */
  countFolded(groupKey: string, [column, file]: Holder, edited: () => EditedText | undefined): void {
    const group = this.folded.get(groupKey) ?? { places: new Map<ProjectColumn, Set<number>>(), edits: [] };
    this.folded.set(groupKey, group);
    group.places.set(column, (group.places.get(column) ?? new Set<number>()).add(file));
    const edit = group.edits.length <= MOST_FOLDED_EDITS ? edited() : undefined;
    if (edit) group.edits.push(edit);
  }

  /** Counts as data the changes of each group that did not stay in the fold. */
  unfold(stayed: ReadonlySet<string> | undefined): void {
    for (const [key, { places, edits }] of this.folded) {
      if (stayed?.has(key)) continue;
      const risks: Risk[] = ['value', 'time', 'order', 'runs', 'keys'];
      if (edits.length > MOST_FOLDED_EDITS) risks.push('text');
      for (const edit of edits) this.countEdit(edit);
      for (const [column, files] of places) for (const file of files) for (const risk of risks) column.note(risk, file);
    }
  }

  /** Works out where a regex would take data. One for a value that its name marks can only hide a listed change. */
  tryPattern(regex: string, byName: boolean): void {
    const pattern = compilePattern(regex);
    const without = (text: string): string => pattern.matcher(text).replaceAll('');
    for (const [column, file, before, after] of this.editedTexts)
      if (without(before) === without(after)) column.note(`/${regex}`, file);
    if (byName) return;
    for (const [text, holders] of this.texts)
      if (pattern.test(text)) for (const [column, file] of holders) column.note(`/${regex}`, file);
  }

  private countContainer(file: number, column: ProjectColumn, field: Field, isGuarded: boolean): void {
    const { value } = field;
    if (value.type === 'object') {
      const isName = ({ key = '' }: Column): boolean => isGuarded || (isFollowable(key) && !isDataKey(key));
      if (field.columns.some(isName)) column.note('keys', file);
      return;
    }
    if (value.size > 0 && !value.format) column.note('list', file);
    if (isGuarded) column.note('runs', file);
    const isChecked = value.format !== undefined || (value.size > 1 && value.size <= LONGEST_SORT_CHECK);
    if (isGuarded || (!field.is(Role.Header) && isChecked && hasMeaningfulOrder(field, value)))
      column.note('order', file);
  }

  private countText(holder: Holder, text: string, pieces: readonly Finding[]): void {
    if (!MAY_MATCH.test(text)) return;
    let rest = text;
    for (const { piece } of pieces)
      if (piece) rest = rest.slice(0, piece.start) + ' '.repeat(piece.end - piece.start) + rest.slice(piece.end);
    const last = this.texts.get(rest)?.at(-1);
    if (last?.[0] === holder[0] && last[1] === holder[1]) return;
    if (last) appendTo(this.texts, rest, holder);
    else if (this.spend(holder, rest)) this.texts.set(Buffer.from(rest).toString(), [holder]);
  }

  /** Past the limit, a column's texts are taken to match any pattern. */
  private spend([column, file]: Holder, text: string): boolean {
    this.textUnits += text.length;
    if (this.textUnits <= MOST_TEXT_UNITS) return true;
    column.note('text', file);
    return false;
  }
}

/** What held still through a new recording is data, unless it may only have happened to. */
function verdictOn(
  judge: Judge,
  field: Field,
  whole: Finding | undefined,
  fate: 'still' | undefined,
): 'noise' | 'doubt' | 'data' {
  if (whole && !whole.isDoubtful && (fate !== 'still' || whole.isDerived === true || field.is(Role.Header)))
    return 'noise';
  if (judge.cover.hides(field) || (isBlank(field) && !isData(field, judge.recording))) return 'noise';
  const wouldHaveMoved = whole?.isDoubtful === true || whole?.effect.kind === 'ids' || whole?.effect.kind === 'times';
  return !whole || (fate === 'still' && wouldHaveMoved) ? 'data' : 'doubt';
}
