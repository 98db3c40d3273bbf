import { formOf, kindStep, memberStep, Step } from '../../core/contract/shape';
import { hashText } from '../../core/diff/hashes';
import type { Side } from '../../core/diff/likeness';
import type { Change } from '../../core/explain/change';
import { AGAINST_CONTRACT, showChange } from '../../core/explain/shown-change';
import type { Position } from '../../core/json/input';
import { memberOf, type Path, scalarText } from '../../core/json/value';
import { shownPath } from '../../core/text/path-shapes';
import { sharedStart } from '../../core/text/tokens';
import { printable } from '../safe-text';
import type { Columns, Line } from './columns';
import type { Spot } from './spot';
import { INDENT } from './value-lines';

/** What tells one listed change from the others of its file. It is plain data. */
export interface ChangeAddress {
  readonly path: Path;
  /** Tells apart two changes at one path, such as an item that went and the one that now has its index. */
  readonly digest: string;
  /** For one that only the contract shows, what that says, and in which words. */
  readonly claim?: (NonNullable<Change['claim']> & { readonly title: string }) | undefined;
}

/** Where a change is shown, on each side that shows it. */
export type Positions = Partial<Record<Side, Position>>;

/** The address of a change of a group with this title. */
export function addressOf(change: Change, title: string): ChangeAddress {
  return { path: change.path, digest: digestOf(change), claim: change.claim && { ...change.claim, title } };
}

function digestOf({ old, new: fresh }: Change): string {
  return String(hashText(JSON.stringify([old, fresh])));
}

/** Where one change is in two columns, or with no address, the first. One of the contract's gets its words there. */
export function positionsOf(columns: Columns, address: ChangeAddress | undefined): Positions {
  const { lines, anchors } = columns;
  const claimed = address?.claim ? claimedLine(lines.after, address.claim) : -1;
  if (address?.claim && claimed >= 0) {
    lines.after[claimed].text += printable(`${INDENT}// ${address.claim.title}, ${AGAINST_CONTRACT}`);
    return { after: { line: claimed + 1, column: lines.after[claimed].start + 1 } };
  }
  const isHere = (path: Path, wanted: Path): boolean =>
    path.length === wanted.length &&
    path.every(
      (step, at) =>
        step === wanted[at] || (typeof step === 'string' && shownPath(path.slice(0, at + 1))[at] === wanted[at]),
    );
  const here = [...anchors.keys()].filter(({ path }) => !address || isHere(path, address.path));
  const difference = (address && here.find((each) => digestOf(showChange('', each)) === address.digest)) ?? here.at(0);
  const anchor = difference && anchors.get(difference);
  return anchor ? whereTheyPart(lines, anchor) : {};
}

/** A long text opens at the first word that differs. */
function whereTheyPart(lines: Columns['lines'], anchor: Partial<Record<Side, number>>): Positions {
  let { before = -1, after = -1 } = anchor;
  const isOneValue = (side: Side, index: number): boolean =>
    lines[side][index].spot !== undefined && lines[side][index + 1]?.spot === lines[side][index].spot;
  const isPaired = before >= 0 && after >= 0 && lines.after[after]?.spot !== undefined && before < lines.before.length;
  const isSameSoFar = (): boolean => lines.before[before].text === lines.after[after].text;
  while (isPaired && isSameSoFar() && isOneValue('before', before) && isOneValue('after', after))
    [before, after] = [before + 1, after + 1];
  const shared = isPaired && !isSameSoFar() ? sharedStart(lines.before[before].text, lines.after[after].text) : 0;
  const at = (side: Side, index: number): Position | undefined =>
    index < 0
      ? undefined
      : { line: index + 1, column: 1 + Math.max(shared, lines[side].at(index)?.text.search(/\S/) ?? 0, 0) };
  return { before: at('before', before), after: at('after', after) };
}

/** The line of the record that the contract speaks against. One that came is likelier than one that stayed. */
function claimedLine(lines: readonly Line[], claim: NonNullable<ChangeAddress['claim']>): number {
  const { cause, answers, steps, now } = claim;
  const wanted = JSON.stringify(cause === 'field-removed' ? steps.slice(0, -2) : steps);
  const fits = ({ node, given, name }: Spot): boolean => {
    if (cause === 'field-removed')
      return kindStep(node.value) === steps.at(-2) && !memberOf(node.value, steps[steps.length - 1].slice(1));
    if (cause === 'form-changed') return formOf(name, scalarText(given.source)) === now;
    return cause === 'field-added' || [given.source.type, node.type].some((type) => type === (now ?? 'null'));
  };
  const isIt = ({ spot }: Line): boolean => !!spot && fits(spot) && JSON.stringify(stepsOf(spot, answers)) === wanted;
  const added = lines.findIndex((line) => line.spot?.side === 'after' && isIt(line));
  return added >= 0 ? added : lines.findIndex(isIt);
}

/** A spot's steps in the contract, if it is in a body of these answers. */
function stepsOf({ answers, parent, step }: Spot, wanted: string): string[] | undefined {
  if (answers !== undefined) return answers === wanted || answers.startsWith(' ') || answers === '' ? [] : undefined;
  const above = parent && stepsOf(parent, wanted);
  if (!above) return undefined;
  return [...above, ...(typeof step === 'string' ? [kindStep(parent.node.value), memberStep(step)] : [Step.Item])];
}
