import { appendTo } from '../json/built-value';
import { nameStep } from '../json/paths';
import { Role } from './names';
import { MAX_SHAPES, type Shape } from './shape';
import type { Survey } from './survey';

/** What a rule may do harm to: data, ids that are followed, a list whose order counts, what an unopened value hides. */
export type Stake = 'data' | 'ids' | 'list' | 'cover' | `/${string}`;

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

  get selector(): string {
    return this.parent ? this.parent.selector + this.step : '$';
  }

  get step(): string {
    return this.key === undefined ? '[*]' : nameStep(this.key);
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
  add(file: number, survey: Survey): (shape: Shape) => ProjectShape {
    const known = new Map<Shape, ProjectShape>();
    const find = (shape: Shape): ProjectShape => {
      const found = known.get(shape) ?? (shape.parent ? this.childOf(find(shape.parent), shape) : this.top);
      known.set(shape, found);
      return found;
    };
    const noteUpwards = (stake: Stake, shape: Shape): void => {
      for (let at: ProjectShape | undefined = find(shape); at?.note(stake, file); ) at = at.parent;
    };
    if (survey.shapes.length >= MAX_SHAPES) this.unlisted.push(file);
    for (const shape of survey.shapes) {
      if (survey.holdsData(shape)) noteUpwards('data', shape);
      if (survey.holdsIds(shape)) noteUpwards('ids', shape);
      if (shape.holdsPlainList) find(shape).note('list', file);
    }
    for (const shape of survey.exposed.keys()) find(shape).note('cover', file);
    for (const [regex, shapes] of survey.oldTimes) for (const shape of shapes) noteUpwards(`/${regex}`, shape);
    return find;
  }

  /** The shapes that a selector takes if it is made of the last `length` steps of `shape`, at any depth. */
  matching(shape: ProjectShape, length: number): ProjectShape[] {
    const named = namedAncestor(shape);
    const depth = depthOf(shape) - depthOf(named);
    return (this.byName.get(named.key?.toLowerCase() ?? '') ?? []).flatMap((candidate) => {
      let found: ProjectShape | undefined = endsAlike(named, candidate, length - depth) ? candidate : undefined;
      for (let level = 0; level < depth; level++) found = found?.children.get(undefined);
      return found ?? [];
    });
  }

  private childOf(parent: ProjectShape, { key, name }: Shape): ProjectShape {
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

function depthOf({ parent }: ProjectShape): number {
  return parent ? depthOf(parent) + 1 : 0;
}

function endsAlike(shape: ProjectShape | undefined, other: ProjectShape | undefined, length: number): boolean {
  if (length <= 0) return true;
  if (!shape?.parent || !other?.parent) return false;
  // `[*]` takes an object's members too, and a header answers to its name in any case.
  const isAlike = shape.key === undefined || other.key === (other.isHeader ? shape.key.toLowerCase() : shape.key);
  return isAlike && endsAlike(shape.parent, other.parent, length - 1);
}
