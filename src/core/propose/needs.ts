import type { Field } from '../recording/field';
import { Role } from '../recording/names';
import type { Recording } from '../recording/recording';
import { effectKey } from '../rules/kinds';
import type { Effect } from '../rules/rule';
import { isFollowed } from '../scan/moving-ids';
import type { Finding } from '../signals/signal';
import { evidenceOf } from './evidence';
import { REASONS } from './plan';
import type { ProjectColumn, ProjectColumns } from './project-columns';

/** A placeholder for `latestSince`. The real date is known only once every fixture has been read. */
export const SOME_DAY = 'some day';

/** The cause of the rules that no warning asks for, such as those for sizes. */
export const UNWARNED = 'unwarned';

/** One effect that some files need at one column. */
export class Need {
  /** For each cause, such as a warning or a group of changes, the files in which it calls for this. */
  readonly causes = new Map<string, Set<number>>();
  /** The needs without which this one does nothing. */
  readonly requires = new Set<Need>();
  /** Whether its name alone says that the value moves, so that a pattern for it can take no data. */
  byName = true;
  /** The columns whose values call for it. */
  readonly sources = new Set<ProjectColumn>();
  /** What one recording shows for it. */
  evidence: string | undefined = undefined;
  /** Whether only its moves vouch for a doubtful name. */
  restsOnMoves = false;

  constructor(
    readonly effect: Effect,
    readonly column: ProjectColumn,
    /** A few words to stand beside its rule. */
    readonly summary: string,
    /** The kind of warning that it ends. */
    readonly kind: string,
    private readonly wasDoubtful: boolean,
  ) {}

  /** Whether it may as well hide data, and no earlier recording settles that. */
  get isDoubtful(): boolean {
    return this.wasDoubtful && ![...this.sources].some(({ tally }) => tally.isNoise);
  }

  /** The files that call for it. */
  get files(): Set<number> {
    return new Set([...this.causes.values()].flatMap((numbers) => [...numbers]));
  }

  /** The needs to `keep` what held still, so that its name is never taken for noise again. */
  pins(): Need[] {
    return [...this.sources].flatMap((column) => {
      const evidence = column.isHeader ? undefined : column.tally.stillness;
      if (evidence === undefined) return [];
      const pin = new Need({ kind: 'keep' }, column, REASONS.kept, this.kind, false);
      pin.causes.set(UNWARNED, this.files);
      return Object.assign(pin, { evidence: `${evidence}${/, as .*$/.exec(this.evidence ?? '')?.[0] ?? ''}` });
    });
  }

  /** Whether all that calls for it held still when its files were recorded again. */
  get heldStill(): boolean {
    return (
      this.kind !== '' &&
      this.sources.size > 0 &&
      [...this.sources].every(({ tally, isHeader }) => tally.heldStill(isHeader))
    );
  }
}

/** What else a change in the fold brings. */
export interface NoiseAround {
  /** The rule that it takes to read the value as it was compared. */
  readonly opening: Effect | undefined;
  readonly earlier: Recording | undefined;
}

/** The effects that a project's noise calls for, with those that open the way to it. */
export class Needs {
  private readonly earliest = { writing: Infinity, reading: Infinity };
  private readonly byColumn = new Map<ProjectColumn, Map<string, Need>>();

  constructor(private readonly columns: ProjectColumns) {}

  /** The earliest time that stands in for a clock. What a recording did not update may be years old, so it counts last. */
  get earliestInferred(): number {
    return this.earliest.writing < Infinity ? this.earliest.writing : this.earliest.reading;
  }

  get all(): Need[] {
    return [...this.byColumn.values()].flatMap((needs) => [...needs.values()]);
  }

