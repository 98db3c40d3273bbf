import { KINDS } from '../rules/kinds';
import type { Effect } from '../rules/rule';
import { nameSelector } from '../rules/selector';
import { ANY_ITEM, anywhere, exactly } from '../text/path-shapes';
import { readTime } from '../text/times';
import { type ProjectColumn, type ProjectColumns, type Risk, shapeOfColumns } from './project-columns';

/** Names that any later fixture may use for data, so that a rule says where they stand. */
const COMMON_NAMES = new Set(
  (
    '_id id uuid uid key name value values time date age url text data string content response request duration ' +
    'wait send receive connect connection used reset remaining token sha initial equalto exactmatch signature ' +
    'code number items size address query body t ts exp iat nbf start end from to callback via server allow vary'
  ).split(' '),
);
/** A longer ending is no easier to read than the whole path. */
const LONGEST_TAIL = 4;

/** A selector that would serve, with the files in which it would do harm. */
export interface Choice {
  readonly selector: string;
  readonly harmed: ReadonlySet<number>;
}

/** The one writer of selectors: the ways in which one effect can reach a column. None has an index, an id or a secret. */
export class Selectors {
  private readonly risks: readonly Risk[];
  private readonly known = new Map<string, Choice>();

  constructor(
    private readonly columns: ProjectColumns,
    private readonly effect: Effect,
  ) {
    const { kind, regex, ids, latestSince } = effect;
    const dated = ids?.map((name): Risk => `dated ${name}`);
    this.risks =
      regex !== undefined
        ? ['kept', 'text', `/${regex}`]
        : (dated ?? (latestSince === undefined ? (KINDS[kind].risks ?? []) : []));
  }

  /** The whole file. */
  everything(): Choice {
    return this.choice([], exactly, () => [this.columns.top]);
  }

  /** Widest first: the bare name, longer and longer endings of the path, then all of it. */
  *for(given: ProjectColumn): Generator<Choice> {
    // A rule that hides reaches a list's items from the list; one that opens does not.
    const column = KINDS[this.effect.kind].reachesBelow === true && !this.effect.ids ? given.withoutItems : given;
    // What a recorder writes is always in the same place, and a whole path is the quickest to match.
    const isFixed =
      column.isRecorders || (this.effect.kind === 'clock' && column.isHeader && column.parent?.isRecorders);
    const tail: ProjectColumn[] = [];
    for (let first = column; !isFixed && first.parent && tail.length < LONGEST_TAIL; first = first.parent) {
      tail.unshift(first);
      const { key } = first;
      if (key === undefined || (tail.length === 1 && COMMON_NAMES.has(key.toLowerCase()))) continue;
      yield this.choice(tail, tail.length === 1 ? () => nameSelector(key) : anywhere, (wild) =>
        this.columns.endingIn(tail, wild),
      );
    }
    const { lineage } = column;
    yield this.choice(lineage, exactly, (wild) => this.columns.at(lineage, wild));
    // Where the name is a list here and data elsewhere, only the items will do.
    if (column !== given) yield this.choice(given.lineage, exactly, (wild) => this.columns.at(given.lineage, wild));
  }

  /** The familiar `[*]` is used wherever it takes no more than `[:]`, which leaves an object's members alone. */
  private choice(
    steps: readonly ProjectColumn[],
    spell: (shape: readonly string[]) => string,
    taken: (wild: boolean) => readonly ProjectColumn[],
  ): Choice {
    const shape = shapeOfColumns(steps);
    const plain = spell(shape);
    let choice = this.known.get(plain);
    if (choice) return choice;
    const columns = taken(false);
    const isTooWide = shape.includes(ANY_ITEM) && taken(true).length > columns.length;
    const harmed = new Set<number>();
    const since = readTime(this.effect.latestSince ?? '') ?? Infinity;
    for (const { risks, latestTimes } of columns) {
      for (const risk of this.risks) risks.get(risk)?.forEach((file) => harmed.add(file));
      if (since < Infinity) for (const [file, time] of latestTimes) if (time >= since) harmed.add(file);
    }
    choice = { selector: isTooWide ? spell(shape.map((step) => (step === ANY_ITEM ? '[:]' : step))) : plain, harmed };
    this.known.set(plain, choice);
    return choice;
  }
}
