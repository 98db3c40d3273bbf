import { NOISE_WORDS } from '../explain/noise';
import type { Rule } from '../rules/rule';
import type { Census, Shape } from './learn-census';
import { type Evidence, type EvidenceByShape, isProof, type Lesson, movedIn } from './learn-evidence';
import { ShapeTree } from './learn-reach';

/** Of the strings that held still, the share that all learned rules together may hide. */
const BLIND_SHARE = 0.005;
/** A name such as `id` or `date` means too many things to be covered wherever the next fixture has it. */
const TELLING_NAME = /[a-z\d][A-Z]|[A-Za-z\d][_ -][A-Za-z\d]|created|updated|modified/;
/** A rule for some files is longer, and does nothing for the next fixture. */
const WORTH_IN_SOME_FILES = 0.6;

/** What a selector reaches in one file. */
interface Reach {
  places: number;
  moved: number;
  /** The moved places that no rule covers yet. */
  open: number;
  real: number;
}

interface Choice {
  readonly selector: string;
  readonly shapes: readonly Shape[];
  readonly byFile: ReadonlyMap<string, Reach>;
  readonly everywhere: boolean;
  readonly total: Reach;
  readonly worth: number;
}

/** Chooses selectors for the fields that moved: as few as it can, hiding next to nothing that held still. */
export class FieldLessons {
  private readonly tree: ShapeTree;
  private readonly covered = new Map<Evidence, Set<string>>();
  private allowance: number;

  constructor(private readonly census: Census) {
    this.allowance = Math.floor(BLIND_SHARE * census.stillStrings);
    this.tree = new ShapeTree(census.shapes.values());
  }

  /** The rules of one kind, those that cover most first. They also have first call on the allowance. */
  learn(kind: Rule['kind'], given: EvidenceByShape): Lesson[] {
    const found = new Map([...given].filter(([, { constancy }]) => !constancy.holds));
    const candidates = this.tree.selectorsFor(found.keys(), !this.census.overflowed);
    const weigh = (selector: string, shapes: readonly Shape[]): Choice => this.weigh(kind, selector, shapes, found);
    const ranked = [...candidates]
      .map(([selector, shapes]) => weigh(selector, shapes))
      .sort((a, b) => b.worth - a.worth);
    return ranked.flatMap(({ selector, shapes }) => this.take(kind, weigh(selector, shapes), found) ?? []);
  }

  private weigh(kind: Rule['kind'], selector: string, shapes: readonly Shape[], found: EvidenceByShape): Choice {
    const all = new Map<string, Reach>();
    for (const shape of shapes) {
      const evidence = found.get(shape);
      for (const [file, { places, real }] of shape.byFile) {
        const moved = evidence?.byFile.get(file) ?? 0;
        const open = evidence && this.covered.get(evidence)?.has(file) ? 0 : moved;
        all.set(
          file,
          sumOf([all.get(file) ?? sumOf([]), { places: Math.max(places, moved + real), moved, open, real }]),
        );
      }
    }
    const whole = sumOf(all.values());
    // A signature rule hides nothing but signatures. An id that held still is data, as is a field that never moved.
    const lenient = kind === 'mask' && whole.real === 0 && shapes.every((shape) => found.has(shape));
    const hidesLittle = whole.places - whole.moved <= (lenient ? Math.min(this.allowance, whole.moved / 2) : 0);
    const isVague = !selector.startsWith('$') && !TELLING_NAME.test(selector);
    const everywhere = kind === 'signedUrls' || (hidesLittle && !isVague);
    const fits = (reach: Reach): boolean =>
      reach.moved > 0 && reach.moved === reach.places && (!isVague || kind === 'ids');
    const byFile = everywhere ? all : new Map([...all].filter(([, reach]) => fits(reach)));
    const total = sumOf(byFile.values());
    return { selector, shapes, byFile, everywhere, total, worth: total.open * (everywhere ? 1 : WORTH_IN_SOME_FILES) };
  }

  private take(kind: Rule['kind'], choice: Choice, found: EvidenceByShape): Lesson | undefined {
    const { selector, shapes, byFile, everywhere, total } = choice;
    if (total.open === 0 || shapes.some(({ kept }) => kept)) return undefined;
    const evidence = shapes
      .flatMap((shape) => found.get(shape) ?? [])
      .filter((each) => [...each.byFile.keys()].some((file) => byFile.has(file)));
    const marginal = !everywhere && total.open < 2 && !evidence.some(({ spreads }) => spreads);
    if (marginal || !isProof(evidence)) return undefined;
    if (kind === 'mask') this.allowance -= total.places - total.moved;
    for (const each of evidence)
      this.covered.set(
        each,
        new Set([...(this.covered.get(each) ?? []), ...[...each.byFile.keys()].filter((file) => byFile.has(file))]),
      );
    const reason = `${NOISE_WORDS[evidence[0].kind]}; ${movedIn(total.moved, total.places)}`;
    const rule = { kind, selector };
    return everywhere
      ? { rule, reason, evidence }
      : { rule, reason: `${reason} in these files`, files: [...byFile.keys()].sort(), evidence };
  }
}

function sumOf(reaches: Iterable<Reach>): Reach {
  const total = { places: 0, moved: 0, open: 0, real: 0 };
  for (const { places, moved, open, real } of reaches) {
    total.places += places;
    total.moved += moved;
    total.open += open;
    total.real += real;
  }
  return total;
}
