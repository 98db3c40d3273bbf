import { type Difference, pathOf, type Place } from '../diff/place';
import type { Rule } from '../rules/rule';
import { ANY_MEMBER, exactly, narrowly, shapeOf, withoutItems } from '../text/path-shapes';
import type { Noise, NoiseKind } from './noise';

/** The rule that covers each kind of noise where it stands. Some kinds are covered where they come from. */
export const COVERING_KIND: Readonly<Record<NoiseKind, Rule['kind'] | undefined>> = {
  time: 'mask',
  measure: 'mask',
  size: 'mask',
  request: 'mask',
  warned: 'mask',
  signature: 'signedUrls',
  id: 'ids',
  generated: 'patterns',
  encoding: undefined,
  followed: undefined,
  renamed: undefined,
};

/** The `headers` and `decode` rules without which no rule reaches a place, outermost first. */
export function openingRules(place: Place): Rule[] {
  const rules: Rule[] = [];
  for (let at: Place | undefined = place; at; at = at.parent) {
    const shape = at.opened && shapeOf(pathOf(at));
    // Headers that are named by data are more likely a record, and `.*` would read all its siblings as headers too.
    if (at.opened && shape && !(at.opened === 'headers' && shape.at(-1) === ANY_MEMBER)) {
      rules.unshift({ kind: at.opened, selector: exactly(shape) });
    }
  }
  return rules;
}

/** The rules that would cover a difference, if it is noise or a reorder. */
export function offerFor({ op, path, place }: Difference, noise: Noise | undefined): Rule[] {
  if (op === 'moved') return [...openingRules(place), { kind: 'unordered', selector: narrowly(shapeOf(path)) }];
  if (!noise || noise.kind === 'renamed') return [];
  if (noise.rules) return [...noise.rules];
  if (noise.source) return [...openingRules(place), ...offerFor(noise.source, { kind: 'id' })];
  const kind = COVERING_KIND[noise.kind];
  const selector = narrowly(withoutItems(shapeOf(path)));
  const covering = kind && (noise.regexes?.map((regex): Rule => ({ kind, selector, regex })) ?? [{ kind, selector }]);
  return [...openingRules(place), ...(covering ?? [])];
}
