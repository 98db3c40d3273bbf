import { parseDecimal } from '../json/numbers';
import type { Tolerance } from '../rules/rule';
import type { ViewNode } from '../rules/view-node';

/** `units × 10^exponent`, which is below `10^top` in size. */
interface Term {
  readonly units: bigint;
  readonly exponent: bigint;
  readonly top: bigint;
}

/** Whether a node is a number that a tolerance lets move. */
export function hasTolerance(node: ViewNode): boolean {
  return node.type === 'number' && node.state.has('tolerance') && !node.state.has('mask') && !node.state.has('ids');
}

/** The first tolerance on `after` that lets `before` become it. */
export function toleranceFor(before: ViewNode, after: ViewNode): Tolerance | undefined {
  if (!hasTolerance(before) || !hasTolerance(after)) return undefined;
  const [a, b] = [before.value.text(), after.value.text()];
  return after.state.rules.find(({ tolerance }) => tolerance && isWithinTolerance(a, b, tolerance))?.tolerance;
}

/** Whether `|a − b| ≤ max(relative × max(|a|, |b|), absolute)`, exactly, for two JSON numbers. */
export function isWithinTolerance(a: string, b: string, { relative = 0, absolute = 0 }: Tolerance): boolean {
  const [first, second] = [termOf(a), termOf(b)];
  const gap = signOfSum([first, negated(second)]) < 0 ? [second, negated(first)] : [first, negated(second)];
  const share = termOf(String(relative));
  const bounds = [termOf(String(absolute)), sizeOfProduct(share, first), sizeOfProduct(share, second)];
  return bounds.some((bound) => signOfSum([...gap, negated(bound)]) <= 0);
}

/** Orders two JSON numbers by their exact values. */
export function compareNumbers(a: string, b: string): number {
  const [x, y] = [Number(a), Number(b)];
  if (x !== y) return x < y ? -1 : 1;
  return a === b ? 0 : signOfSum([termOf(a), negated(termOf(b))]);
}

function termOf(spelling: string): Term {
  const { negative, digits, point } = parseDecimal(spelling);
  return { units: negative ? -BigInt(digits) : BigInt(digits), exponent: point - BigInt(digits.length), top: point };
}

function negated(term: Term): Term {
  return { ...term, units: -term.units };
}

function sizeOfProduct(a: Term, b: Term): Term {
  const units = a.units * b.units;
  return { units: units < 0n ? -units : units, exponent: a.exponent + b.exponent, top: a.top + b.top };
}

/** Adds a few terms from the largest down, and stops once the rest cannot turn the sign: `1e999999999` stays cheap. */
function signOfSum(terms: readonly Term[]): number {
  let units = 0n;
  let exponent = 0n;
  for (const term of terms.filter((each) => each.units !== 0n).sort((a, b) => Number(b.top - a.top))) {
    if (units === 0n) ({ units, exponent } = term);
    else if (term.top < exponent) break;
    else {
      const lowest = term.exponent < exponent ? term.exponent : exponent;
      units = units * 10n ** (exponent - lowest) + term.units * 10n ** (term.exponent - lowest);
      exponent = lowest;
    }
  }
  return units === 0n ? 0 : units < 0n ? -1 : 1;
}
