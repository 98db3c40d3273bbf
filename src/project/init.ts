import { extname } from 'node:path';
import { withRequired } from '../core/propose/plan';
import { layoutOf } from '../core/recorders/exchange';
import { MAPPINGS_FOLDER } from '../core/recorders/table';
import { type AcceptResult, acceptSelection } from './check/accept';
import { addRules } from './deny-list/add-rules';
import type { Addition } from './deny-list/addition';
import { newDenyListText, withAdditions } from './deny-list/edit';
import { proposeRules } from './deny-list/propose';
import { withDrafts } from './draft-host';
import { withSlashes } from './file-paths';
import { discover } from './fixtures/discovery';
import { viewOfFile } from './fixtures/fixture-file';
import { globFor, PROPOSED_FOLDERS } from './fixtures/globs';
import { selectFixtures, wholeOf } from './fixtures/selection';
import { type Host, ProblemError, problemWith, type Progress, unlessUnreadable } from './host';
import { asOnlyWriter } from './lock/entries';
import { forEachView, Project, Workspace } from './project';

/** What setting a project up would write. It is plain data. */
export interface InitPlan {
  readonly denyListFile: string;
  /** Whether a deny-list is there already; it is then left as it is. */
  readonly exists: boolean;
  /** The deny-list's text before any rule. */
  readonly blank: string;
  readonly proposed: readonly Addition[];
  /** How many files in fixture folders are no fixtures, by extension. */
  readonly passedOver: readonly (readonly [extension: string, count: number])[];
}

/** Looks at the fixtures and proposes rules, writing nothing. `fixtures` are globs for a new deny-list. */
export function planInit(workspace: Workspace, fixtures: readonly string[] = [], progress?: Progress): InitPlan {
  const project = new Project(workspace.host, workspace.rootOf(workspace.folder), workspace.config);
  const { denyListFile, denyList } = project;
  const globs = fixtures.map((glob) => withSlashes(glob));
  if (denyList) return { denyListFile, exists: true, blank: denyList.text, proposed: [], passedOver: [] };
  const under = (text: string, additions: readonly Addition[]): Project =>
    project.with({ draft: withAdditions(text, additions).text });
  const start = newDenyListText(globs);
  const blank = withAdditions(start, globs.length > 0 ? [] : moreFolders(under(start, []))).text;
  const draft = under(blank, []);
  const rules = proposeRules(wholeOf(draft), progress);
  const found = under(
    blank,
    rules.filter((addition) => 'key' in addition || addition.rule.kind === 'sideFiles'),
  );
  const passedOver = new Map<string, number>();
  for (const path of discover(found).others) {
    const extension = extname(path).toLowerCase();
    if (found.isInFixtureFolder(path) && !/(?:^|\/)\.git\w+$/.test(path))
      passedOver.set(extension, (passedOver.get(extension) ?? 0) + 1);
  }
  return {
    denyListFile,
    exists: false,
    blank,
    proposed: [...exclusions(found), ...rules],
    passedOver: [...passedOver].sort(([, a], [, b]) => b - a),
  };
}

/** Writes the deny-list with the chosen rules, unless there is one, and accepts every fixture that has no entry. */
export function carryOutInit(
  workspace: Workspace,
  plan: InitPlan,
  chosen: readonly Addition[],
  progress?: Progress,
): AcceptResult {
  const { host, folder, config } = workspace;
  const { denyListFile, exists, blank } = plan;
  const project = new Project(host, workspace.rootOf(folder), denyListFile);
  const acceptNew = (on: Host): AcceptResult => {
    const after = new Workspace(on, folder, config);
    return acceptSelection(after, selectFixtures(after), { only: 'new', progress });
  };
  if (exists) return acceptNew(host);
  // All is tried out first, so that a failure leaves nothing behind.
  const drafts = new Map<string, string | Uint8Array>([
    [denyListFile, project.lock ? blank : withAdditions(blank, withRequired(chosen)).text],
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
  if (result.problems.length > 0) return { ...result, accepted: [] };
  asOnlyWriter(project, () => {
    if (host.stat(denyListFile))
      throw new ProblemError([problemWith(denyListFile, 'another process has just written it')]);
    host.write([...drafts]);
  });
  return result;
}

function moreFolders(project: Project): Addition[] {
  const { others } = discover(project);
  return [...PROPOSED_FOLDERS, MAPPINGS_FOLDER].flatMap((entry) => {
    const addition = { key: 'folders', entry, reason: 'holds recorded JSON' } as const;
    const wider = project.with({ draft: withAdditions('{}', [addition]).text });
    const isRecorded = (path: string): boolean =>
      entry !== MAPPINGS_FOLDER ||
      unlessUnreadable(() => layoutOf(viewOfFile(wider.fixtureAt(path)).document)) !== undefined;
    return others.some((path) => wider.isFixturePath(path) && isRecorded(path)) ? addition : [];
  });
}

function exclusions(project: Project): Addition[] {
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
