import { rootOf } from '../json/value';
import type { Rule } from '../rules/rule';
import type { View } from '../rules/view';
import type { Column } from '../signals/evidence/column';
import type { Field } from '../signals/evidence/field';
import { Fields } from '../signals/evidence/fields';
import { Role } from '../signals/evidence/names';
import { isDescription } from '../signals/evidence/written-data';
import { isContentHash } from '../signals/exchange-signals';
import type { Finding } from '../signals/finding';
import { hazardOf } from '../signals/times-in-text';
import { isScrubbed } from '../text/tokens';
import { Cover } from './cover';
import { Judge } from './judge';
import { narrowSelectors } from './narrow-selectors';

/** How many places one warning lists, and all the warnings of one file. */
const MOST_PLACES = { warning: 10_000, file: 200_000 };

/** A finding that no rule covers. */
export interface Hit {
  readonly field: Field;
  readonly finding: Finding;
}

/** A rule that a file needs at one column. */
export interface Need {
  readonly kind: Rule['kind'];
  readonly regex: string | undefined;
  readonly column: Column;
  /** The column's own selector, or those of some of its items where others are data. */
  readonly selectors: readonly string[];
  /** Absent for a rule that only opens the way, or that keeps hidden what is hidden now. */
  readonly finding: Finding | undefined;
}

/** How many of a column's scalars are noise. */
interface Tally {
  moving: number;
  /** Zeros and placeholders, which a field that moves by its name may hold now and then. */
  blank: number;
  hasIds: boolean;
}

/** One file's findings, and the rules that they need. Warnings and proposals are both read from it. */
export class FileScan {
  readonly hits = new Map<Column, Hit[]>();
  private readonly fields: Fields;
  private readonly cover: Cover;
  private readonly judge: Judge;
  private readonly tallies = new Map<Column, Tally>();
  private places = 0;
  private dataByShape: Map<Column, Field[]> | undefined = undefined;
  private exposedByOpening: Map<Column, Field[]> | undefined = undefined;

  constructor(private readonly view: View) {
    this.fields = new Fields(view);
    this.cover = new Cover(view);
    this.judge = new Judge(view, this.fields, this.cover);
    if (!isDescription(rootOf(view.document))) this.fields.forEach(this.judge.filter, (field) => this.take(field));
  }

  /** Every column in the file, parents first. */
  get columns(): readonly Column[] {
    return this.fields.top.all;
  }

  /** For the `hazardOf` each regex of a time, the columns where it would hide data. */
  hazards(): ReadonlyMap<string, ReadonlySet<Column>> {
    this.judge.seekHazards(this.fields);
    return this.judge.hazards;
  }

  /** Whether hiding every value of a column would hide data. */
  holdsData(column: Column): boolean {
    const tally = this.tallies.get(column);
    return column.scalars > (tally ? tally.moving + tally.blank : 0);
  }

  /** Whether a column holds ids that are followed from there, which a `mask` would put an end to. */
  holdsIds(column: Column): boolean {
    return this.tallies.get(column)?.hasIds ?? false;
  }

  /** For each unopened column, the fields in it that the rules hide now and would not once it is opened. */
  get exposed(): ReadonlyMap<Column, readonly Field[]> {
    if (this.exposedByOpening) return this.exposedByOpening;
    const exposed = (this.exposedByOpening = new Map<Column, Field[]>());
    if (this.view.rules.start.reach === 0 || !this.columns.some(({ isUnopened }) => isUnopened)) return exposed;
    this.fields.forEach(undefined, (field) => {
      if (field.unopenedAbove && this.cover.losesCoverWhenOpened(field))
        addUpTo(exposed, field.unopenedAbove.column, field);
    });
    return exposed;
  }

  /** The rules that cover these hits, after those that open the way to them. */
  needsOf(hits: readonly Hit[]): Need[] {
    const openings = new Map<Column, Need>();
    const groups = new Map<Column, Map<string, Map<Field, Finding>>>();
    const add = (field: Field, finding: Finding): void => {
      const target = finding.target ?? field;
      noteOpenings(field, openings);
      if (target !== field) noteOpenings(target, openings);
      const byRule = groups.get(target.column) ?? new Map<string, Map<Field, Finding>>();
      const group = byRule.get(finding.regex ?? finding.rule) ?? new Map<Field, Finding>();
      groups.set(target.column, byRule.set(finding.regex ?? finding.rule, group.set(target, finding)));
    };
    for (const { field, finding } of hits) add(field, finding);
    for (const column of openings.keys()) {
      for (const field of this.exposed.get(column) ?? []) add(field, this.keptHidden(field));
    }
    const covering = [...groups].flatMap(([column, byRule]) =>
      [...byRule.values()].map((group) => this.needAt(column, group)),
    );
    return [...openings.values(), ...covering];
  }

