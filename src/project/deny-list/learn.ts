import type { ChangeGroup } from '../../core/explain/change';
import { appendTo } from '../../core/json/collections';
import { REASONS } from '../../core/propose/plan';
import { type Compared, Comparer } from '../check/comparer';
import { isFixtureFile } from '../compare/two-paths';
import { forEachPair, type Versions } from '../compare/versions';
import { pathFrom } from '../file-paths';
import { globFor } from '../fixtures/globs';
import type { Progress } from '../host';
import type { Problem } from '../problem';
import type { Project } from '../project';
import { offerForGroup, type ProjectPlan, type RuleAddition, withRequired } from './addition';

const SHAPE_REASON = 'whichever records are newest: only their fields and types count';

/** What moved between two recordings calls for. */
export interface Learned {
  readonly plans: readonly ProjectPlan[];
  /** Rules that would hide values, and so are only ever a person's choice. */
  readonly choices: readonly { readonly project: Project; readonly addition: RuleAddition }[];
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
  const anywhere = (addition: RuleAddition): unknown =>
    Object.assign(addition, { globs: addition.globs?.map((glob) => glob.replace(/^!?(?!!|\*\*)/, '$&**/')) });
  const plans = comparer.plans({}, progress);
  const { groups, files } = comparer.explanation;
  const choices = groups.flatMap((group) => shapeChoices(group, byName));
  if (hasLoose)
    [...plans.flatMap(({ additions }) => additions), ...withRequired(choices.map(({ addition }) => addition))].forEach(
      anywhere,
    );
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
  for (const { project, path } of files.flatMap((file) => byName.get(file) ?? []))
    appendTo(paths, project, globFor(path));
  return [...paths].map(([project, globs]) => {
    const requires = shapeRules.slice(0, -1).map((opening) => ({ rule: opening, reason: REASONS.opening, globs }));
    return { project, addition: { rule, reason: SHAPE_REASON, globs, requires } };
  });
}
