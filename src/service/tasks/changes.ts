import { remembering } from '../../core/json/collections';
import { foldedKeys } from '../../core/propose/evidence';
import { checkSelection } from '../../project/check/check';
import { Comparer } from '../../project/check/comparer';
import { versionOfVerdict } from '../../project/check/verdict';
import { Review } from '../../project/compare/review';
import { explainPairs } from '../../project/compare/versions';
import type { ProjectPlan } from '../../project/deny-list/addition';
import { type FileSecret, readingOf } from '../../project/fixtures/reading';
import type { Selection } from '../../project/fixtures/selection';
import {
  counting,
  gitOf,
  type Problem,
  problemWith,
  type Progress,
  toProblem,
  unlessUnreadable,
  withFile,
} from '../../project/host';
import type { Workspace } from '../../project/project';
import { withUsableRules } from '../inspect';
import type { Job } from '../job';
import { type FolderSelection, type OpenFolders, selectionsOf } from '../open-folders';
import type { FolderReview } from '../review/model';
import { type Explained, sectionsOf } from '../review/sections';

/** The branches that a review can be against, the most recently changed first. */
export function branches({ open }: Job, folder: string): string[] {
  return withFile(folder, () => gitOf(open.host).branches(folder));
}

/** Which changes to work out. */
export interface ChangesRequest {
  /** One fixture, some, or with none, all. A review of a branch is of all. */
  readonly files?: string | readonly string[] | undefined;
  readonly branch?: string | undefined;
  /** Whether to work out the rules on offer. That takes long, so the changes come first, as an interim result. */
  readonly offers?: boolean;
}

/** The grouped changes of each open folder: since HEAD left a branch, or else since the fixtures were accepted. */
export function changes({ open, progress, interim }: Job, { files, branch, offers }: ChangesRequest): FolderReview[] {
  const usable = withUsableRules(open);
  const compared = selectionsOf(usable, branch === undefined ? files : undefined).map(({ workspace, selection }) => {
    const comparer = new Comparer(offers);
    const found =
      branch === undefined
        ? sinceAccepted(workspace, selection, comparer, progress)
        : sinceBranch(usable, { workspace, selection }, comparer, { branch, progress });
    const { versions, unexplained, ...report } = found;
    const versionOf = remembering((name) => versions.get(workspace.resolve(name)) ?? versionOnDisk(workspace, name));
    const { explanation } = comparer;
    const reviewWith = (plans: readonly ProjectPlan[]): FolderReview => ({
      folder: workspace.folder,
      sections: sectionsOf({ ...report, workspace, explanation, plans, branch, versionOf }),
      versions,
      unexplained,
    });
    return { comparer, reviewWith };
  });
  const hasFold = compared.some(({ comparer }) => foldedKeys(comparer.explanation.groups).size > 0);
  if (offers && hasFold) interim?.(compared.map(({ reviewWith }) => reviewWith([])));
  return compared.map(({ comparer, reviewWith }) => reviewWith(offers ? comparer.plans({}, progress) : []));
}

type Found = Pick<Explained, 'problems' | 'secrets' | 'ruleChanges'> & Pick<FolderReview, 'versions' | 'unexplained'>;

function sinceAccepted(workspace: Workspace, { parts }: Selection, comparer: Comparer, progress: Progress): Found {
  const { verdicts } = checkSelection(workspace, { parts, problems: [], unmatched: [] }, { comparer, progress });
  const unexplained = verdicts.filter(({ status, impacts }) => status === 'changed' && !impacts);
  return {
    problems: verdicts.flatMap(({ file, note }) => (note === undefined ? [] : problemWith(file, note))),
    versions: new Map(verdicts.map((verdict) => [verdict.file, versionOfVerdict(verdict)])),
    unexplained: unexplained.map(({ file }) => file),
  };
}

function sinceBranch(
  open: OpenFolders,
  { workspace, selection }: FolderSelection,
  comparer: Comparer,
  { branch, progress }: { branch: string; progress: Progress },
): Found {
  const found = { problems: [] as Problem[], secrets: [] as FileSecret[], versions: new Map(), unexplained: [] };
  try {
    const review = new Review(workspace, selection, branch, [workspace.folder]);
    const pairs = [...review.pairs()].filter(({ file }) => open.folderOf(file) === workspace.folder);
    explainPairs(comparer, counting(pairs, progress), found.problems, found);
    return { ...found, ruleChanges: review.ruleChanges() };
  } catch (error) {
    return { ...found, problems: [...found.problems, toProblem(workspace.folder, error)] };
  }
}

function versionOnDisk(workspace: Workspace, name: string): string {
  const file = workspace.resolve(name);
  const project = workspace.projectOf(file);
  return unlessUnreadable(() => readingOf(project.fixtureAt(project.pathOf(file))).raw) ?? '';
}
