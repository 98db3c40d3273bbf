import { appendTo } from '../json/collections';
import { compareText } from '../json/key-order';
import type { Rule } from '../rules/rule';
import { SIGNALS } from '../signals/catalogue';
import { folderOf, foldersOf } from '../text/file-names';
import { RESTLESS } from './evidence';

/** The fixtures that a rule is limited to. Paths are plain, and one that ends in `/` is a folder. With `anywhere`, they may start at any folder. */
export type Scope =
  | { readonly only: readonly string[]; anywhere?: boolean }
  | { readonly except: readonly string[]; anywhere?: boolean }
  /** The files of every folder of this name. */
  | { readonly inFolders: string };

/** How many paths a scope adds to a deny-list. */
export function lengthOfScope(scope: Scope): number {
  return 'only' in scope ? scope.only.length : 'except' in scope ? scope.except.length : 0;
}

/** The shortest way to take in the files that need a rule and none that it would harm. */
export function shortestScope(needed: readonly string[], harmed: readonly string[]): Scope {
  const inFolders = sharedFolderName(needed);
  if (
    inFolders !== undefined &&
    new Set(needed.map(folderOf)).size > 1 &&
    !harmed.some((file) => folderNameOf(file) === inFolders)
  )
    return { inFolders };
  const [only, except] = [foldIntoFolders(needed, harmed), foldIntoFolders(harmed, needed)];
  // A list of exceptions also covers the fixtures that are yet to be recorded.
  return except.length < only.length ? { except } : { only };
}

/** Whether a scope takes in a file. */
export function isInScope(scope: Scope, file: string): boolean {
  const takes = (path: string): boolean => (path.endsWith('/') ? file.startsWith(path) : file === path);
  return 'only' in scope
    ? scope.only.some(takes)
    : 'except' in scope
      ? !scope.except.some(takes)
      : folderNameOf(file) === scope.inFolders;
}

/** The name that the folders of all these files have, if they share one. */
export function sharedFolderName(files: readonly string[]): string | undefined {
  const names = new Set(files.map(folderNameOf));
  return names.size === 1 ? [...names][0] : undefined;
}

/** Shortens a list of files: several give way to their folder, where that holds none of the files to `avoid`. */
export function foldIntoFolders(files: readonly string[], avoid: readonly string[]): string[] {
  const closed = new Set(avoid.flatMap(foldersOf));
  const byFolder = new Map<string, string[]>();
  for (const file of files) appendTo(byFolder, foldersOf(file).find((folder) => !closed.has(folder)) ?? file, file);
  const folded = [...byFolder.values()].map(([first, ...rest]) => {
    return rest.length === 0
      ? first
      : (foldersOf(first).findLast((folder) => rest.every((file) => file.startsWith(folder))) ?? first);
  });
  return folded.sort(compareText);
}

function folderNameOf(file: string): string | undefined {
  return file.split('/').at(-2);
}

/** A rule for a project's deny-list. */
export interface Proposal {
  readonly rule: Rule;
  /** A few words, written beside the rule as a comment. */
  readonly reason: string;
  /** What it rests on, with a sample in which any secret is shortened: `moved in 3 of 3 recordings, as 41 → 57`. */
  readonly evidence?: string | undefined;
  /** Whether only a doubtful name speaks for it. It is offered unticked, and `--yes` and `--apply` leave it. */
  readonly isDoubtful?: boolean | undefined;
  /** Absent for all fixtures. */
  readonly scope?: Scope | undefined;
  /** The other proposals of its plan without which it does nothing. */
  readonly requires?: readonly Proposal[];
}

/** What a plan is to cover, and how far it may reach. */
export interface PlanLimits {
  /** Which causes to cover; all of them by default. */
  readonly isWanted?: (cause: string) => boolean;
  /** The only fixtures that its rules may reach. */
  readonly within?: Scope;
  /** How many more files it may name. */
  readonly spareNames: number;
  /** Whether a fresh time is covered under its own name only, and not wherever it stands. */
  readonly byName?: boolean;
}

/** The rules that clear one cause, after all that they need, or why there are none. */
export interface Offer {
  readonly proposals: readonly Proposal[];
  readonly whyNot?: string | undefined;
}

/** The rules that some evidence calls for. */
export interface Plan {
  /** Those for all fixtures first, each kind together. */
  readonly proposals: readonly Proposal[];
  /** By cause: a warning, or a group of changes. */
  readonly offers: ReadonlyMap<string, Offer>;
}

/** The reasons for rules that no signal gives. */
export const REASONS = {
  headers: 'HTTP headers',
  opening: 'lets other rules reach inside',
  clock: 'when the recording was made',
  inferredClock: 'the last write stands in for a clock',
  dated: 'made during the recording',
  exposed: 'was hidden before its text was opened',
  kept: 'data, not noise',
} as const;

/** Whether a comment is one that we write beside rules, and so no person's. */
export function isOwnReason(comment: string): boolean {
  const reasons = [...Object.values(REASONS), ...[...SIGNALS, RESTLESS].map(({ summary }) => summary)];
  return reasons.some((reason) => comment === reason || comment.startsWith(`${reason}: `));
}

/** Some proposals, each after all those that it needs. */
export function withRequired<Kind extends object>(chosen: readonly Kind[]): Kind[] {
  const met = new Set<object>();
  const ordered: Kind[] = [];
  const take = (proposal: Pick<Proposal, 'requires'>): void => {
    if (met.has(proposal)) return;
    met.add(proposal);
    proposal.requires?.forEach(take);
    ordered.push(proposal as Kind);
  };
  chosen.forEach(take);
  return ordered;
}
