import { appendTo } from '../json/collections';
import type { Column } from '../recording/column';
import { Role } from '../recording/names';
import type { KindRisk } from '../rules/kinds';
import { ANY_ITEM, ANY_MEMBER, isName, type PathShape } from '../text/path-shapes';
import { Tally } from './evidence';

/**
 * What a rule could hide or spoil: any data, a time, a kept field, an id that is followed from there, a plain list, the
 * order or the runs of a list, names that are data, what rules hide in an unopened text, a member beside a fresh time,
 * what one regex takes, or noise that a `keep` would pin.
 */
export type Risk = KindRisk | 'text' | `dated ${string}` | `/${string}`;

/** These are about one list or object, and say nothing of what holds it. */
const LOCAL_RISKS: ReadonlySet<Risk> = new Set(['list', 'order', 'runs', 'keys', 'cover']);

/** One path shape across a project, with the files in which a rule there would do harm. */
export class ProjectColumn {
  readonly children = new Map<string, ProjectColumn>();
  /** Files by number. */
  readonly risks = new Map<Risk, Set<number>>();
  /** For each file with no clock, the latest time at or below here that is data. */
  readonly latestTimes = new Map<number, number>();
  readonly tally = new Tally();
  isHeader = false;
  /** Whether a recorder's table names this very place. */
  isRecorders = false;
  private lastNote: Risk | undefined = undefined;
  private lastFile = -1;

  constructor(
    readonly parent: ProjectColumn | undefined,
    /** As a path shape has it. */
    readonly step: string,
    /** The name itself, where the step is one. */
    readonly key: string | undefined,
  ) {}

  /** The columns from just below the top down to this one. */
  get lineage(): ProjectColumn[] {
    const lineage: ProjectColumn[] = [];
    for (let column = this as ProjectColumn; column.parent; column = column.parent) lineage.push(column);
    return lineage.reverse();
  }

  /** Whether the earlier recordings that were read show each of its values to move each time. */
  get alwaysMoves(): boolean {
    return this.tally.stills === 0 && this.tally.isNoise && !this.risks.has('value');
  }

  /** Itself, or the list that it is an item of. */
  get withoutItems(): ProjectColumn {
    return this.step === ANY_ITEM && this.parent?.parent ? this.parent.withoutItems : this;
  }

  /** Notes a risk here and, unless it is about this value alone, in all that holds it. */
  note(risk: Risk, file: number): void {
    // Files come one after another, and most of a file's notes repeat an earlier one.
    if (this.lastNote === risk && this.lastFile === file) return;
    this.lastNote = risk;
    this.lastFile = file;
    const files = this.risks.get(risk) ?? new Set();
    if (files.has(file)) return;
    this.risks.set(risk, files.add(file));
    if (!LOCAL_RISKS.has(risk)) this.parent?.note(risk, file);
  }

  noteLatest(time: number, file: number): void {
    if (time <= (this.latestTimes.get(file) ?? 0)) return;
    this.latestTimes.set(file, time);
    this.parent?.noteLatest(time, file);
  }
}

/** What the files of a project hold at each path shape: enough to tell what a selector would hide, without the files. */
export class ProjectColumns {
  readonly top = new ProjectColumn(undefined, '', undefined);
  private readonly byName = new Map<string, ProjectColumn[]>();
  private readonly known = new Map<Column, ProjectColumn>();

  /** Lets go of the columns of the files so far. */
  endFile(): void {
    this.known.clear();
  }

  /** The project's column for one file's. */
  of(column: Column): ProjectColumn {
    if (!column.parent) return this.top;
    let found = this.known.get(column);
    if (found) return found;
    const parent = this.of(column.parent);
    const { step } = column;
    found = parent.children.get(step);
    if (!found) {
      const key = isName(step) ? structuredClone(column.key) : undefined;
      parent.children.set(step, (found = new ProjectColumn(parent, step, key)));
      if (key !== undefined) appendTo(this.byName, key.toLowerCase(), found);
    }
    found.isHeader ||= (column.name.roles & Role.Header) !== 0;
    found.isRecorders ||= column.node?.part !== undefined || column.holdsExchanges;
    this.known.set(column, found);
    return found;
  }

  /** The columns that `$..` and these steps would take; the first step is a name. With `wild`, `[*]` takes members too. */
  endingIn(tail: readonly ProjectColumn[], wild: boolean): ProjectColumn[] {
    // Starting from the rarest name keeps this quick where thousands of paths end alike.
    const lists = tail.map(({ key }) => (key === undefined ? undefined : (this.byName.get(key.toLowerCase()) ?? [])));
    const sizes = lists.map((list) => list?.length ?? Infinity);
    const rarest = sizes.indexOf(Math.min(...sizes));
    const endsIn = (column: ProjectColumn | undefined, last: number): boolean =>
      last < 0 || (column?.parent !== undefined && takes(tail[last], column, wild) && endsIn(column.parent, last - 1));
    return descend(
      (lists[rarest] ?? []).filter((column) => endsIn(column, rarest)),
      tail.slice(rarest + 1),
      wild,
    );
  }

  /** The columns that `$` and these steps would take. */
  at(lineage: readonly ProjectColumn[], wild: boolean): ProjectColumn[] {
    return descend([this.top], lineage, wild);
  }
}

/** The steps of some columns. */
export function shapeOfColumns(columns: readonly ProjectColumn[]): PathShape {
  return columns.map(({ step }) => step);
}

/** A header answers to its name in any case. */
function takes({ step, key }: ProjectColumn, column: ProjectColumn, wild: boolean): boolean {
  if (key === undefined) return step === ANY_MEMBER || wild || column.step === ANY_ITEM;
  return column.key === (column.isHeader ? key.toLowerCase() : key);
}

function descend(from: ProjectColumn[], steps: readonly ProjectColumn[], wild: boolean): ProjectColumn[] {
  const taken = ({ children }: ProjectColumn, step: ProjectColumn): ProjectColumn[] => {
    const isOne = step.key !== undefined || (step.step === ANY_ITEM && !wild);
    const candidates = isOne
      ? [...new Set([step.step, step.step.toLowerCase()])].flatMap((each) => children.get(each) ?? [])
      : [...children.values()];
    return candidates.filter((child) => takes(step, child, wild));
  };
  return steps.reduce((columns, step) => columns.flatMap((column) => taken(column, step)), from);
}
