import { type Comparison, streamDifferences } from '../diff/compare';
import type { Difference, Limits, Pair } from '../diff/place';
import type { Path } from '../json/value';
import { forEachCovered } from '../rules/coverage';
import { describeRule, KINDS, ruleKey } from '../rules/kinds';
import type { Tolerance } from '../rules/rule';
import type { RuleSet } from '../rules/rule-set';
import type { View } from '../rules/view';
import { Fold } from '../scan/fold';
import { ofField } from './impact/assessment';
import { Assessor } from './impact/assessor';
import type { Newcomers } from './impact/bodies';
import type { Judged } from './noted-change';

/** Differences are judged together, since one explains another, but no more than this many are held at once. */
const BATCH = 10_000;

/** Compares two documents, and hands on each difference with its impact and the noise that it looks like, if any. */
export function forEachJudged(
  file: string,
  before: View,
  after: View,
  limits: Limits,
  take: (judged: Judged) => void,
  tolerated?: (place: Pair, tolerance: Tolerance) => void,
): Comparison & { readonly newcomers: readonly Newcomers[] } {
  const fold = new Fold(before, after);
  const assessor = new Assessor(file, before, after);
  let batch: Difference[] = [];
  const flush = (): void => {
    const { noise, edits } = fold.judge(batch);
    const assessed = assessor.assess(
      batch,
      batch.filter((difference) => !noise.has(difference)),
      edits,
      fold,
    );
    for (const [difference, own] of assessed) {
      const found = noise.get(difference);
      const { impact } = own;
      // Noise is grouped by its own field, whatever cause it would share if it were listed.
      const zone = found && assessor.zoneOf(difference);
      const assessment = zone
        ? ofField(
            difference,
            impact === 'transport' ? 'transport-changed' : 'value-changed',
            zone.name,
            undefined,
            zone.depth,
          )
        : own;
      take({ difference, assessment, noise: found, ...assessor.placeOf(difference) });
    }
    batch = [];
  };
  const comparison = streamDifferences(before, after, limits, {
    difference(difference) {
      batch.push(difference);
      if (batch.length === BATCH) flush();
    },
    covered: (place) => fold.noteCovered(place),
    tolerated,
  });
  if (batch.length > 0) flush();
  return { ...comparison, newcomers: [...assessor.newcomers.values()] };
}

/** Says which of the rules that `earlier` lacks hides a difference between two views. */
export function newRuleFinder(views: readonly View[], earlier: RuleSet): (difference: Difference) => string {
  const known = new Set(earlier.rules.map(ruleKey));
  const byPath = new Map<string, string>();
  for (const view of views) {
    forEachCovered(view, ({ rule, path }) => {
      if (!known.has(ruleKey(rule)) && !KINDS[rule.kind].marksData) byPath.set(keyOf(path), describeRule(rule));
    });
  }
  return ({ path }) => {
    for (let length = path.length; length >= 0; length--) {
      const rule = byPath.get(keyOf(path.slice(0, length)));
      if (rule !== undefined) return rule;
    }
    const shape = `${keyOf(path)}\n`;
    return [...byPath].find(([key]) => key.startsWith(shape))?.[1] ?? 'the rules that changed';
  };
}

/** A rule holds for the items of a list whichever side's index they have. */
function keyOf(path: Path): string {
  return path.map((step) => (typeof step === 'number' ? '' : step)).join('\n');
}
