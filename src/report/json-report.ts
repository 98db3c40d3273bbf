import type { Change, ChangeGroup, Explanation, FileOutcome } from '../core/explain/change';
import { appendTo } from '../core/json/collections';
import type { Path } from '../core/json/value';
import { type Impact, IMPACTS, type Override } from '../core/rules/deny-list-schema';
import { gatherRules, type Rules } from '../core/rules/rule';
import type { FileWarning } from '../project/check/warnings';
import type { RuleAddition, RuleOffer } from '../project/deny-list/addition';
import { type Report, summaryOf } from './report';
import { printable, withoutCommands } from './safe-text';

/** The rules on offer for a warning or a group. */
export interface OfferJson {
  /** As a deny-list spells them. Those that are safe only in some files are under `overrides`. */
  readonly rules: Rules & { readonly overrides?: readonly Override[] };
  /** Why there are none. */
  readonly whyNoRule?: string | undefined;
}

/** A warning as scripts and the library get it. */
export interface WarningJson extends OfferJson {
  readonly file: string;
  readonly kind: string;
  readonly selector: string;
  readonly reason: string;
  readonly places: readonly { readonly path: Path; readonly line: number; readonly column: number }[];
}

/** One change as scripts and the library get it. `old` and `new` are canonical JSON text. */
export type ChangeJson = Omit<Change, 'span'>;

/** One cause of change: mostly one kind of change to one field. */
export interface GroupJson
  extends
    OfferJson,
    Pick<ChangeGroup, 'impact' | 'op' | 'selector' | 'label' | 'title' | 'exchanges' | 'hiddenBy' | 'count'> {
  readonly likelyNoise: boolean;
  readonly fileCount: number;
  readonly changes: readonly ChangeJson[];
}

/** A diff as scripts and the library get it. */
export interface DiffJson {
  readonly equal: boolean;
  readonly truncated: boolean;
  /** How many groups have each impact. */
  readonly impacts: Readonly<Record<Impact, number>>;
  readonly groups: readonly GroupJson[];
  readonly files: readonly FileOutcome[];
}

/** A warning in its public shape. */
export function warningJson(
  { file, kind, selector, reason, places }: FileWarning,
  offer: RuleOffer | undefined,
): WarningJson {
  return {
    file,
    kind,
    selector,
    reason,
    ...offerJson(offer),
    places: places.map(({ path, range }) => ({ path, ...range.start })),
  };
}

/** An explanation in its public shape. */
export function diffJson({ equal, truncated, groups, files }: Explanation, offers: Report['offers']): DiffJson {
  const counts = IMPACTS.map((impact) => [impact, groups.filter((group) => group.impact === impact).length]);
  const impacts = Object.fromEntries(counts) as DiffJson['impacts'];
  return { equal, truncated, impacts, groups: groups.map((group) => groupJson(group, offers?.get(group))), files };
}

/** A report in its public shape. */
export function jsonReport({ verdicts, explanation, warnings, ruleChanges, offers, problems }: Report): object {
  const warningsJson = warnings?.map((warning) => warningJson(warning, offers?.get(warning)));
  const diff = explanation && diffJson(explanation, offers);
  if (!verdicts)
    return {
      ...(diff && { ...diff, equal: diff.equal && problems.length === 0 }),
      ruleChanges,
      warnings: warningsJson,
      problems,
    };
  const fixtures = verdicts.flatMap((verdict) => {
    const {
      path,
      status,
      current,
      stored,
      movedFrom,
      decidedBy,
      counts,
      impacts,
      note,
      problem,
      changedSideFiles = [],
    } = verdict;
    // A script that asks about the file that git shows as modified finds it too.
    const sideFiles = changedSideFiles.map((side) => ({ path: side, status, partOf: path }));
    return [
      { path, status, ...current, stored, movedFrom, decidedBy, counts, impacts, note: note ?? problem?.reason },
      ...sideFiles,
    ];
  });
  return { summary: summaryOf(verdicts), fixtures, warnings: warningsJson, diff, problems };
}

/** JSON text that is safe on a terminal and in a CI log too. */
export function jsonText(value: object): string {
  return `${withoutCommands(JSON.stringify(value, undefined, 2).replace(/[^\n -~]+/g, printable))}\n`;
}

function groupJson(
  { impact, op, selector, label, title, exchanges, hiddenBy, count, files, changes }: ChangeGroup,
  offer: RuleOffer | undefined,
): GroupJson {
  return {
    impact,
    op,
    selector,
    label,
    title,
    exchanges,
    ...(hiddenBy !== undefined && { hiddenBy }),
    likelyNoise: impact === 'noise',
    count,
    fileCount: files.length,
    ...offerJson(offer),
    changes: changes.map(({ span: _, ...change }) => change),
  };
}

function offerJson({ additions, whyNot }: RuleOffer = { additions: [] }): OfferJson {
  const byGlobs = new Map<string, RuleAddition[]>();
  for (const addition of additions) appendTo(byGlobs, addition.globs?.join('\n') ?? '', addition);
  const spelt = (some: readonly RuleAddition[]): Rules => gatherRules(some.map(({ rule }) => rule));
  const overrides = [...byGlobs.values()].flatMap((some) =>
    some[0].globs ? { files: some[0].globs, ...spelt(some) } : [],
  );
  return {
    rules: { ...spelt(byGlobs.get('') ?? []), ...(overrides.length > 0 && { overrides }) },
    ...(whyNot !== undefined && { whyNoRule: whyNot }),
  };
}
