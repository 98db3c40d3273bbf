import type { ChangeGroup } from '../../core/explain/change';
import { appendTo } from '../../core/json/collections';
import { type Proposal, REASONS } from '../../core/propose/plan';
import { type Compared, Comparer } from '../check/comparer';
import { isFixtureFile } from '../compare/two-paths';
import { forEachPair, type Versions } from '../compare/versions';
import { pathFrom } from '../file-paths';
import type { Problem, Progress } from '../host';
import type { Project } from '../project';
import { offerForGroup, type ProjectPlan } from './addition';

const SHAPE_REASON = 'whichever records are newest: only their fields and types count';

/** What moved between two recordings calls for. */
export interface Learned {
  readonly plans: readonly ProjectPlan[];
  /** Rules that would hide values, and so are only ever a person's choice. */
  readonly choices: readonly { readonly project: Project; readonly addition: Proposal }[];
  /** The likely noise for which no rule is safe. */
  readonly uncovered: readonly { readonly group: ChangeGroup; readonly whyNot: string }[];
  /** How many fixtures had two versions. */
  readonly compared: number;
}

/**
 * Proposes rules from what moved in these pairs. Where a recording is a loose copy in `copyFolder`, and no fixture,
 * a rule for some files names them wherever they lie.
 */
export function learnFromPairs(
  pairs: Iterable<Versions>,
  problems: Problem[],
  copyFolder?: string,
  progress?: Progress,
): Learned {
  const comparer = new Comparer(true, { examples: 1 });
  const byName = new Map<string, Pick<Compared, 'project' | 'path'>>();
  let hasLoose = false as boolean;
  forEachPair(pairs, problems, ({ project, path: own, name, file, before, after }) => {
    if (!before || !after) return;
    const isLoose = copyFolder !== undefined && !isFixtureFile(project, project.fileAt(own));
    const path = isLoose ? pathFrom(copyFolder, file) : own;
    hasLoose ||= isLoose;
    byName.set(name, { project, path });
    comparer.compare({ project, path, name }, before(), after());
  });
  const plans = comparer.plans({}, progress);
  const { groups, files } = comparer.explanation;
  const choices = groups.flatMap((group) => shapeChoices(group, byName));
  const proposed = [...plans.flatMap(({ proposals }) => proposals), ...choices.map(({ addition }) => addition)];
  if (hasLoose) for (const { scope } of proposed) if (scope && !('inFolders' in scope)) scope.anywhere = true;
  const uncovered = groups.flatMap((group) => {
    const { whyNot } = offerForGroup(plans, group) ?? {};
    return whyNot === undefined ? [] : { group, whyNot };
  });
  return { plans, choices, uncovered, compared: files.length };
}

function shapeChoices(
  { shapeRules = [], files }: ChangeGroup,
  byName: ReadonlyMap<string, Pick<Compared, 'project' | 'path'>>,
): Learned['choices'] {
  const rule = shapeRules.at(-1);
  if (!rule) return [];
  const paths = new Map<Project, string[]>();
  for (const { project, path } of files.flatMap((file) => byName.get(file) ?? [])) appendTo(paths, project, path);
  return [...paths].map(([project, only]) => {
    const scope = { only };
    const requires = shapeRules.slice(0, -1).map((opening) => ({ rule: opening, reason: REASONS.opening, scope }));
    return { project, addition: { rule, reason: SHAPE_REASON, scope, requires } };
  });
}
