import type { Change, ChangeGroup, Explanation, FileOutcome } from '../core/explain/change';
import { appendTo } from '../core/json/collections';
import type { Path } from '../core/json/value';
import type { Offer, Proposal } from '../core/propose/plan';
import { gatherRules } from '../core/rules/kinds';
import type { Impact, Override, Rules } from '../core/rules/rule';
import type { Verdict } from '../project/check/verdict';
import { globsOf, isSure, placed, type PlacedProposal } from '../project/deny-list/addition';
import type { FileSecret, FileWarning } from '../project/fixtures/reading';
import { impactCounts, type Report, secretAdvice, summaryOf } from './report';
import { printable, withoutCommands } from './safe-text';

/** The rules on offer for a warning or a group. */
export interface OfferJson {
  /** As a deny-list spells them. Those that are safe only in some files are under `overrides`. */
  readonly rules: Rules & { readonly overrides?: readonly Override[] };
  /** Why there are none. */
  readonly whyNoRule?: string | undefined;
  /** What the rules rest on, each with a sample. */
  readonly evidence?: readonly string[];
  /** Whether only a doubtful name speaks for them, so that they are a person's choice. */
  readonly doubtful?: true;
}

/** A warning as scripts and the library get it. */
export interface WarningJson extends OfferJson {
  readonly file: string;
  readonly kind: string;
  readonly selector: string;
  readonly reason: string;
  /** Its first value, shortened. A secret has none. */
  readonly sample?: string | undefined;
  /** For a `secret`: whether it is new, and so fails the run. */
  readonly new?: boolean;
  /** For a `secret`: what to do about it. */
  readonly advice?: string;
  readonly places: readonly { readonly path: Path; readonly line: number; readonly column: number }[];
}

/** One change as scripts and the library get it. `old` and `new` are canonical JSON text. */
export type ChangeJson = Omit<Change, 'span' | 'claim'>;

/** One cause of change: mostly one kind of change to one field. */
export interface GroupJson
  extends
    OfferJson,
    Pick<
      ChangeGroup,
      'impact' | 'cause' | 'why' | 'op' | 'selector' | 'label' | 'title' | 'exchanges' | 'hiddenBy' | 'count'
    > {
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
export function warningJson(warning: FileWarning, offer: Offer | undefined): WarningJson {
  const { file, kind, selector, reason, sample } = warning;
  return { file, kind, selector, reason, ...(sample && { sample }), ...offerJson(offer), places: placesJson(warning) };
}

/** A secret's warning in the same shape. No rule is offered for one. */
export function secretJson(secret: FileSecret): WarningJson {
  const { file, selector, isNew = false } = secret;
  const facts = { reason: `it holds ${secret.reason}`, new: isNew, advice: secretAdvice(secret) };
  return { file, kind: 'secret', selector, ...facts, rules: {}, places: placesJson(secret) };
}

function placesJson({ places }: Pick<FileWarning, 'places'>): WarningJson['places'] {
  return places.map(({ path, range }) => ({ path, ...range.start }));
}

/** One proposed rule in its public shape. */
export function proposalJson(proposal: PlacedProposal): object {
  const { rule, reason, evidence } = proposal;
  const doubtful = isSure(proposal) ? undefined : true;
  return { rules: gatherRules([rule]), reason, evidence, doubtful, files: placed(proposal).globs };
}

/** An explanation in its public shape. */
export function diffJson(explanation: Explanation, offers: Report['offers']): DiffJson {
  const { equal, truncated, files } = explanation;
  const groups = explanation.groups.map((group) => groupJson(group, offers?.get(group)));
  return { equal, truncated, impacts: impactCounts(explanation), groups, files };
}

/** A report in its public shape. */
export function jsonReport({
  verdicts,
  explanation,
  warnings,
  secrets,
  ruleChanges,
  offers,
  problems,
}: Report): object {
  const warningsJson = (warnings ?? secrets) && [
    ...(warnings ?? []).map((warning) => warningJson(warning, offers?.get(warning))),
    ...(secrets ?? []).map(secretJson),
  ];
  const diff = explanation && diffJson(explanation, offers);
  if (!verdicts)
    return {
      ...(diff && { ...diff, equal: diff.equal && problems.length === 0 }),
      ruleChanges,
      warnings: warningsJson,
      problems,
    };
  return {
    summary: summaryOf(verdicts),
    fixtures: verdicts.flatMap(verdictJson),
    warnings: warningsJson,
    diff,
    problems,
  };
}

function verdictJson({ changedSideFiles = [], ...verdict }: Verdict): object[] {
  const { path, status, current, stored, movedFrom, decidedBy, counts, impacts, note, problem } = verdict;
  return [
    { path, status, ...current, stored, movedFrom, decidedBy, counts, impacts, note: note ?? problem?.reason },
    // A script that asks about the file that git shows as modified finds it too.
    ...changedSideFiles.map((side) => ({ path: side, status, partOf: path })),
  ];
}

/** JSON text that is safe on a terminal and in a CI log too. */
export function jsonText(value: object): string {
  return `${withoutCommands(JSON.stringify(value, undefined, 2).replace(/[^\n -~]+/g, printable))}\n`;
}

function groupJson(
  { impact, cause, why, op, selector, label, title, exchanges, hiddenBy, count, files, changes }: ChangeGroup,
  offer: Offer | undefined,
): GroupJson {
  return {
    impact,
    cause,
    ...(why !== undefined && { why }),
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
    changes: changes.map(({ span: _span, claim: _claim, ...change }) => change),
  };
}

function offerJson({ proposals, whyNot }: Offer = { proposals: [] }): OfferJson {
  const byGlobs = new Map<string, Proposal[]>();
  for (const proposal of proposals)
    appendTo(byGlobs, proposal.scope ? globsOf(proposal.scope).join('\n') : '', proposal);
  const spelt = (some: readonly Proposal[]): Rules => gatherRules(some.map(({ rule }) => rule));
  const overrides = [...byGlobs.values()].flatMap((some) =>
    some[0].scope ? { files: globsOf(some[0].scope), ...spelt(some) } : [],
  );
  const evidence = [...new Set(proposals.flatMap((proposal) => proposal.evidence ?? []))];
  return {
    rules: { ...spelt(byGlobs.get('') ?? []), ...(overrides.length > 0 && { overrides }) },
    ...(whyNot !== undefined && { whyNoRule: whyNot }),
    ...(evidence.length > 0 && { evidence }),
    ...(!proposals.every(isSure) && { doubtful: true }),
  };
}
