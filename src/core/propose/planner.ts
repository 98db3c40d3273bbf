import { type Difference, isPair } from '../diff/place';
import { once, oncePerObject } from '../json/collections';
import { isContainer } from '../json/value';
import type { Column } from '../recording/column';
import type { Field } from '../recording/field';
import { Role } from '../recording/names';
import { hasDistance } from '../rules/distances';
import type { View } from '../rules/view';
import { fieldAt } from '../scan/fold';
import { Judge } from '../scan/judge';
import { sampleOf } from '../scan/samples';
import { selectorOfColumn } from '../scan/scan';
import { isData } from '../signals/ask';
import type { Finding } from '../signals/signal';
import { Census, type EditedText, type Holder } from './census';
import { choose } from './choosing';
import { type GroupedChange, type Movement, restlessFinding } from './evidence';
import { Needs, type NoiseAround, UNWARNED } from './needs';
import { type Plan, type PlanLimits, REASONS } from './plan';
import { type ProjectColumn, ProjectColumns } from './project-columns';

/** Each cause that opens a text repeats the rules for all that it exposes, so their number is bounded. */
const MOST_OPENING_CAUSES = 20;

/** The cause under which a plan knows a warning. */
export function causeOfWarning(file: string, selector: string): string {
  return `${file}\n${selector}`;
}

/** One file, while it is being added. */
interface Entry {
  readonly file: number;
  readonly judge: Judge;
  /** For each text that a new rule would open, the causes that call for that. */
  readonly opened: Map<ProjectColumn, string[]>;
}

/**
 * Turns evidence, from warnings or from changes, into few rules that hide data in no fixture. Add every fixture of the
 * project, those with no noise too: their data is what keeps a rule narrow. It keeps no document.
 */
export class Planner {
  private readonly files: string[] = [];
  private readonly columns = new ProjectColumns();
  private readonly census = new Census(this.columns);
  private readonly needs = new Needs(this.columns);
  private readonly groupKeys = new Set<string>();

  constructor(private readonly evidence: 'warnings' | 'changes') {}

  /**
   * Adds one fixture, with its changes since so many earlier `recordings`. Add those with earlier recordings first,
   * since what they show holds for the rest.
   */
  add(
    path: string,
    view: View,
    changes: readonly GroupedChange[] = [],
    recordings = changes.some(({ noise }) => noise) ? 1 : 0,
  ): void {
    const judge = Judge.of(view);
    const entry: Entry = { file: this.files.push(path) - 1, judge, opened: new Map() };
    const { recording, cover } = judge;
    const movements = this.takeChanges(entry, changes);
    const causeAt = oncePerObject((column: Column) => causeOfWarning(path, selectorOfColumn(column)));
    const arrivals = arrivalsAmong(judge, changes);
    const exposed: Field[] = [];
    judge.fields.forAll((field) => {
      const isScalar = !isContainer(field.value);
      const column = this.columns.of(field.column);
      const movement = movements.get(column)?.get(field.path.join('\n'));
      const own = isScalar && !recording.isDescription ? judge.findings(field) : [];
      const times = recordings - timesAbsent(field, arrivals);
      if (times > 0 && (isScalar || movement) && !cover.hidesAll(field))
        column.tally.add(movement, times, own.length > 0);
      if (field.unopenedAbove && isScalar && cover.hides(field) && !cover.hidesOnceOpened(field)) exposed.push(field);
      if (this.evidence === 'changes') {
        const fate = movement ? (movement.isListed ? 'listed' : 'folded') : recordings > 0 ? 'still' : undefined;
        this.census.count(entry.file, judge, field, own.length > 0 ? own : asPartOfTime(judge, field), fate);
        return;
      }
      const findings = this.withHistory(entry, field, own, movement, recordings);
      const isShownToMove =
        findings.length === 0 && (movement ? movement.folded.length > 0 : recordings === 0 && column.alwaysMoves);
      const fate = isShownToMove ? 'folded' : undefined;
      this.census.count(entry.file, judge, field, findings.length > 0 ? findings : asPartOfTime(judge, field), fate);
      if (findings.length === 0 || cover.keeps(field)) return;
      for (const finding of findings.filter((each) => !cover.hides(field, each)))
        this.need(entry, finding.isDerived === true ? UNWARNED : causeAt(field.column), field, finding);
    });
    this.keepHidden(entry, exposed);
    this.columns.endFile();
  }

  /** The rules for the causes that are wanted. `folded` has the keys of the groups that stayed in the fold. */
  finish(limits: PlanLimits, folded?: ReadonlySet<string>): Plan {
    this.census.unfold(folded);
    const isWanted = (cause: string): boolean =>
      (!this.groupKeys.has(cause) || folded?.has(cause) === true) && (limits.isWanted?.(cause) ?? true);
    return choose(this.files, this.census, this.needs, { ...limits, isWanted });
  }

  /** A value's findings, where earlier recordings have their say too. */
  private withHistory(
    entry: Entry,
    field: Field,
    own: readonly Finding[],
    movement: Movement | undefined,
    recordings: number,
  ): readonly Finding[] {
    if (!movement) return own;
    const shown = movement.folded.flatMap(({ noise }) => noise?.findings ?? []);
    // A distance that one recording shows may be chance.
    const wandering = shown.find(({ effect, strength }) => effect.kind === 'times' && !strength);
    if (own.length > 0) return wandering && hasDistance(own[0].effect) ? [wandering] : own;
    for (const change of movement.folded) this.takeNoise(entry, change);
    const restless =
      shown.length === 0 && !isData(field, entry.judge.recording)
        ? restlessFinding(field, movement, recordings)
        : undefined;
    return restless ? [restless] : own;
  }

