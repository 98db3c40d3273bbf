import { extname } from 'node:path';
import { withRequired } from '../core/propose/plan';
import { layoutOf } from '../core/recorders/exchange';
import { MAPPINGS_FOLDER } from '../core/recorders/table';
import { secretWarningsOf } from '../core/scan/secret-warnings';
import { type AcceptResult, acceptSelection } from './check/accept';
import { addRules } from './deny-list/add-rules';
import type { Addition, FileAddition } from './deny-list/addition';
import { newDenyListText, withAdditions } from './deny-list/edit';
import { proposeRules } from './deny-list/propose';
import { withDrafts } from './draft-host';
import { withSlashes } from './file-paths';
import { discover } from './fixtures/discovery';
import { viewOfFile } from './fixtures/fixture-file';
import { globFor, PROPOSED_FOLDERS } from './fixtures/globs';
import { selectFixtures, wholeOf } from './fixtures/selection';
import { type FileWrite, type Host, ProblemError, problemWith, type Progress, unlessUnreadable } from './host';
import { asOnlyWriter } from './lock/entries';
import { forEachView, Project, Workspace } from './project';

/** What setting a project up would write, before any rule. It is plain data. */
export interface SetUpPlan {
  readonly denyListFile: string;
  /** The text of the deny-list that is there already. It only ever gains `folders`. */
  readonly existing: string | undefined;
  /** The folders that hold fixtures and that nothing looks in yet. */
  readonly folders: readonly FileAddition[];
  /** The deny-list's text with those folders. */
  readonly text: string;
}

/** The same, with the rules to ask about. */
export interface InitPlan extends SetUpPlan {
  readonly proposed: readonly Addition[];
  /** How many files in fixture folders are no fixtures, by extension. */
  readonly passedOver: readonly (readonly [extension: string, count: number])[];
}

/** How to set a project up. */
export interface SetUpOptions {
  /** The rules for a new deny-list. */
  readonly chosen?: readonly Addition[];
  /** Whether a problem, such as a fixture that cannot be read, leaves a new project with nothing written. */
  readonly isAllOrNothing?: boolean;
  /** Whether the new fixtures of the projects below this one are accepted too. */
  readonly takesNested?: boolean;
  readonly progress?: Progress | undefined;
}

/** Looks for the project's fixtures, writing nothing. `fixtures` are globs for a new deny-list. */
export function planSetUp(workspace: Workspace, fixtures: readonly string[] = []): SetUpPlan {
  const project = projectOf(workspace);
  const existing = project.denyList?.text;
  const start = existing ?? newDenyListText(fixtures.map((glob) => withSlashes(glob)));
  const folders = moreFolders(project, start);
  return { denyListFile: project.denyListFile, existing, folders, text: withAdditions(start, folders).text };
}

/** Plans the set-up, and proposes rules unless there is a deny-list. */
export function planInit(workspace: Workspace, fixtures: readonly string[] = [], progress?: Progress): InitPlan {
  const plan = planSetUp(workspace, fixtures);
  if (plan.existing !== undefined) return { ...plan, proposed: [], passedOver: [] };
  const draft = projectOf(workspace).with({ draft: plan.text });
  const rules = proposeRules(wholeOf(draft), progress);
  const aboutFiles = rules.filter((addition) => 'key' in addition || addition.rule.kind === 'sideFiles');
  const found = draft.with({ draft: withAdditions(plan.text, aboutFiles).text });
  const passedOver = new Map<string, number>();
  for (const path of discover(found).others) {
    const extension = extname(path).toLowerCase();
    if (found.isInFixtureFolder(path) && !/(?:^|\/)\.git\w+$/.test(path))
      passedOver.set(extension, (passedOver.get(extension) ?? 0) + 1);
  }
  return {
    ...plan,
    proposed: [...rules, ...exclusions(found)],
    passedOver: [...passedOver].sort(([, a], [, b]) => b - a),
  };
}

/** What setting up did. */
export interface SetUpResult extends AcceptResult {
  /** How many warnings about credentials the project has. */
  readonly secrets: number;
}

/** The one way to set up: writes the plan's deny-list, and accepts every fixture that has no entry. */
export function setUp(workspace: Workspace, plan: SetUpPlan, options: SetUpOptions = {}): SetUpResult {
  const { host, folder, config } = workspace;
  const { denyListFile, existing, text } = plan;
  const { chosen = [], isAllOrNothing, takesNested, progress } = options;
  const project = projectOf(workspace);
  const acceptNew = (on: Host): SetUpResult => {
    const after = new Workspace(on, folder, config);
    const selection = selectFixtures(after);
    const parts = selection.parts.filter((part) => takesNested === true || part.project.root === project.root);
    let secrets = 0;
    for (const part of parts)
      forEachView(part.project, part.paths, (_, view) => (secrets += secretWarningsOf(view).length));
    return { ...acceptSelection(after, { ...selection, parts }, { only: 'new', progress }), secrets };
  };
  const write = (files: readonly FileWrite[]): void =>
    asOnlyWriter(project, () => {
      if (projectOf(workspace).denyList?.text !== existing)
        throw new ProblemError([problemWith(denyListFile, 'another process has just written it')]);
      host.write(files);
    });
  if (existing !== undefined) {
    if (text !== existing) write([[denyListFile, text]]);
    return acceptNew(host);
  }
  // All is tried out first, so that a failure leaves nothing behind.
  const drafts = new Map<string, string | Uint8Array>([
    [denyListFile, project.lock ? text : withAdditions(text, withRequired(chosen)).text],
  ]);
  const trial = withDrafts(host, drafts);
  if (project.lock)
    addRules(
      new Workspace(trial, folder, config),
      new Project(trial, project.root, denyListFile),
      withRequired(chosen),
      progress,
    );
  const result = acceptNew(trial);
  if (isAllOrNothing && result.problems.length > 0) return { ...result, accepted: [] };
  write([...drafts]);
  return result;
}

/** The project of a workspace's folder, as it is now. */
function projectOf(workspace: Workspace): Project {
  return new Project(workspace.host, workspace.rootOf(workspace.folder), workspace.config);
}

/** A folder that the deny-list's own globs rule out is not added. */
function moreFolders(project: Project, text: string): FileAddition[] {
  const { others } = discover(project.with({ draft: text }));
  return [...PROPOSED_FOLDERS, MAPPINGS_FOLDER].flatMap((entry) => {
    const addition = { key: 'folders', entry, reason: 'holds recorded JSON' } as const;
    const wider = project.with({ draft: withAdditions(text, [addition]).text });
    const isRecorded = (path: string): boolean =>
      entry !== MAPPINGS_FOLDER ||
      unlessUnreadable(() => layoutOf(viewOfFile(wider.fixtureAt(path)).document)) !== undefined;
    return others.some((path) => wider.isFixturePath(path) && isRecorded(path)) ? addition : [];
  });
}

/** For each fixture that cannot be read, the entry that stops guarding it. */
export function exclusions(project: Project): FileAddition[] {
  const { paths } = discover(project);
  const reasons = new Map(
    forEachView(project, paths, () => undefined).map(({ file, reason }) => [project.pathOf(file), reason]),
  );
  if (reasons.size === paths.length) return [];
  // A folder is never excluded whole: a fixture that is recorded there later would go unguarded.
  return [...reasons].map(([path, reason]) => ({
    key: 'fixtures',
    entry: `!${globFor(path)}`,
    reason: `cannot be read: ${reason}`,
    isUnreadable: true,
  }));
}
