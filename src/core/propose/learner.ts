import { DEFAULT_LIMITS } from '../diff/limits';
import type { Difference } from '../diff/place';
import { forEachFinding } from '../explain/findings';
import type { Noise } from '../explain/noise';
import { COVERING_KIND } from '../explain/offers';
import { type Rule, ruleKey } from '../rules/rule';
import type { View } from '../rules/view';
import type { Proposal } from '../scan/warning';
import { shapeOf } from '../text/path-shapes';
import { Census, type Shape, tallyOf } from './learn-census';
import { Evidence, type Lesson } from './learn-evidence';
import { FieldLessons } from './learn-fields';
import { patternLessons } from './learn-patterns';

const FIELD_KINDS = ['mask', 'signedUrls', 'ids'] as const;
const MOST_CHANGED_TEXTS = 1_000_000;

/** Proposes rules from what moved between two recordings of some fixtures. It keeps no document. */
export class Learner {
  private readonly census = new Census();
  /** By the kind of rule, or for patterns by their regex. */
  private readonly fields = new Map<string, Map<Shape, Evidence>>();
  private readonly patterns = new Map<string, Map<Shape, Evidence>>();
  /** Noise that needs no rule of its own, only to be opened. */
  private readonly opened = { encoding: new Evidence('encoding'), followed: new Evidence('followed') };

  /** Adds one fixture's two recordings. One that did not change counts too: it shows what holds still. */
  add(file: string, before: View, after: View): void {
    const changed = new Set<string>();
    forEachFinding(before, after, DEFAULT_LIMITS, (difference, noise) => {
      const { op, place } = difference;
      if (op === 'added' || op === 'retyped') this.census.discount(file, difference, changed);
      if (op !== 'changed') return;
      if (place.after?.type === 'string' && changed.size < MOST_CHANGED_TEXTS) changed.add(place.after.text());
      this.note(file, difference, noise);
    });
    this.census.count(file, after.root, changed);
  }

  /** The proposals; those that open headers and bodies for the others come first. */
  finish(): Proposal[] {
    const fields = new FieldLessons(this.census);
    const lessons: Lesson[] = [
      ...FIELD_KINDS.flatMap((kind) => fields.learn(kind, this.fields.get(kind) ?? new Map())),
      ...patternLessons(this.patterns, this.census),
    ];
    const followed = lessons.some(({ rule }) => rule.kind === 'ids') ? [this.opened.followed] : [];
    const needed = [...lessons.flatMap(({ evidence }) => evidence), ...followed];
    const openings = new Map<string, Proposal>();
    const open = (rule: Rule, reason: string): unknown => openings.set(ruleKey(rule), { rule, reason });
    for (const rule of this.opened.encoding.openings.values())
      open(rule, 'its encoding moved while its content stayed');
    for (const rule of needed.flatMap((evidence) => [...evidence.openings.values()]))
      open(rule, 'lets other rules reach inside');
    return [...openings.values(), ...lessons.map(({ evidence, ...proposal }) => proposal)];
  }

  private note(file: string, { path, place }: Difference, noise: Noise | undefined): void {
    if (noise?.kind === 'encoding' || noise?.kind === 'followed') this.opened[noise.kind].add(file, place, noise);
    const shape = noise?.kind === 'encoding' ? undefined : this.census.shapeAt(shapeOf(path));
    if (!shape) return;
    const kind = noise && COVERING_KIND[noise.kind];
    if (!noise || noise.kind === 'renamed') tallyOf(shape, file).real++;
    if (!noise || !kind) return;
    const lists = kind === 'patterns' ? this.patterns : this.fields;
    for (const key of noise.regexes ?? [kind]) {
      const byShape = lists.get(key) ?? new Map<Shape, Evidence>();
      const evidence = byShape.get(shape) ?? new Evidence(noise.kind);
      lists.set(key, byShape.set(shape, evidence));
      evidence.add(file, place, noise);
    }
  }
}