  /** Notes what covers one finding, and gives the unopened values on the way to it. */
  add(file: number, cause: string, field: Field, finding: Finding, recording: Recording, noise?: NoiseAround): Field[] {
    const opened: Field[] = [];
    const source = this.columns.of(field.column);
    // A change is only wanted if its group stays in the fold, which settles the doubt.
    const isDoubtful = finding.isDoubtful === true && !noise;
    const note = (effect: Effect, at: Field, summary: string, kind = ''): Need => {
      const need = this.needAt(effect, this.columns.of(at.column), summary, kind, isDoubtful);
      if (!finding.isDerived) need.sources.add(source);
      const files = need.causes.get(cause);
      if (files) files.add(file);
      else need.causes.set(cause, new Set([file]));
      return need;
    };
    const openingsTo = (at: Field, skipsUrl = false): Need[] => {
      const above = at.unopenedAbove && at.parent ? openingsTo(at.parent, skipsUrl) : [];
      if (!at.unopened || (skipsUrl && at.unopened.as === 'url')) return above;
      opened.push(at);
      return [...above, note(at.unopened, at, at.unopened.kind === 'headers' ? REASONS.headers : REASONS.opening)];
    };
    const clocks = finding.effect.kind === 'fresh' ? clocksFor(finding, recording) : [];
    const { effect, target } =
      finding.effect.kind === 'fresh' && clocks.length === 0
        ? byPlace(finding, field)
        : { effect: finding.effect, target: finding.target ?? field };
    // A pattern or an id is found in a URL as it is written.
    const isInText = effect.kind === 'patterns' || (isFollowed(finding) && target !== field);
    const need = note(
      effect,
      effect.kind === 'patterns' ? outsideUrl(target) : target,
      finding.signal.summary,
      finding.kind ?? finding.signal.kind,
    );
    need.byName &&= finding.byName === true;
    need.restsOnMoves ||= finding.isDoubtful === true && noise !== undefined;
    need.evidence ??= evidenceOf(field, finding);
    const required = [
      ...openingsTo(field, isInText),
      ...(target === field ? [] : openingsTo(target)),
      ...(noise?.opening ? [note(noise.opening, field, REASONS.opening)] : []),
    ];
    for (const clock of clocks) {
      if (clock.state.has('clock') && !clock.unopenedAbove) continue;
      const { sendsData } = recording.facts;
      const inferredTime = finding.clock ? undefined : recording.facts.inferredTime;
      const kind = sendsData && clock.is(Role.Updated) ? 'writing' : 'reading';
      this.earliest[kind] = Math.min(
        this.earliest[kind],
        inferredTime ?? Infinity,
        noise?.earlier?.facts.inferredTime ?? Infinity,
      );
      const summary = inferredTime === undefined ? REASONS.clock : REASONS.inferredClock;
      required.push(
        ...openingsTo(clock),
        note({ kind: 'clock', ...(inferredTime !== undefined && { latestSince: SOME_DAY }) }, clock, summary),
      );
    }
    for (const other of required) if (other !== need) need.requires.add(other);
    return opened;
  }

  private needAt(effect: Effect, column: ProjectColumn, summary: string, kind: string, isDoubtful: boolean): Need {
    const needs = this.byColumn.get(column) ?? new Map<string, Need>();
    const key = `${effectKey(effect)}${isDoubtful ? '?' : ''}`;
    let need = needs.get(key);
    // What only opened the way for another rule may be warned about in its own right.
    if (need) return need.kind === '' ? Object.assign(need, { kind }) : need;
    need = new Need(structuredClone(effect), column, summary, kind, isDoubtful);
    this.byColumn.set(column, needs.set(key, need));
    return need;
  }
}

/** The fields that a rule must name for a time to be fresh. */
function clocksFor({ clock }: Finding, { facts }: Recording): Field[] {
  return clock ? [clock] : [...facts.clockFields.values()].filter(({ step }) => step !== 'second');
}

/** Where no rule can name the clock, a time or an id is covered by its place. */
function byPlace({ effect, target }: Finding, field: Field): { effect: Effect; target: Field } {
  const id = effect.ids && target?.parent;
  const index = id?.members.findIndex(({ key }) => key === effect.ids?.[0]) ?? -1;
  return id && index >= 0
    ? { effect: { kind: 'ids' }, target: id.child(index) }
    : { effect: { kind: 'times' }, target: field };
}

function outsideUrl(field: Field): Field {
  for (let at = field.unopenedAbove && field.parent; at; at = at.parent) if (at.unopened?.as === 'url') return at;
  return field;
}
