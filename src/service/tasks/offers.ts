import { dirname } from 'node:path';
import { withRequired } from '../../core/propose/plan';
import { causeOfWarning } from '../../core/propose/planner';
import { nameSelector } from '../../core/rules/selector';
import { nameStep } from '../../core/text/path-shapes';
import { counted } from '../../core/text/tokens';
import { type AppliedEdit, applyEdit, editedText } from '../../project/deny-list/add-rules';
import { planCover } from '../../project/deny-list/cover';
import { withAdditions } from '../../project/deny-list/edit';
import { planKeep } from '../../project/deny-list/keep';
import { offersForOneView } from '../../project/deny-list/offers';
import { type Preview, previewLines, previewOf } from '../../project/deny-list/preview';
import { planForWarnings } from '../../project/deny-list/propose';
import type { RuleEdit } from '../../project/deny-list/rule-edit';
import { DENY_LIST_NAME, isDenyList } from '../../project/file-paths';
import { viewOfFile } from '../../project/fixtures/fixture-file';
import { warningsOf } from '../../project/fixtures/reading';
import { type Progress, withFile } from '../../project/host';
import type { Project, Workspace } from '../../project/project';
import type { Fix } from '../fixes';
import { withUsableRules } from '../inspect';
import type { Job } from '../job';
import type { OpenFolders } from '../open-folders';
import type { RuleRequest } from '../row';
import { denyListOf } from './rule-tasks';
import { asIfSetUp, ensureSetUp, type SetUp } from './setting-up';

// A person asked for this very rule, so it may name more files than a proposal would.
const SPARE_NAMES = 20;

/** A person's word on some fields: they are noise, or they are data. */
export interface Ruling {
  readonly isNoise: boolean;
  readonly selectors: readonly string[];
  /** A fixture that has them, which tells the project. */
  readonly file: string;
  /** Whether it holds for that fixture alone. */
  readonly isForFile?: boolean;
}

/** A change to one project's deny-list. */
export interface EditRequest {
  readonly denyListFile: string;
  readonly edit: RuleEdit;
}

/** An edit that was tried out. */
export interface Offered extends EditRequest {
  /** All that it would do. They hold users' text. */
  readonly lines: readonly string[];
  /** Whether it does more than add the rules that the person has seen, so that they must be asked. */
  readonly asks: boolean;
}

/** An offer, or why there is none. */
export type Planned = Offered | { readonly whyNot: string };

/** "This is noise" or "This is data", as `cover` and `keep` plan them. No rule has been named, so it always asks. */
export function planRuling(job: Job, ruling: Ruling): Planned {
  return offered(job, denyListOf(job, ruling.file), 0, (...where) => editOf(...where, ruling, job.progress));
}

/** By selector, why a fixture's warnings get no rule, as far as the fixture itself shows that. */
export function whyNoRules({ open }: Job, file: string): Map<string, string | undefined> {
  const project = withUsableRules(open).workspaceOf(file).projectOf(file);
  const view = withFile(file, () => viewOfFile(project.fixtureAt(project.pathOf(file))));
  const offers = withFile(file, () => offersForOneView(view, warningsOf(file, view)));
  return new Map([...offers].map(([{ selector }, { whyNot }]) => [selector, whyNot]));
}

/** A quick fix for a warning. Its title names one rule. */
export function planFix(job: Job, { file, fix }: { file: string; fix: Fix }): Planned {
  return offered(job, denyListOf(job, file), 1, (workspace, project) => {
    if (!fix.keeps) return coverOfFix(project, fix, job.progress);
    const isForFile = fix.only !== undefined;
    const { name, selectors } = fix;
    const kept =
      isForFile || name === undefined
        ? selectors
        : [nameSelector(name), ...selectors.filter((selector) => !isFieldNamed(name, selector))];
    return editOf(workspace, project, { isNoise: false, selectors: kept, file, isForFile }, job.progress);
  });
}

/** Allows the secret at one place of one fixture. A person has seen its one rule in the quick fix's title. */
export function planAllowing(job: Job, { file, selector }: { file: string; selector: string }): Planned {
  return offered(job, denyListOf(job, file), 1, (_, project) => {
    const rule = { kind: 'allowSecrets', selector } as const;
    return {
      additions: [{ rule, reason: 'may be committed', scope: { only: [project.pathOf(file)] } }],
      narrowings: [],
    };
  });
}

/** Some proposed rules, of which the person has seen this many. */
export function planRules(job: Job, { denyListFile, additions, seen }: RuleRequest & { seen: number }): Planned {
  return offered(job, denyListFile, seen, () => ({ additions, narrowings: [] }));
}

