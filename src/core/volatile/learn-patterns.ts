import { NOISE_WORDS } from '../diff/noise';
import { exactly } from '../diff/shapes';
import type { Census, Shape } from './learn-census';
import { type Evidence, isProof, type Lesson, movedIn } from './learn-evidence';
import type { EvidenceByShape } from './learn-fields';

const MOST_PATTERNS = 200;
const FEW_FIELDS = 2;

/** Rules for the generated parts of texts. A pattern is never put where it matches a text that held still. */
export function patternLessons(found: ReadonlyMap<string, EvidenceByShape>, census: Census): Lesson[] {
  const ranked = [...found].map(([regex, byShape]) => ({ regex, byShape, moved: countOf([...byShape.values()]) }));
  return ranked
    .sort((a, b) => b.moved - a.moved)
    .slice(0, MOST_PATTERNS)
    .flatMap(({ regex, byShape }) => {
      const lesson = (selector: string, evidence: readonly Evidence[]): Lesson[] => {
        const reason = `${NOISE_WORDS.generated}; ${movedIn(countOf(evidence), countOf(evidence))}`;
        return isProof(evidence) ? [{ rule: { kind: 'patterns', selector, regex }, reason, evidence }] : [];
      };
      const still = shapesMatching(new RegExp(regex), census);
      if (still.size === 0 && byShape.size > FEW_FIELDS) return lesson('$', [...byShape.values()]);
      return [...byShape].flatMap(([shape, evidence]) => (still.has(shape) ? [] : lesson(exactly(shape.steps), [evidence])));
    });
}

function countOf(evidence: readonly Evidence[]): number {
  return evidence.reduce((sum, { count }) => sum + count, 0);
}

function shapesMatching(regex: RegExp, { stillTexts }: Census): Set<Shape> {
  return new Set([...stillTexts].flatMap(([text, shapes]) => (regex.test(text) ? [...shapes] : [])));
}
