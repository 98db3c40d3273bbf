import { NOISE_WORDS } from '../explain/noise';
import { appendTo } from '../json/built-value';
import { exactly, isName } from '../text/path-shapes';
import type { Census, Shape } from './learn-census';
import { type Evidence, type EvidenceByShape, isProof, type Lesson, movedIn } from './learn-evidence';

const MOST_PATTERNS = 200;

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
      const still = [...shapesMatching(new RegExp(regex), census)].map(({ steps }) => steps);
      const bySelector = new Map<string, Evidence[]>();
      for (const [{ steps }, evidence] of byShape) {
        // The shortest start of the shape under which nothing held still.
        const length = still.reduce((least, other) => Math.max(least, sharedLength(steps, other) + 1), 0);
        if (length <= steps.length)
          appendTo(bySelector, exactly(byShape.size > 1 ? steps.slice(0, length) : steps), evidence);
      }
      return [...bySelector].flatMap(([selector, evidence]) => lesson(selector, evidence));
    });
}

/** How far the selector of `a` leads along `b`; a wildcard takes any step. */
function sharedLength(a: readonly string[], b: readonly string[]): number {
  const differs = a.findIndex((step, at) => step !== b[at] && (isName(step) || at >= b.length));
  return differs < 0 ? a.length : differs;
}

function countOf(evidence: readonly Evidence[]): number {
  return evidence.reduce((sum, { count }) => sum + count, 0);
}

function shapesMatching(regex: RegExp, { stillTexts }: Census): Set<Shape> {
  return new Set([...stillTexts].flatMap(([text, shapes]) => (regex.test(text) ? [...shapes] : [])));
}
