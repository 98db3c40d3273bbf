import type { Operation } from '../core/diff/place';
import type { Change, ChangeGroup, Explanation, FileOutcome } from '../core/explain/change';
import type { Path } from '../core/json/value';
import { gatherRules, type Rules } from '../core/rules/rule';
import type { FileWarning } from '../project/check/warnings';
import { type Report, summaryOf } from './report';
import { printable } from './safe-text';

/** A warning as scripts and the library get it. */
export interface WarningJson {
  readonly file: string;
  readonly kind: string;
  readonly selector: string;
  readonly reason: string;
  /** The proposed rules, as a deny-list spells them. */
  readonly rules: Rules;
  readonly places: readonly { readonly path: Path; readonly line: number; readonly column: number }[];
}

/** One change as scripts and the library get it. `old` and `new` are canonical JSON text. */
export type ChangeJson = Omit<Change, 'span'>;

/** One kind of change to one field. */
export interface GroupJson {
  readonly op: Operation;
  readonly selector: string;
  readonly label: string;
  readonly likelyNoise: boolean;
  readonly count: number;
  readonly fileCount: number;
  /** The rules on offer, as a deny-list spells them. */
  readonly rules: Rules;
  readonly changes: readonly ChangeJson[];
}

/** A diff as scripts and the library get it. */
export interface DiffJson {
  readonly equal: boolean;
  readonly truncated: boolean;
  readonly groups: readonly GroupJson[];
  readonly files: readonly FileOutcome[];
}

/** A warning in its public shape. */
export function warningJson({ file, kind, selector, reason, rules, places }: FileWarning): WarningJson {
  return {
    file,
    kind,
    selector,
    reason,
    rules: gatherRules(rules),
    places: places.map(({ path, range }) => ({ path, ...range.start })),
  };
}

/** An explanation in its public shape. */
export function diffJson({ equal, truncated, groups, files }: Explanation): DiffJson {
  return { equal, truncated, groups: groups.map(groupJson), files };
}

/** A report in its public shape. */
export function jsonReport({ verdicts, explanation, warnings, problems }: Report): object {
  const warningsJson = warnings?.map(warningJson);
  if (!verdicts)
    return {
      ...(explanation && { ...diffJson(explanation), equal: explanation.equal && problems.length === 0 }),
      warnings: warningsJson,
      problems,
    };
  const fixtures = verdicts.map(({ path, status, current, stored, movedFrom, decidedBy, counts, note, problem }) => {
    return { path, status, ...current, stored, movedFrom, decidedBy, counts, note: note ?? problem?.reason };
  });
  return {
    summary: summaryOf(verdicts),
    fixtures,
    warnings: warningsJson,
    diff: explanation && diffJson(explanation),
    problems,
  };
}

/** JSON text that is safe on a terminal too. */
export function jsonText(value: object): string {
  return `${JSON.stringify(value, undefined, 2).replace(/[^\n -~]+/g, printable)}\n`;
}

function groupJson({ op, selector, label, likelyNoise, count, fileCount, offer, changes }: ChangeGroup): GroupJson {
  return {
    op,
    selector,
    label,
    likelyNoise,
    count,
    fileCount,
    rules: gatherRules(offer),
    changes: changes.map(({ span: _, ...change }) => change),
  };
}
