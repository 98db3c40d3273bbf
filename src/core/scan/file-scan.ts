import { rootOf } from '../json/value';
import type { Rule } from '../rules/rule';
import type { View } from '../rules/view';
import type { Shape } from '../signals/evidence/column';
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

/** A rule that a file needs at one shape. */
export interface Need {
  readonly kind: Rule['kind'];
  readonly regex: string | undefined;
  readonly shape: Shape;
  /** The shape's own selector, or those of some of its items where others are data. */
  readonly selectors: readonly string[];
  /** Absent for a rule that only opens the way, or that keeps hidden what is hidden now. */
  readonly finding: Finding | undefined;
}

/** How many of a shape's scalars are noise. */
interface Tally {
  moving: number;
  /** Zeros and placeholders, which a field that moves by its name may hold now and then. */
  blank: number;
  hasIds: boolean;
}

/** One file's findings, and the rules that they need. Warnings and proposals are both read from it. */
export class Survey {
  readonly hits = new Map<Shape, Hit[]>();
  private readonly fields: Fields;
  private readonly cover: Cover;
  private readonly judge: Judge;
  private readonly tallies = new Map<Shape, Tally>();
  private places = 0;
  private dataByShape: Map<Shape, Field[]> | undefined = undefined;
  private exposedByVeil: Map<Shape, Field[]> | undefined = undefined;

  constructor(private readonly view: View) {
    this.fields = new Fields(view);
    this.cover = new Cover(view);
    this.judge = new Judge(view, this.fields, this.cover);
    if (!isDescription(rootOf(view.document))) this.fields.forEach(this.judge.sieve, (field) => this.take(field));
  }

  /** Every shape in the file, parents first. */
  get shapes(): readonly Shape[] {
    return this.fields.top.all;
  }

  /** For the `hazardOf` each regex of a time, the shapes where it would hide data. */
  hazards(): ReadonlyMap<string, ReadonlySet<Shape>> {
    this.judge.seekHazards(this.fields);
    return this.judge.hazards;
  }

  /** Whether hiding every value of a shape would hide data. */
  holdsData(shape: Shape): boolean {
    const tally = this.tallies.get(shape);
    return shape.scalars > (tally ? tally.moving + tally.blank : 0);
  }

  /** Whether a shape holds ids that are followed from there, which a `mask` would put an end to. */
  holdsIds(shape: Shape): boolean {
    return this.tallies.get(shape)?.hasIds ?? false;
  }

  /** For each unopened shape, the fields in it that the rules hide now and would not once it is opened. */
  get exposed(): ReadonlyMap<Shape, readonly Field[]> {
    if (this.exposedByVeil) return this.exposedByVeil;
    const exposed = (this.exposedByVeil = new Map<Shape, Field[]>());
    if (this.view.rules.start.reach === 0 || !this.shapes.some(({ isUnopened }) => isUnopened)) return exposed;
    this.fields.forEach(undefined, (field) => {
      if (field.veil && this.cover.losesCoverWhenOpened(field)) addUpTo(exposed, field.veil.shape, field);
    });
    return exposed;
  }

  /** The rules that cover these hits, after those that open the way to them. */
  needsOf(hits: readonly Hit[]): Need[] {
    const openings = new Map<Shape, Need>();
    const groups = new Map<Shape, Map<string, Map<Field, Finding>>>();
    const add = (field: Field, finding: Finding): void => {
      const target = finding.target ?? field;
      noteOpenings(field, openings);
      if (target !== field) noteOpenings(target, openings);
      const byRule = groups.get(target.shape) ?? new Map<string, Map<Field, Finding>>();
      const group = byRule.get(finding.regex ?? finding.rule) ?? new Map<Field, Finding>();
      groups.set(target.shape, byRule.set(finding.regex ?? finding.rule, group.set(target, finding)));
    };
    for (const { field, finding } of hits) add(field, finding);
    for (const shape of openings.keys()) {
      for (const field of this.exposed.get(shape) ?? []) add(field, this.keptHidden(field));
    }
    const covering = [...groups].flatMap(([shape, byRule]) =>
      [...byRule.values()].map((group) => this.needAt(shape, group)),
    );
    return [...openings.values(), ...covering];
  }

