import type { Difference } from '../diff/place';
import { isContainer } from '../json/value';
import { reveal } from '../rules/opening';
import type { ViewNode } from '../rules/view';
import { exactly, shapeOf, shapeStep, withoutItems } from '../text/path-shapes';

const MOST_SHAPES = 100_000;
const MOST_TEXTS = 50_000;
const LONGEST_TEXT = 2000;

/** What became of the values of one shape in one file. */
interface Tally {
  /** Values that both recordings have. */
  places: number;
  /** Those that changed, and not as noise does. */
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

  /** Counts the values of a new recording. `changed` are its texts that are not in the old one's same place. */
  count(file: string, root: ViewNode, changed: ReadonlySet<string>): void {
    this.visit(root, '', [], (shape, node) => {
      tallyOf(shape, file).places++;
      shape.kept ||= node.state.has('keep');
      const text = node.type === 'string' ? node.text() : '';
      if (text === '' || changed.has(text)) return;
      this.stillStrings++;
      if (!/\d/.test(text) || this.stillTexts.size >= MOST_TEXTS) return;
      const key = text.slice(0, LONGEST_TEXT);
      const shapes = this.stillTexts.get(key);
      if (shapes) shapes.add(shape);
      else this.stillTexts.set(structuredClone(key), new Set([shape]));
    });
  }

  /** Takes back values that only the new recording has, which neither moved nor held still, and notes their texts. */
  discount(file: string, { path, place }: Difference, changed: Set<string>): void {
    if (!place.after) return;
    this.visit(place.after, place.name, shapeOf(path), (shape, node) => {
      tallyOf(shape, file).places--;
      if (node.type === 'string') changed.add(node.text());
    });
  }

  /** Goes to each value that no rule hides yet. A null stays null under any rule that is learned. */
  private visit(given: ViewNode, name: string, steps: string[], take: (shape: Shape, node: ViewNode) => void): void {
    const node = reveal(name, given)?.node ?? given;
    for (let index = 0, { size } = node; index < size; index++) {
      const step = node.step(index);
      steps.push(shapeStep(step));
      this.visit(node.child(index), typeof step === 'string' ? step : name, steps, take);
      steps.pop();
    }
    if (isContainer(node) || node.type === 'null' || node.state.has('mask') || node.state.has('ids')) return;
    const shape = this.shapeAt(steps);
    if (shape) take(shape, node);
  }
}

/** A shape's tally in one file. */
export function tallyOf({ byFile }: Shape, file: string): Tally {
  const tally = byFile.get(file) ?? { places: 0, real: 0 };
  byFile.set(file, tally);
  return tally;
}