  private take(field: Field): void {
    const findings = this.judge.findings(field);
    if (findings.length === 0) {
      if (isBlank(field) && !this.cover.keeps(field)) this.tallyOf(field.column).blank++;
      return;
    }
    if (this.cover.keeps(field)) return;
    const tally = this.tallyOf(field.column);
    if (!findings[0].piece) tally.moving++;
    tally.hasIds ||= findings[0].rule === 'ids' || field.state.has('ids');
    for (const finding of findings) {
      if (this.places >= MOST_PLACES.file || this.cover.hides(field, finding)) continue;
      if (addUpTo(this.hits, field.column, { field, finding })) this.places++;
    }
  }

  private tallyOf(column: Column): Tally {
    let tally = this.tallies.get(column);
    if (tally) return tally;
    tally = { moving: 0, blank: 0, hasIds: false };
    if (this.tallies.size < MOST_PLACES.file) this.tallies.set(column, tally);
    return tally;
  }

  private keptHidden(field: Field): Finding {
    const rule = this.view.ids.has(field.text) ? 'ids' : 'mask';
    return { kind: 'repeated-id', reason: 'it is hidden now, and must stay so', rule, byName: !field.column.inList };
  }

  private needAt(column: Column, group: ReadonlyMap<Field, Finding>): Need {
    const [finding] = group.values();
    const { rule: kind, regex } = finding;
    const fields = [...group.keys()];
    const sharesShape =
      regex === undefined
        ? this.holdsData(column) || column.scalars === 0
        : this.judge.hazards.get(hazardOf(regex))?.has(column);
    // In a list of `{ key, value }`, the name that moves is only one item's.
    const isByName = finding.byName === true && (kind !== 'mask' || fields[0].name === column.name);
    const isWide = isByName || !column.inList || !sharesShape;
    if (isWide) return { kind, regex, column, selectors: [withoutLastItems(column).selector], finding };
    const data = regex === undefined && column.scalars > 0 ? this.dataAt(column) : undefined;
    return { kind, regex, column, selectors: narrowSelectors(fields, data), finding };
  }

  /** The fields of a column that are data; `undefined` if they cannot all be listed. */
  private dataAt(column: Column): readonly Field[] | undefined {
    if (!this.dataByShape) {
      const data = (this.dataByShape = new Map<Column, Field[]>());
      this.fields.forEach(undefined, (field) => {
        if (!this.tallies.get(field.column)?.moving || !this.holdsData(field.column)) return;
        const moves = this.judge.findings(field).some(({ piece }) => !piece) && !this.cover.keeps(field);
        if (!moves) addUpTo(data, field.column, field);
      });
    }
    const fields = this.dataByShape.get(column);
    return (fields?.length ?? 0) + (this.tallies.get(column)?.moving ?? 0) === column.scalars ? fields : undefined;
  }
}

/** The rule of this kind at a selector. */
export function ruleOf({ kind, regex }: Pick<Rule, 'kind' | 'regex'>, selector: string): Rule {
  return regex === undefined ? { kind, selector } : { kind, selector, regex };
}

/** A rule on a list reaches its items, and still holds when a repeated header has one value. */
export function withoutLastItems(column: Column): Column {
  return column.key === undefined && column.parent && column.name.roles & Role.Header
    ? withoutLastItems(column.parent)
    : column;
}

/** Whether a value that gave no sign is no data either: a zero, a placeholder, or a header that follows the rest. */
function isBlank(field: Field): boolean {
  if (field.is(Role.RateLimit | Role.Duration | Role.Etag) && field.is(Role.Header)) return !isContentHash(field);
  if (field.is(Role.RequestId)) return field.text === '' || isScrubbed(field.text);
  const isMeasure = field.is(Role.Duration | Role.LooseDuration | Role.Age) || field.parent?.is(Role.Timings) === true;
  return isMeasure && (field.text === '0' || field.text === '-1');
}

function noteOpenings(field: Field, openings: Map<Column, Need>): void {
  if (field.unopenedAbove && field.parent) noteOpenings(field.parent, openings);
  const { unopened: kind, column } = field;
  if (!kind || openings.has(column)) return;
  openings.set(column, { kind, regex: undefined, column, selectors: [column.selector], finding: undefined });
}

function addUpTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): boolean {
  const list = lists.get(key);
  if (!list) lists.set(key, [item]);
  else if (list.length < MOST_PLACES.warning) list.push(item);
  else return false;
  return true;
}
