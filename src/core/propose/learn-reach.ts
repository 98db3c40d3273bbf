import { appendTo } from '../json/built-value';
import { anywhere, exactly, isName, tailOf } from '../text/path-shapes';
import type { Shape } from './learn-census';

const BARE_NAME = /^(?:\.(\w+)|\['([\w -]+)'\])$/;

interface Branch {
  readonly children: Map<string, Branch>;
  shape?: Shape;
}

/** Finds all that a selector would reach: a rule holds below what it selects, and `[*]` takes members too. */
export class ShapeTree {
  private readonly root: Branch = { children: new Map() };
  private readonly branchesByStep = new Map<string, Branch[]>();

  constructor(shapes: Iterable<Shape>) {
    for (const shape of shapes) shape.steps.reduce((branch, step) => this.grow(branch, step), this.root).shape = shape;
  }

  /** The selectors that cover some shapes, each with all that it reaches. For each shape, the widest comes first. */
  selectorsFor(shapes: Iterable<Shape>, widen: boolean): Map<string, readonly Shape[]> {
    const found = new Map<string, readonly Shape[]>();
    const add = (selector: string, from: readonly Branch[], steps: readonly string[]): void => {
      if (!found.has(selector)) found.set(selector, shapesBelow(steps.reduce(follow, from)));
    };
    for (const { steps } of shapes) {
      const tails = widen && isName(steps.at(-1) ?? '.*') ? [tailOf(steps), tailOf(steps, 1)] : [];
      for (const tail of tails.filter(([first]) => isName(first))) {
        const bare = tail.length === 1 ? BARE_NAME.exec(tail[0]) : undefined;
        add(bare?.at(1) ?? bare?.at(2) ?? anywhere(tail), this.branchesByStep.get(tail[0]) ?? [], tail.slice(1));
      }
      add(exactly(steps), [this.root], steps);
    }
    return found;
  }

  private grow(branch: Branch, step: string): Branch {
    let child = branch.children.get(step);
    if (child) return child;
    branch.children.set(step, (child = { children: new Map() }));
    appendTo(this.branchesByStep, step, child);
    return child;
  }
}

function follow(branches: readonly Branch[], step: string): readonly Branch[] {
  return branches.flatMap(({ children }) => (isName(step) ? (children.get(step) ?? []) : [...children.values()]));
}

function shapesBelow(branches: readonly Branch[]): Shape[] {
  const all = new Set(branches);
  for (const { children } of all) for (const child of children.values()) all.add(child);
  return [...all].flatMap(({ shape }) => shape ?? []);
}
