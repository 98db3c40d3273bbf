import { compareEndpoints } from '../core/contract/described';
import type { ChangeGroup, FileOutcome } from '../core/explain/change';
import { compareText } from '../core/json/key-order';
import type { Impact } from '../core/rules/rule';
import { STATUSES, type Verdict } from '../project/check/verdict';
import type { FileSecret, FileWarning } from '../project/fixtures/reading';
import type { Problem } from '../project/host';
import type { Report } from './report';

/** Where an outline is drawn. */
export type Medium = 'text' | 'markdown' | 'editor';

/** What a reader must know about how an explanation was made: of one file, or with no file of the whole. */
export interface Note {
  readonly file?: string;
  readonly note: string;
}

/** One rule that a review found added to or removed from a deny-list. */
export interface RuleChange {
  readonly file: string;
  readonly op: 'added' | 'removed';
  readonly rule: string;
}

/** The sections that a report can have. */
export type SectionId =
  | Impact
  | 'problems'
  | 'hidden'
  | 'rules'
  | 'fixtures'
  | 'explained'
  | 'files'
  | 'notes'
  | 'warnings'
  | 'new secrets'
  | 'secrets';

/** Entries of one kind under a heading. Each medium knows how to draw a kind, whichever section it is in. */
export type Section = {
  readonly id: SectionId;
  readonly heading: string;
  /** An `urgent` section gets its room first. A `folded` one starts closed, where the medium can fold. */
  readonly weight: 'urgent' | 'open' | 'folded';
} & (
  | { readonly kind: 'groups'; readonly entries: readonly ChangeGroup[] }
  | { readonly kind: 'problems'; readonly entries: readonly Problem[] }
  | { readonly kind: 'rules'; readonly entries: readonly RuleChange[] }
  | { readonly kind: 'verdicts'; readonly entries: readonly Verdict[] }
  | { readonly kind: 'files'; readonly entries: readonly FileOutcome[] }
  | { readonly kind: 'notes'; readonly entries: readonly Note[] }
  | { readonly kind: 'secrets'; readonly entries: readonly FileSecret[] }
  | { readonly kind: 'warnings'; readonly entries: readonly FileWarning[] }
);

const FALLBACK_NOTES = {
  aligned: undefined,
  position: 'too large to align, so compared by position',
  fingerprint: 'too large to explain, so compared by fingerprint alone',
};