  private need(
    { file, judge, opened }: Entry,
    cause: string,
    field: Field,
    finding: Finding,
    noise?: NoiseAround,
  ): void {
    for (const { column } of this.needs.add(file, cause, field, finding, judge.recording, noise)) {
      const holder = this.columns.of(column);
      const causes = opened.get(holder) ?? [];
      if (!causes.includes(cause) && causes.length < MOST_OPENING_CAUSES) opened.set(holder, [...causes, cause]);
    }
  }

  /** Notes what covers a change in the fold, and what it would be as data if its group is listed after all. */
  private takeNoise(entry: Entry, { noise, groupKey, difference }: GroupedChange): void {
    if (!noise) return;
    const { opened } = difference.place;
    const around = { opening: opened?.as === 'list' ? opened : undefined, earlier: noise.earlier };
    const holder = [this.columns.of(noise.field.column), entry.file] as const;
    this.groupKeys.add(groupKey);
    for (const finding of noise.findings) this.need(entry, groupKey, noise.field, finding, around);
    this.census.countFolded(groupKey, holder, () => editedText(holder, difference));
  }

  /** What each changed field did, by its column and its path. */
  private takeChanges(entry: Entry, changes: readonly GroupedChange[]): Map<ProjectColumn, Map<string, Movement>> {
    const { file, judge } = entry;
    const isToday = this.evidence === 'changes';
    const movements = new Map<ProjectColumn, Map<string, Movement>>();
    for (const change of changes) {
      const { difference, noise } = change;
      const { op, place, cause } = difference;
      const isAboutHolder = (typeof place.step === 'number' && !isPair(place)) || cause === 'key';
      const changed = isAboutHolder ? place.parent : op === 'changed' || op === 'moved' ? place : undefined;
      const field = noise?.field ?? (changed && fieldAt(judge, changed, 'after'));
      if (!field) continue;
      const column = this.columns.of(field.column);
      // An item that came or went says nothing about the order of the rest.
      if (!noise && isAboutHolder) {
        if (isToday) column.note(cause === 'key' ? 'keys' : 'runs', file);
        continue;
      }
      const byPath = movements.get(column) ?? new Map<string, Movement>();
      const path = field.path.join('\n');
      const movement = byPath.get(path) ?? { olds: new Set(), folded: [], isListed: false, sample: undefined };
      movements.set(column, byPath.set(path, movement));
      const old =
        isPair(place) && !isContainer(place.before) && !isContainer(field.value)
          ? place.before.value.text()
          : undefined;
      movement.olds.add(old ?? '');
      if (old !== undefined) movement.sample ??= once(() => `${sampleOf(field, old)} → ${sampleOf(field, field.text)}`);
      movement.isListed ||= !noise;
      if (noise) movement.folded.push(change);
      if (!isToday) continue;
      const edit = noise ? undefined : editedText([column, file], difference);
      if (edit) this.census.countEdit(edit);
      this.takeNoise(entry, change);
    }
    return movements;
  }

  /** What a pattern hides in an unopened text must stay hidden once a new rule opens it, or no rule may open it. */
  private keepHidden({ file, judge, opened }: Entry, exposed: readonly Field[]): void {
    for (const field of exposed) {
      const holder = this.columns.of((field.unopenedAbove ?? field).column);
      const causes = opened.get(holder) ?? [];
      if (causes.length === 0) holder.note('cover', file);
      const effect = { kind: judge.view.ids.has(field.text) ? 'ids' : 'mask' } as const;
      const finding = { effect, reason: REASONS.exposed, signal: { kind: 'repeated-id', summary: REASONS.exposed } };
      for (const cause of causes) this.needs.add(file, cause, field, finding, judge.recording);
    }
  }
}

/** For each value that came, how many earlier recordings lacked it. */
function arrivalsAmong(judge: Judge, changes: readonly GroupedChange[]): Map<Field, number> {
  const arrivals = new Map<Field, number>();
  for (const { difference } of changes) {
    const field =
      difference.op === 'added' || difference.op === 'retyped' ? fieldAt(judge, difference.place, 'after') : undefined;
    if (field) arrivals.set(field, (arrivals.get(field) ?? 0) + 1);
  }
  return arrivals;
}

/** What was not there did not hold still. */
function timesAbsent(field: Field | undefined, arrivals: ReadonlyMap<Field, number>): number {
  return field && arrivals.size > 0 ? (arrivals.get(field) ?? 0) + timesAbsent(field.parent, arrivals) : 0;
}

function editedText(holder: Holder, { op, place }: Difference): EditedText | undefined {
  if (op !== 'changed' || !isPair(place) || place.after.type !== 'string') return undefined;
  return [...holder, structuredClone(place.before.value.text()), structuredClone(place.after.value.text())];
}

/** What is found in the `second` of a time in parts holds for its other parts too. */
function asPartOfTime(judge: Judge, { parent, value }: Field): readonly Finding[] {
  const second = value.type === 'number' && parent?.is(Role.Time | Role.Created) ? parent.at('second') : undefined;
  return second ? judge.findings(second).filter(({ target }) => target === parent) : [];
}