  private take(field: Field): void {
    const findings = this.judge.findings(field);
    if (findings.length === 0) {
      if (isBlank(field) && !this.cover.keeps(field)) this.tallyOf(field.shape).blank++;
      return;
    }
    if (this.cover.keeps(field)) return;
    const tally = this.tallyOf(field.shape);
    if (!findings[0].piece) tally.moving++;
    tally.hasIds ||= findings[0].rule === 'ids' || field.state.has('ids');
    for (const finding of findings) {
      if (this.places >= MOST_PLACES.file || this.cover.hides(field, finding)) continue;
      if (addUpTo(this.hits, field.shape, { field, finding })) this.places++;
    }
  }

  private tallyOf(shape: Shape): Tally {
    let tally = this.tallies.get(shape);
    if (tally) return tally;
    tally = { moving: 0, blank: 0, hasIds: false };
    if (this.tallies.size < MOST_PLACES.file) this.tallies.set(shape, tally);
    return tally;
  }

  private keptHidden(field: Field): Finding {
    const rule = this.view.ids.has(field.text) ? 'ids' : 'mask';
    return { kind: 'repeated-id', reason: 'it is hidden now, and must stay so', rule, byName: !field.shape.inList };
  }

  private needAt(shape: Shape, group: ReadonlyMap<Field, Finding>): Need {
    const [finding] = group.values();
    const { rule: kind, regex } = finding;
    const fields = [...group.keys()];
    const sharesShape =
      regex === undefined
        ? this.holdsData(shape) || shape.scalars === 0
        : this.judge.hazards.get(hazardOf(regex))?.has(shape);
    // In a list of `{ key, value }`, the name that moves is only one item's.
    const isByName = finding.byName === true && (kind !== 'mask' || fields[0].name === shape.name);
    const isWide = isByName || !shape.inList || !sharesShape;
    if (isWide) return { kind, regex, shape, selectors: [withoutLastItems(shape).selector], finding };
    const data = regex === undefined && shape.scalars > 0 ? this.dataAt(shape) : undefined;
    return { kind, regex, shape, selectors: narrowSelectors(fields, data), finding };
  }

  /** The fields of a shape that are data; `undefined` if they cannot all be listed. */
  private dataAt(shape: Shape): readonly Field[] | undefined {
    if (!this.dataByShape) {
      const data = (this.dataByShape = new Map<Shape, Field[]>());
      this.fields.forEach(undefined, (field) => {
        if (!this.tallies.get(field.shape)?.moving || !this.holdsData(field.shape)) return;
        const moves = this.judge.findings(field).some(({ piece }) => !piece) && !this.cover.keeps(field);
        if (!moves) addUpTo(data, field.shape, field);
      });
    }
    const fields = this.dataByShape.get(shape);
    return (fields?.length ?? 0) + (this.tallies.get(shape)?.moving ?? 0) === shape.scalars ? fields : undefined;
  }
}

/** The rule of this kind at a selector. */
export function ruleOf({ kind, regex }: Pick<Rule, 'kind' | 'regex'>, selector: string): Rule {
  return regex === undefined ? { kind, selector } : { kind, selector, regex };
}

/** A rule on a list reaches its items, and still holds when a repeated header has one value. */
export function withoutLastItems(shape: Shape): Shape {
  return shape.key === undefined && shape.parent && shape.name.roles & Role.Header
    ? withoutLastItems(shape.parent)
    : shape;
}

/** Whether a value that gave no sign is no data either: a zero, a placeholder, or a header that follows the rest. */
function isBlank(field: Field): boolean {
  if (field.is(Role.RateLimit | Role.Duration | Role.Etag) && field.is(Role.Header)) return !isContentHash(field);
  if (field.is(Role.RequestId)) return field.text === '' || isScrubbed(field.text);
  const isMeasure = field.is(Role.Duration | Role.LooseDuration | Role.Age) || field.parent?.is(Role.Timings) === true;
  return isMeasure && (field.text === '0' || field.text === '-1');
}

function noteOpenings(field: Field, openings: Map<Shape, Need>): void {
  if (field.veil && field.parent) noteOpenings(field.parent, openings);
  const { unopened: kind, shape } = field;
  if (!kind || openings.has(shape)) return;
  openings.set(shape, { kind, regex: undefined, shape, selectors: [shape.selector], finding: undefined });
}

function addUpTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): boolean {
  const list = lists.get(key);
  if (!list) lists.set(key, [item]);
  else if (list.length < MOST_PLACES.warning) list.push(item);
  else return false;
  return true;
}
