import { appendTo } from '../json/built-value';
import type { FileScan } from '../scan/file-scan';
import { MAX_COLUMNS, type Column } from '../signals/evidence/column';
import { Role } from '../signals/evidence/names';

/**
 * What a rule may do harm to: data, ids that are followed, a list whose order counts, what is hidden in an unopened
 * value, or text that a regex would take.
 */
export type Stake = 'data' | 'ids' | 'list' | 'cover' | `/${string}`;

/** A member's name, or none for any item. */
export type Step = string | undefined;

/** How an absent step is spelt: `[*]` takes an object's members too, and `[:]` does not. */
export type AnyItem = '[*]' | '[:]';

/** A path shape across a project, with the files that have something at stake at or below it. */
export class ProjectShape {
  readonly children = new Map<string | undefined, ProjectShape>();
  /** Files by number, in rising order. */
  readonly stakes = new Map<Stake, number[]>();
  isHeader = false;

  constructor(
    readonly parent: ProjectShape | undefined,
    /** Absent for the top value and for a list's items. */
    readonly key: string | undefined,
  ) {}

  get steps(): Step[] {
    return this.parent ? [...this.parent.steps, this.key] : [];
  }

  /** Notes a file's stake here, and says whether that is news. */
  note(stake: Stake, file: number): boolean {
    if (this.stakes.get(stake)?.at(-1) === file) return false;
    appendTo(this.stakes, stake, file);
    return true;
  }
}

/** What the files of a project hold at each shape: enough to tell what a selector would hide, without the files. */
export class ProjectShapes {
  readonly top = new ProjectShape(undefined, undefined);
  /** Files with too many shapes to list. Any wider selector might hide their data. */
  readonly unlisted: number[] = [];
  private readonly byName = new Map<string, ProjectShape[]>();

  /** Adds a file, and gives the way from its shapes to the project's. */
  add(file: number, survey: FileScan): (shape: Column) => ProjectShape {
    const known = new Map<Column, ProjectShape>();
    const find = (shape: Column): ProjectShape => {
      const found = known.get(shape) ?? (shape.parent ? this.childOf(find(shape.parent), shape) : this.top);
      known.set(shape, found);
      return found;
    };
    const noteUpwards = (stake: Stake, shape: Column): void => {
      for (let at: ProjectShape | undefined = find(shape); at?.note(stake, file);) at = at.parent;
    };
    if (survey.columns.length >= MAX_COLUMNS) this.unlisted.push(file);
    for (const shape of survey.columns) {
      if (survey.holdsData(shape)) noteUpwards('data', shape);
      if (survey.holdsIds(shape)) noteUpwards('ids', shape);
      if (shape.holdsPlainList) find(shape).note('list', file);
    }
    for (const shape of survey.exposed.keys()) find(shape).note('cover', file);
    for (const [hazard, shapes] of survey.hazards()) for (const shape of shapes) noteUpwards(`/${hazard}`, shape);
    return find;
  }

  /** The shapes that `$..` and these steps would take. At least one step is a name. */
  endingIn(steps: readonly Step[], anyItem: AnyItem): ProjectShape[] {
    // Starting from the rarest name keeps this quick where thousands of paths end alike.
    const lists = steps.map((step) => (step === undefined ? undefined : (this.byName.get(step.toLowerCase()) ?? [])));
    const sizes = lists.map((list) => list?.length ?? Infinity);
    const rarest = sizes.indexOf(Math.min(...sizes));
    return descend(
      (lists[rarest] ?? []).filter((shape) => endsIn(shape, steps, rarest, anyItem)),
      steps.slice(rarest + 1),
      anyItem,
    );
  }

  /** The shapes that `$` and these steps would take. */
  at(steps: readonly Step[], anyItem: AnyItem): ProjectShape[] {
    return descend([this.top], steps, anyItem);
  }

  private childOf(parent: ProjectShape, { key, name }: Column): ProjectShape {
    let child = parent.children.get(key);
    if (!child) {
      parent.children.set(key, (child = new ProjectShape(parent, key)));
      if (key !== undefined) appendTo(this.byName, key.toLowerCase(), child);
    }
    child.isHeader ||= (name.roles & Role.Header) !== 0;
    return child;
  }
}

/** The shape itself, or the nearest list above it that has a name. */
export function namedAncestor(shape: ProjectShape): ProjectShape {
  return shape.key === undefined && shape.parent ? namedAncestor(shape.parent) : shape;
}

/** A header answers to its name in any case. */
function isTaken({ key, isHeader }: ProjectShape, step: Step, anyItem: AnyItem): boolean {
  if (step === undefined) return key === undefined || anyItem === '[*]';
  return key === (isHeader ? step.toLowerCase() : step);
}

function endsIn(shape: ProjectShape, steps: readonly Step[], last: number, anyItem: AnyItem): boolean {
  if (last < 0) return true;
  return (
    shape.parent !== undefined && isTaken(shape, steps[last], anyItem) && endsIn(shape.parent, steps, last - 1, anyItem)
  );
}

function descend(from: ProjectShape[], steps: readonly Step[], anyItem: AnyItem): ProjectShape[] {
  const childrenTaken = ({ children }: ProjectShape, step: Step): ProjectShape[] => {
    const candidates =
      step === undefined
        ? [...children.values()]
        : [step, step.toLowerCase()].flatMap((key) => children.get(key) ?? []);
    return [...new Set(candidates)].filter((child) => isTaken(child, step, anyItem));
  };
  return steps.reduce((shapes, step) => shapes.flatMap((shape) => childrenTaken(shape, step)), from);
}