/** The sections of a report that hold anything, in the order in which a medium shows them. */
export function reportOutline(report: Report, medium: Medium): Section[] {
  const { verdicts = [], explanation, warnings = [], secrets = [], problems } = report;
  const { groups = [], files = [], truncated = false } = explanation ?? {};
  const only = (media: readonly Medium[], section: Section): Section[] => (media.includes(medium) ? [section] : []);

  // The editor marks a hidden group where it stands, and no medium takes a breaking one from the others.
  const isHidden = (group: ChangeGroup): boolean =>
    medium !== 'editor' && group.hiddenBy !== undefined && group.impact !== 'breaking';
  const ofImpact = (id: Impact, heading: string, weight: Section['weight']): Section => {
    const entries = groups.filter((group) => group.impact === id && !isHidden(group));
    const isAboutApi = id !== 'transport' && id !== 'noise';
    return { id, heading, weight, kind: 'groups', entries: isAboutApi ? entries.sort(byEndpoint) : entries };
  };
  const ofVerdicts = (id: SectionId, heading: string, entries: Verdict[]): Section => ({
    id,
    heading,
    weight: 'folded',
    kind: 'verdicts',
    entries,
  });
  const rules: Section = {
    id: 'rules',
    heading: 'Rules',
    weight: 'open',
    kind: 'rules',
    entries: ruleChangesOf(report),
  };
  const notable = notableVerdicts(verdicts);
  const unexplained = notable.filter((verdict) => !isExplained(verdict));
  const fallbacks = files.filter(({ method }) => method !== 'aligned');
  const notes =
    medium === 'editor'
      ? [...problems.map(({ file, reason }) => ({ file, note: reason })), ...notesOn(fallbacks, truncated)]
      : notesOn(files, truncated);

  const sections: Section[] = [
    // The command line prints problems apart from a text report, and the editor has them among its notes.
    ...only(['markdown'], {
      id: 'problems',
      heading: 'Could not tell',
      weight: 'open',
      kind: 'problems',
      entries: problems,
    }),
    {
      id: 'new secrets',
      heading: 'New secrets',
      weight: 'open',
      kind: 'secrets',
      entries: secrets.filter(({ isNew }) => isNew),
    },
    ofImpact('breaking', 'Breaking', 'urgent'),
    ofImpact('added', 'Added', 'open'),
    { id: 'hidden', heading: 'Hidden by new rules', weight: 'open', kind: 'groups', entries: groups.filter(isHidden) },
    ...only(['text', 'markdown'], rules),
    ofImpact('value', 'Values', 'folded'),
    ofImpact('transport', 'Transport', 'folded'),
    ofImpact('noise', 'Likely noise', 'folded'),
    ...only(['editor'], { ...rules, heading: 'Rules that changed' }),
    ...only(['editor'], {
      id: 'files',
      heading: 'Fixtures that differ',
      weight: 'folded',
      kind: 'files',
      entries: files,
    }),
    ...only(['markdown'], ofVerdicts('fixtures', 'Fixtures', notable)),
    ...only(['text'], ofVerdicts('fixtures', 'Fixtures to look at', unexplained)),
    ...only(['text'], ofVerdicts('explained', 'Fixtures that moved', notable.filter(isExplained))),
    { id: 'notes', heading: 'Notes', weight: 'folded', kind: 'notes', entries: notes },
    {
      id: 'secrets',
      heading: 'Secrets',
      weight: 'folded',
      kind: 'secrets',
      entries: secrets.filter(({ isNew }) => !isNew),
    },
    { id: 'warnings', heading: 'Warnings', weight: 'folded', kind: 'warnings', entries: warnings },
  ];
  return sections.filter(({ entries }) => entries.length > 0);
}

/** The notes on how some files were compared. `truncated` says that changes were left out. */
export function notesOn(files: readonly FileOutcome[], truncated: boolean): Note[] {
  // That a file holds only noise is worth a line where it is the one file that was asked about.
  const notes: Note[] = files.flatMap(({ file, method, note }) =>
    [FALLBACK_NOTES[method], files.length === 1 ? note : undefined].flatMap((text) =>
      text === undefined ? [] : { file, note: text },
    ),
  );
  if (truncated) notes.push({ note: 'Not every change is listed; each group keeps its count and an example.' });
  return notes;
}

/** Each rule that a review found added or removed. */
export function ruleChangesOf({ ruleChanges = [] }: Report): RuleChange[] {
  return ruleChanges.flatMap(({ file, ...rules }) =>
    (['added', 'removed'] as const).flatMap((op) => rules[op].map((rule) => ({ file, op, rule }))),
  );
}

/** A changed rule in one line, after its deny-list's name. It holds users' text. */
export function describeRuleChange({ file, op, rule }: RuleChange): string {
  return `${file}: ${op} ${rule}`;
}

/**
 * Orders groups by endpoint, then by field. Those that are not at one endpoint come first and keep their order, which
 * is by reach, and so do those that a new rule hides.
 */
function byEndpoint(a: ChangeGroup, b: ChangeGroup): number {
  const [first, second] = [a, b].map(({ exchanges, hiddenBy }) =>
    exchanges.length === 1 && hiddenBy === undefined ? exchanges[0] : '',
  );
  if (first !== second) return first && second ? compareEndpoints(first, second) : first ? 1 : -1;
  return first === '' ? 0 : compareText(a.changes[0].field ?? '', b.changes[0].field ?? '');
}

/** The verdicts that deserve a line, worst first. A renamed fixture has one, under its new name. */
function notableVerdicts(verdicts: readonly Verdict[]): Verdict[] {
  const earlierNames = new Set(verdicts.map(({ movedFrom }) => movedFrom));
  const notable = verdicts.filter(
    ({ path, status, firstRun }) =>
      status !== 'unchanged' && !(firstRun && status === 'new') && !earlierNames.has(path),
  );
  return notable.sort((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status));
}

function isExplained({ status, impacts }: Verdict): boolean {
  return status === 'noise' || (status === 'changed' && impacts !== undefined);
}
