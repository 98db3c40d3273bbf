import { basename } from 'node:path';
import type { Fingerprints } from '../core/fingerprint/fingerprint';
import { counted } from '../core/text/tokens';
import { countsText, fails, staleText, type Status, type Verdict } from '../project/check/verdict';
import { LOST_DENY_LIST } from '../project/fixtures/selection';
import type { Problem } from '../project/host';

// As with a commit's hash, this many digits tell two versions apart at a glance.
const SHORT_DIGITS = 8;

/** What a person can do about a fixture. Each is a command, but for `show`, which goes to the problem. */
export type Action = 'explain' | 'accept' | 'scrub' | 'init' | 'show';

/** A fixture's verdict, in the words that the editor shows. */
export interface Standing {
  /** `unchecked` where the deny-list or the lock cannot be read. */
  readonly status: Status | 'unchecked';
  /** Its path from the open folder. */
  readonly name: string;
  /** Whether it makes `check` fail. */
  readonly fails: boolean;
  /** Whether it has changes to show under What changed. */
  readonly hasChanges?: boolean;
  /** The CodeLens: the verdict, then the stored fingerprint. */
  readonly lens: string;
  /** The verdict alone, for the status bar. */
  readonly brief: string;
  /** What changed or went wrong, in a few words; it may be empty. */
  readonly summary: string;
  /** A sentence or two, for tooltips and problems. */
  readonly detail: string;
  readonly actions: readonly Action[];
  readonly warnings: number;
  /** How many of its places hold a secret. A commit makes a new one old. */
  readonly secrets?: number;
  readonly problem?: Problem;
  /** Its raw fingerprint, which tells one version from another where the words do not. */
  readonly raw?: string;
  /** Whether it is the entry of a fixture that was renamed, and so is listed under its new name. */
  readonly isOldName?: boolean;
}

/** Which unsaved text a verdict rests on. */
export type Unsaved = 'unsaved' | 'unsaved rules' | undefined;

interface Wording {
  readonly brief: string;
  readonly facts: readonly string[];
  readonly summary?: string;
  readonly detail: string;
  readonly actions: readonly Action[];
}

/** Puts a verdict into words. */
export function standingOf(verdict: Verdict, unsaved?: Unsaved): Standing {
  const { status, path: name, note, problem, warnings, secrets = [] } = verdict;
  const { brief, facts, summary = '', detail, actions } = wordingOf(verdict);
  const fresh = secrets.filter(({ isNew }) => isNew).length;
  const secret = fresh > 0 ? [`✗ ${counted(fresh, 'new secret')}`] : [];
  const suffix = [...secret, ...(unsaved ? [unsaved] : [])];
  return {
    status,
    name,
    fails: fails(verdict) || fresh > 0,
    hasChanges: status === 'changed' || verdict.impacts !== undefined,
    lens: [brief, ...facts, ...suffix].join(' · '),
    brief: [brief, ...suffix].join(' · '),
    summary: [...secret, summary].filter(Boolean).join(' · '),
    detail: note ? `${detail} ${capitalized(note)}.` : detail,
    actions: fresh > 0 ? ['scrub', ...actions] : actions,
    warnings: warnings.length,
    ...(secrets.length > 0 && { secrets: secrets.length }),
    problem,
    raw: verdict.current?.raw,
    ...(verdict.movedTo !== undefined && { isOldName: true }),
  };
}

/** The standing of a fixture whose deny-list or lock cannot be read. */
export function uncheckedStanding(name: string, problem: Problem, warnings = 0): Standing {
  const brief = '✗ Not checked';
  const summary = describeFault(problem);
  const detail = `${basename(problem.file)}:${problem.line}:${problem.column}: ${problem.reason}`;
  const actions: Action[] = problem.reason === LOST_DENY_LIST ? ['init'] : ['show'];
  const lens = `${brief} · ${summary}`;
  return { status: 'unchecked', name, fails: true, lens, brief, summary, detail, actions, warnings, problem };
}

/** What is wrong with a deny-list or a lock, in a few words. */
export function describeFault({ file, reason }: Pick<Problem, 'file' | 'reason'>): string {
  return `${basename(file)} ${reason === LOST_DENY_LIST ? 'is missing' : 'has an error'}`;
}

function wordingOf(verdict: Verdict): Wording {
  const { stored, current, movedFrom, problem } = verdict;
  const both = `stored ${short(stored)}, now ${short(current)}`;
  switch (verdict.status) {
    case 'unchanged':
      return { brief: '✓ Unchanged', facts: [short(stored)], detail: 'The data is as it was accepted.', actions: [] };
    case 'noise': {
      const byTolerance = verdict.decidedBy === 'tolerance';
      const detail = byTolerance ? 'Numbers moved within their tolerance.' : 'Only what the rules cover has moved.';
      return { brief: '✓ Same content, only noise moved', facts: [short(stored)], detail, actions: [] };
    }
    case 'changed': {
      const worst = verdict.impacts?.[0] === 'breaking' ? 'breaking' : '';
      const summary = [worst, countsText(verdict)].filter(Boolean).join(': ');
      const passing = fails(verdict) ? '' : ' "failOn" lets this pass.';
      const detail = `The data changed since it was accepted${summary && `: ${summary}`}.${passing}`;
      const facts = summary ? [both, summary] : [both];
      return { brief: '● Changed', facts, summary, detail, actions: ['explain', 'accept'] };
    }
    case 'stale': {
      const detail = `${capitalized(staleText(verdict))}. Accept to store the new fingerprint.`;
      const summary = verdict.hidden ? `new rules hide ${counted(verdict.hidden, 'change')}` : undefined;
      const hasMoved = current?.raw !== stored?.raw;
      const facts = [both, summary ?? (hasMoved ? 'the rules changed' : 'only the rules changed')];
      return { brief: '○ Stale', facts, summary, detail, actions: hasMoved ? ['explain', 'accept'] : ['accept'] };
    }
    case 'new': {
      const summary = movedFrom === undefined ? undefined : `moved from ${movedFrom}`;
      const facts = [`nothing stored, now ${short(current)}`, ...(summary ? [summary] : [])];
      const detail = `This fixture has not been accepted yet${summary ? `; it ${summary}` : ''}.`;
      const actions: Action[] = verdict.firstRun ? ['accept', 'init'] : ['accept'];
      if (verdict.impacts && movedFrom !== undefined) actions.unshift('explain');
      return { brief: movedFrom === undefined ? '○ New' : '○ Renamed', facts, summary, detail, actions };
    }
    case 'missing': {
      const summary = verdict.movedTo && `moved to ${verdict.movedTo}`;
      const detail = `${verdict.path} has an entry in the lock, but is missing${summary ? `; it ${summary}` : ''}. Accept to ${summary ? 'take it under its new name' : 'drop the entry'}.`;
      const facts = [`stored ${short(stored)}`];
      return { brief: '● Missing', facts, summary, detail, actions: ['explain', 'accept'] };
    }
    case 'invalid': {
      const where = `line ${problem?.line ?? 1}`;
      const facts = [...(stored ? [`stored ${short(stored)}`] : []), `cannot be read at ${where}`];
      const summary = `${where}: ${problem?.reason ?? ''}`;
      return { brief: '✗ Invalid', facts, summary, detail: `It cannot be read at ${summary}.`, actions: ['show'] };
    }
  }
}

function short(fingerprints: Fingerprints | undefined): string {
  return fingerprints?.content.slice(0, SHORT_DIGITS) ?? '';
}

function capitalized(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}
