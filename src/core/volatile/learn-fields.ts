import { NOISE_WORDS } from '../diff/noise';
import { anywhere, exactly, isName, tailOf } from '../diff/shapes';
import { appendTo } from '../json/built-value';
import type { Rule } from '../rules/rule';
import { type Census, type Shape, type Tally, totalOf } from './learn-census';
import { type Evidence, isProof, type Lesson, movedIn } from './learn-evidence';

/** Of the strings that held still, the share that all learned rules together may hide. */
const BLIND_SHARE = 0.004;
/** A name of one word, such as `id` or `date`, means too many things to be covered everywhere. */
const SEVERAL_WORDS = /[a-z\d][A-Z]|[A-Za-z\d][_ -][A-Za-z\d]/;
const PLAIN_NAME = /^(?:\.(\w+)|\['([\w -]+)'\])$/;
const FEWEST_FOR_SOME_FILES = 2;

/** The evidence for one kind of rule, by shape. */
export type EvidenceByShape = ReadonlyMap<Shape, Evidence>;

/** Chooses selectors for the fields that moved: as few as it can, hiding next to nothing that held still. */
export class FieldLessons {
  /** The shapes that each wider selector reaches. */
  private readonly reach = new Map<string, Shape[]>();
  private allowance: number;

  constructor(private readonly census: Census) {
    this.allowance = Math.floor(BLIND_SHARE * census.stillStrings);
    for (const shape of census.shapes.values()) {
      const selectors = shape.steps.flatMap((step, at) => (isName(step) ? widerSelectors(shape.steps.slice(Math.max(0, at - 8), at + 1)) : []));
      for (const selector of new Set(selectors)) appendTo(this.reach, selector, shape);
    }
  }

  /** The rules of one kind. Fields that moved most often come first, and have first call on the allowance. */
  learn(kind: Rule['kind'], found: EvidenceByShape): Lesson[] {
    const open = new Map([...found].filter(([, { constancy }]) => !constancy.holds).sort((a, b) => b[1].count - a[1].count));
    const lessons: Lesson[] = [];
    for (const shape of open.keys()) {
      const lesson = this.everywhere(kind, shape, open) ?? inSomeFiles(kind, shape, open);
      if (lesson) lessons.push(lesson);
    }
    return lessons;
  }

  private everywhere(kind: Rule['kind'], shape: Shape, open: Map<Shape, Evidence>): Lesson | undefined {
    const wider = this.census.overflowed || !isName(shape.steps.at(-1) ?? '.*') ? [] : widerSelectors(shape.steps);
    for (const selector of [...wider, exactly(shape.steps)]) {
      const reached = wider.includes(selector) ? (this.reach.get(selector) ?? []) : [shape];
      const evidence = reached.flatMap((each) => open.get(each) ?? []);
      const { places } = totalOf(reached.flatMap(({ byFile }) => [...byFile.values()]));
      const real = totalOf(reached.flatMap(({ byFile }) => [...byFile.values()])).real;
      const moved = evidence.reduce((sum, { count }) => sum + count, 0);
      // A signature rule hides nothing but signatures. An id or a time that held still is data.
      const hidden = kind === 'signedUrls' ? 0 : places - moved;
      const mayHide = kind === 'mask' && real === 0 && reached.every((each) => open.has(each)) ? Math.min(this.allowance, moved / 2) : 0;
      if (hidden > mayHide || !isProof(evidence) || reached.some(({ kept }) => kept)) continue;
      this.allowance -= hidden;
      for (const each of reached) open.delete(each);
      return { rule: { kind, selector }, reason: `${NOISE_WORDS[evidence[0].kind]}; ${movedIn(moved, places)}`, evidence };
    }
    return undefined;
  }
}

/** A field that moves in some fixtures and is data in others gets a rule for the former alone. */
function inSomeFiles(kind: Rule['kind'], shape: Shape, open: EvidenceByShape): Lesson | undefined {
  const evidence = open.get(shape);
  const allMoved = ([, { noise, places, real }]: [string, Tally]): boolean => noise > 0 && noise >= places && real === 0;
  const files = new Map([...shape.byFile].filter(allMoved));
  const { noise } = totalOf(files.values());
  if (!evidence || shape.kept || files.size === shape.byFile.size || noise < (evidence.spreads ? 1 : FEWEST_FOR_SOME_FILES)) return undefined;
  const reason = `${NOISE_WORDS[evidence.kind]}; ${movedIn(noise, noise)} in these files`;
  return { rule: { kind, selector: exactly(shape.steps) }, reason, files: [...files.keys()].sort(), evidence: [evidence] };
}

/** For steps that end in a name: that name anywhere, if it is telling, and that name under its parent's. */
function widerSelectors(steps: readonly string[]): string[] {
  const [last] = tailOf(steps);
  const plain = PLAIN_NAME.exec(last);
  const byName = SEVERAL_WORDS.test(last) ? [plain?.at(1) ?? plain?.at(2) ?? anywhere([last])] : [];
  const underParent = tailOf(steps, 1);
  return underParent.length > 1 && isName(underParent[0]) ? [...byName, anywhere(underParent)] : byName;
}
