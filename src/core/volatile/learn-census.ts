import { isContainer } from '../json/value';
import { reveal } from '../rules/opening';
import type { ViewNode } from '../rules/view';
import { exactly, shapeStep, withoutItems } from '../diff/shapes';

const MOST_SHAPES = 100_000;
const MOST_TEXTS = 50_000;
const LONGEST_TEXT = 2000;

/** What became of the values of one shape in one file. */
export interface Tally {
  /** Values that both recordings have. */
  places: number;
  /** Those that moved as noise does. */
  noise: number;
  /** Those that changed in another way. */
  real: number;
}

/** One path shape across all files. */
export interface Shape {
  readonly steps: readonly string[];
  readonly byFile: Map<string, Tally>;
  /** Whether a `keep` rule calls it data. */
  kept: boolean;
}

/** Counts the values that moved and those that held still, which is what a rule would hide too. */
export class Census {
  readonly shapes = new Map<string, Shape>();
  /** Texts with a digit that held still, each with the shapes that have it: what a pattern could hide. */
  readonly stillTexts = new Map<string, Set<Shape>>();
  /** How many strings held still. */
  stillStrings = 0;
  /** Whether there were too many shapes to count them all. */
  overflowed = false;

  /** The shape of some steps; absent past the limit. */
  shapeAt(given: readonly string[]): Shape | undefined {
    const steps = withoutItems(given);
    const key = exactly(steps);
    let shape = this.shapes.get(key);
    if (shape) return shape;
    this.overflowed ||= this.shapes.size >= MOST_SHAPES;
    if (!this.overflowed) this.shapes.set(key, (shape = { steps: [...steps], byFile: new Map(), kept: false }));
    return shape;
  }

  /** Counts each value at or below a node, or with a `weight` of -1 takes it back. `changed` are texts that moved. */
  count(file: string, node: ViewNode, name: string, steps: string[], weight: 1 | -1, changed: ReadonlySet<string>): void {
    const opened = reveal(name, node)?.node ?? node;
    for (let index = 0, { size } = opened; index < size; index++) {
      const step = opened.step(index);
      steps.push(shapeStep(step));
      this.count(file, opened.child(index), typeof step === 'string' ? step : name, steps, weight, changed);
      steps.pop();
    }
    // A null stays null under any rule that is learned.
    if (isContainer(opened) || opened.type === 'null' || opened.state.has('mask') || opened.state.has('ids')) return;
    const shape = this.shapeAt(steps);
    if (!shape) return;
    tallyOf(shape, file).places += weight;
    shape.kept ||= opened.state.has('keep');
    const text = opened.type === 'string' ? opened.text() : '';
    if (text === '' || changed.has(text)) return;
    this.stillStrings += weight;
    if (weight > 0 && /\d/.test(text) && this.stillTexts.size < MOST_TEXTS) {
      const key = structuredClone(text.slice(0, LONGEST_TEXT));
      this.stillTexts.set(key, (this.stillTexts.get(key) ?? new Set<Shape>()).add(shape));
    }
  }
}

/** A shape's tally in one file. */
export function tallyOf({ byFile }: Shape, file: string): Tally {
  const tally = byFile.get(file) ?? { places: 0, noise: 0, real: 0 };
  byFile.set(file, tally);
  return tally;
}

/** The sum of some tallies. */
export function totalOf(tallies: Iterable<Tally>): Tally {
  const total = { places: 0, noise: 0, real: 0 };
  for (const { places, noise, real } of tallies) {
    total.places += Math.max(places, noise + real);
    total.noise += noise;
    total.real += real;
  }
  return total;
}