/** Makes an edit to a saved deny-list, setting the project up if need be, and says what that did. */
export function applyToFile(job: Job, { denyListFile, edit }: EditRequest): SetUp & { isSetUp: boolean } {
  const first = ensureSetUp(job, { denyListFile, additions: edit.additions });
  if (first) {
    const message = `${first.message} It has ${counted(withAdditions('{}', edit.additions).added.length, 'rule')}.`;
    return { message, problems: first.problems, isSetUp: true };
  }
  const applied = applyEdit(...projectOf(job.open, denyListFile), edit, job.progress);
  return { message: appliedText(applied), problems: [], isSetUp: false };
}

/** The text of an unsaved deny-list after an edit. */
export function applyToDraft({ open }: Job, { denyListFile, edit }: EditRequest): string {
  return editedText(projectOf(open, denyListFile)[1], edit).text;
}

function offered(
  { open: given, progress }: Job,
  denyListFile: string,
  seen: number,
  plan: (workspace: Workspace, project: Project) => RuleEdit,
): Planned {
  const { open, lines: settingUp } = asIfSetUp(given, denyListFile);
  const edit = plan(...projectOf(open, denyListFile));
  if (edit.whyNot !== undefined) return { whyNot: edit.whyNot };
  // The lock stores what is on disk, whatever was typed into a fixture.
  const saved = [...open.drafts.keys()]
    .filter((file) => !isDenyList(file))
    .reduce((all, file) => all.withoutDraft(file), open);
  const preview = previewOf(...projectOf(saved, denyListFile), edit, progress);
  if (preview.added.length + preview.narrowed.length === 0) return { whyNot: 'the deny-list says so already' };
  const lines = given.drafts.has(denyListFile)
    ? [
        ...previewLines({ ...preview, refreshed: 0, removed: 0, cleared: [] }),
        'Joins your unsaved edits, and leaves the lock as it is',
      ]
    : [...settingUp, ...previewLines(preview)];
  return { denyListFile, edit, lines, asks: settingUp.length > 0 || doesMore(preview, seen) };
}

/** One rule may clear its own group of changes, and the lock's entries follow any rule that hides something. */
function doesMore(
  { added, narrowed, removed, refreshed, hides, switchedOff, groups, failing }: Preview,
  seen: number,
): boolean {
  return (
    Math.max(added.length, hides.length) > seen ||
    narrowed.length + removed + switchedOff.length + failing.length > 0 ||
    groups.length > 1 ||
    groups.some(({ after, impact }) => after > 0 || impact !== 'noise') ||
    (refreshed > 0 && added.some((each) => 'rule' in each && each.rule.kind === 'keep'))
  );
}

function projectOf(open: OpenFolders, denyListFile: string): [Workspace, Project] {
  const workspace = open.workspaceOf(denyListFile);
  return [workspace, workspace.projectAt(dirname(denyListFile))];
}

function editOf(workspace: Workspace, project: Project, ruling: Ruling, progress: Progress): RuleEdit {
  const { isNoise, selectors, file, isForFile } = ruling;
  const choice = { selectors, paths: isForFile ? [project.pathOf(file)] : undefined };
  return (isNoise ? planCover : planKeep)(workspace, project, choice, progress);
}

/** A warning is a guess, so its rules are checked against every fixture, and hide no data that shares the name. */
function coverOfFix(project: Project, { path, name, selectors, only }: Fix, progress: Progress): RuleEdit {
  const causes = new Set(selectors.map((selector) => causeOfWarning(path, selector)));
  const isWanted = (cause: string): boolean =>
    causes.has(cause) || (only !== path && name !== undefined && isFieldNamed(name, cause));
  const within = only === undefined ? undefined : { only: [only] };
  const limits = { isWanted, within, byName: true, spareNames: SPARE_NAMES };
  const { proposals, offers } = planForWarnings(project, [path], limits, progress);
  const own = offers.get(causeOfWarning(path, selectors[0]));
  if (!own || own.whyNot !== undefined)
    return { additions: [], narrowings: [], whyNot: own?.whyNot ?? 'no safe rule reaches this field' };
  return { additions: withRequired(proposals), narrowings: [] };
}

function isFieldNamed(name: string, selector: string): boolean {
  return selector.replace(/(?:\[\*\]|\.\*)+$/, '').endsWith(nameStep(name));
}

function appliedText({ added, narrowed, removed, refreshed }: AppliedEdit): string {
  const gone = narrowed.filter(({ to }) => to.length === 0).length;
  const steps = [
    added.length > 0 && `added ${counted(added.length, 'rule')}`,
    narrowed.length > gone && `narrowed ${counted(narrowed.length - gone, 'rule')}`,
    gone + removed > 0 && `removed ${gone + removed}`,
  ].filter(Boolean);
  if (steps.length === 0) return `${DENY_LIST_NAME} says so already, and was left as it is.`;
  const lock = refreshed > 0 ? ` Rewrote the lock's entries for ${counted(refreshed, 'fixture')}.` : '';
  return `In ${DENY_LIST_NAME}, ${steps.join(', ')}.${lock}`;
}
