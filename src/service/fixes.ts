import type { Position, Range } from '../core/json/positions';
import type { Rule, RuleKind } from '../core/rules/rule';
import type { FileWarning } from '../project/check/warnings';
import type { Addition } from '../project/deny-list/edit';
import { globFor } from '../project/fixtures/globs';
import { fieldName, MOST_WARNINGS } from './marks';

const VERBS: Readonly<Partial<Record<RuleKind, string>>> = {
  mask: 'Mask',
  deny: 'Deny',
  ids: 'Number the ids in',
  signedUrls: 'Leave out the signature of',
  patterns: 'Cover the moving part of',
};

/** What is needed to offer fixes for one warning. */
export interface Offer extends Pick<FileWarning, 'kind' | 'rules' | 'keep'> {
  /** The fixture's path from its project's folder. */
  readonly path: string;
  readonly field: string;
  /** Four numbers for each place: where it starts and ends. There may be very many. */
  readonly places: Int32Array;
}

/** A quick fix: rules to add to the deny-list. */
export interface Fix {
  readonly title: string;
  readonly additions: readonly Addition[];
}

/** The offers for a fixture's warnings, in the order of their marks. */
export function offersOf(path: string, warnings: readonly FileWarning[]): Offer[] {
  return warnings.slice(0, MOST_WARNINGS).map((warning) => {
    const { kind, rules, keep } = warning;
    const ends = warning.places.flatMap(({ range: { start, end } }) => [
      start.line,
      start.column,
      end.line,
      end.column,
    ]);
    return { kind, rules, keep, path, field: fieldName(warning), places: Int32Array.from(ends) };
  });
}

/** Whether a cursor or selection touches any place of a warning. */
export function touches({ places }: Offer, { start, end }: Range): boolean {
  const compare = (at: number, { line, column }: Position): number => places[at] - line || places[at + 1] - column;
  for (let at = 0; at < places.length; at += 4) if (compare(at, end) <= 0 && compare(at + 2, start) >= 0) return true;
  return false;
}

/** The ways to end a warning, narrowest first: cover the field, or call it data. */
export function fixesFor({ kind, rules, keep, path, field }: Offer): Fix[] {
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  const verb = rules.map((rule) => VERBS[rule.kind]).find(Boolean) ?? 'Cover';
  const fix = (title: string, list: readonly Rule[], scope?: string): Fix => ({
    title,
    additions: list.map((rule) => ({
      rule,
      reason: reasonFor(rule, kind),
      globs: scope === undefined ? undefined : [globFor(scope)],
    })),
  });
  return [
    fix(`${verb} ${field} in this file`, rules, path),
    ...(folder ? [fix(`${verb} ${field} in this folder`, rules, folder)] : []),
    fix(`${verb} ${field} everywhere`, rules),
    fix(`This is data: keep ${field} in this file`, [keep], path),
    fix(`This is data: keep ${field} everywhere`, [keep]),
  ];
}

function reasonFor(rule: Rule, kind: string): string {
  if (rule.kind === 'headers') return 'HTTP headers';
  if (rule.kind === 'decode') return 'holds an encoded document';
  return rule.kind === 'keep' ? 'data, not noise' : kind.replaceAll('-', ' ');
}
