import { isPair } from '../diff/place';
import type { Judged } from '../explain/grouping';
import { oncePerObject } from '../json/collections';
import { isContainer } from '../json/value';
import type { Column } from '../recording/column';
import type { Field } from '../recording/field';
import type { Effect } from '../rules/rule';
import type { View } from '../rules/view';
import { fieldAt } from '../scan/fold';
import { Judge } from '../scan/judge';
import { selectorOfColumn } from '../scan/scan';
import type { Finding } from '../signals/signal';
import { Census, type EditedText, type Fate } from './census';
import { choose } from './choosing';
import { Needs } from './needs';
import { type Plan, type PlanLimits, REASONS } from './plan';
import { type ProjectColumn, ProjectColumns } from './project-columns';

/** Each cause that opens a text repeats the rules for all that it exposes, so their number is bounded. */
const MOST_OPENING_CAUSES = 20;

/** The cause of the rules that `init` proposes with no warning, such as those for sizes. */
const DERIVED = 'derived';

/** A change under today's rules, with the key of its group. */
export interface GroupedChange extends Judged {
  readonly groupKey: string;
}

/** The cause under which a plan knows a warning. */
export function causeOfWarning(file: string, selector: string): string {
  return `${file}\n${selector}`;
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

  constructor(private readonly evidence: 'warnings' | 'changes') {}

  /** Adds one fixture, with its changes if it has any. */
  add(path: string, view: View, changes: readonly GroupedChange[] = []): void {
    const file = this.files.push(path) - 1;
    const judge = Judge.of(view);
    const { recording, cover } = judge;
    const fates = this.takeChanges(file, judge, changes);
    const causeAt = oncePerObject((column: Column) => causeOfWarning(path, selectorOfColumn(column)));
    const opened = new Map<ProjectColumn, string[]>();
    const exposed: Field[] = [];
    const need = (cause: string, field: Field, finding: Finding, opening?: Effect): void => {
      for (const { column } of this.needs.add(file, cause, field, finding, recording, opening)) {
        const causes = opened.get(this.columns.of(column)) ?? [];
        if (!causes.includes(cause))
          opened.set(this.columns.of(column), [...causes, cause].slice(0, MOST_OPENING_CAUSES));
      }
    };
    for (const { noise, groupKey, difference } of changes) {
      if (!noise) continue;
      const list = difference.place.opened?.as === 'list' ? difference.place.opened : undefined;
      for (const finding of noise.findings) need(groupKey, noise.field, finding, list);
    }
    const wasRecorded = changes.some(({ noise }) => noise);
    judge.fields.forAll((field) => {
      const found = isContainer(field.value) || recording.isDescription ? [] : judge.findings(field);
      const findings = found.length > 0 ? found.filter(({ whyNoRule }) => whyNoRule === undefined) : found;
      const fate =
        (fates.size > 0 ? fates.get(this.columns.of(field.column))?.get(field.path.join('\n')) : undefined) ??
        (wasRecorded ? 'still' : undefined);
      this.census.count(file, judge, field, findings.length > 0 ? findings : asPartOfTime(judge, field), fate);
      if (field.unopenedAbove && !isContainer(field.value) && cover.hides(field) && !cover.hidesOnceOpened(field))
        exposed.push(field);
      if (this.evidence !== 'warnings' || findings.length === 0 || cover.keeps(field)) return;
      for (const finding of findings) {
        if (!cover.hides(field, finding)) need(finding.isDerived ? DERIVED : causeAt(field.column), field, finding);
      }
    });
    this.keepHidden(file, judge, exposed, opened);
    this.columns.endFile();
  }

  /** The rules for the causes that are wanted. `folded` has the keys of the groups that stayed in the fold. */
  finish(limits: PlanLimits, folded?: ReadonlySet<string>): Plan {
    this.census.unfold(folded);
    const isWanted = (cause: string): boolean =>
      (this.evidence === 'warnings' || folded?.has(cause) === true) && (limits.isWanted?.(cause) ?? true);
    return choose(this.files, this.census, this.needs, { ...limits, isWanted });
  }

  /** The fate of each changed field, by its column and its path. */
  private takeChanges(
    file: number,
    judge: Judge,
    changes: readonly GroupedChange[],
  ): Map<ProjectColumn, Map<string, Fate>> {
    const fates = new Map<ProjectColumn, Map<string, Fate>>();
    for (const { difference, noise, groupKey } of changes) {
      const { op, place, cause } = difference;
      const isAboutHolder = (typeof place.step === 'number' && !isPair(place)) || cause === 'key';
      const changed = isAboutHolder ? place.parent : op === 'changed' || op === 'moved' ? place : undefined;
      const field = noise?.field ?? (changed && fieldAt(judge, changed, 'after'));
      if (!field || cause === 'records') continue;
      const column = this.columns.of(field.column);
      // An item that came or went says nothing about the order of the rest.
      if (!noise && isAboutHolder) column.note(cause === 'key' ? 'keys' : 'runs', file);
      else
        fates.set(
          column,
          (fates.get(column) ?? new Map<string, Fate>()).set(field.path.join('\n'), noise ? 'folded' : 'listed'),
        );
      const edit =
        isPair(place) && place.after.type === 'string' && op === 'changed'
          ? (): EditedText => [
              column,
              file,
              structuredClone(place.before.value.text()),
              structuredClone(place.after.value.text()),
            ]
          : undefined;
      if (noise) this.census.countFolded(groupKey, [column, file], edit);
      else if (edit) this.census.countEdit(edit());
    }
    return fates;
  }

  /** What a pattern hides in an unopened text must stay hidden once a new rule opens it, or no rule may open it. */
  private keepHidden(
    file: number,
    judge: Judge,
    exposed: readonly Field[],
    opened: ReadonlyMap<ProjectColumn, readonly string[]>,
  ): void {
    for (const field of exposed) {
      const holder = this.columns.of((field.unopenedAbove ?? field).column);
      const causes = opened.get(holder) ?? [];
      if (causes.length === 0) holder.note('cover', file);
      const effect = { kind: judge.view.ids.has(field.text) ? 'ids' : 'mask' } as const;
      const finding = {
        effect,
        reason: '',
        signal: { kind: 'repeated-id', summary: REASONS.exposed },
      };
      for (const cause of causes) this.needs.add(file, cause, field, finding, judge.recording);
    }
  }
}

/** What is found in the `second` of a time in parts holds for its other parts too. */
function asPartOfTime(judge: Judge, { parent, value }: Field): readonly Finding[] {
  const index = parent && value.type === 'number' ? parent.members.findIndex(({ key }) => key === 'second') : -1;
  return parent && index >= 0 ? judge.findings(parent.child(index)).filter(({ target }) => target === parent) : [];
}
