import type { Path } from './value';

const SHORTHAND_NAME = /^[A-Za-z_]\w*$/;

/** A member name as a step of a selector: `.name`, or `['any name']`. */
export function nameStep(name: string): string {
  if (SHORTHAND_NAME.test(name)) return `.${name}`;
  const escaped = JSON.stringify(name)
    .slice(1, -1)
    .replace(/\\.|'/g, (found) => (found === '\\"' ? '"' : found === "'" ? "\\'" : found));
  return `['${escaped}']`;
}

/** The selector of exactly this path: `$.orders[0].total`. */
export function pathToSelector(path: Path): string {
  return `$${path.map((step) => (typeof step === 'number' ? `[${step}]` : nameStep(step))).join('')}`;
}

/** The selector of every path of this shape: `$.orders[*].total`. */
export function shapeToSelector(path: Path): string {
  return `$${path.map((step) => (typeof step === 'number' ? '[*]' : nameStep(step))).join('')}`;
}
