import type { Field } from '../recording/field';
import { Role } from '../recording/names';
import type { Recording } from '../recording/recording';
import { effectKey } from '../rules/kinds';
import type { Effect } from '../rules/rule';
import { isFollowed } from '../scan/moving-ids';
import type { Finding } from '../signals/signal';
import { REASONS } from './plan';
import type { ProjectColumn, ProjectColumns } from './project-columns';

/** A placeholder for `latestSince`. The real date is known only once every fixture has been read. */
export const SOME_DAY = 'some day';

/** One effect that some files need at one column. */
export class Need {
  /** For each cause, such as a warning or a group of changes, the files in which it calls for this. */
  readonly causes = new Map<string, Set<number>>();
  /** The needs without which this one does nothing. */
  readonly requires = new Set<Need>();
  /** Whether its name alone says that the value moves, so that a pattern for it can take no data. */
  byName = true;

  constructor(
    readonly effect: Effect,
    readonly column: ProjectColumn,
    /** A few words to stand beside its rule. */
    readonly summary: string,
    /** The kind of warning that it ends. */
    readonly kind: string,
  ) {}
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
  add(file: number, cause: string, field: Field, finding: Finding, recording: Recording, opening?: Effect): Field[] {
    const opened: Field[] = [];
    const note = (effect: Effect, at: Field, summary: string, kind = ''): Need => {
      const need = this.needAt(effect, this.columns.of(at.column), summary, kind);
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
    const clocks =
      finding.effect.kind === 'fresh'
        ? [...recording.facts.clockFields.values()].filter(({ step }) => step !== 'second')
        : [];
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
    const required = [
      ...openingsTo(field, isInText),
      ...(target === field ? [] : openingsTo(target)),
      ...(opening ? [note(opening, field, REASONS.opening)] : []),
    ];
    for (const clock of clocks) {
      if (clock.state.has('clock') && !clock.unopenedAbove) continue;
      const { inferredTime, sendsData } = recording.facts;
      const kind = sendsData && clock.is(Role.Updated) ? 'writing' : 'reading';
      this.earliest[kind] = Math.min(this.earliest[kind], inferredTime ?? Infinity);
      const summary = inferredTime === undefined ? REASONS.clock : REASONS.inferredClock;
      required.push(
        ...openingsTo(clock),
        note({ kind: 'clock', ...(inferredTime !== undefined && { latestSince: SOME_DAY }) }, clock, summary),
      );
    }
    for (const other of required) if (other !== need) need.requires.add(other);
    return opened;
  }

  private needAt(effect: Effect, column: ProjectColumn, summary: string, kind: string): Need {
    const needs = this.byColumn.get(column) ?? new Map<string, Need>();
    const key = effectKey(effect);
    let need = needs.get(key);
    if (need) return need;
    need = new Need(structuredClone(effect), column, summary, kind);
    this.byColumn.set(column, needs.set(key, need));
    return need;
  }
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
