import type { Explanation } from '../../core/explain/change';
import { Explainer } from '../../core/explain/explainer';
import { LimitError } from '../../core/json/input-error';
import { Learner } from '../../core/propose/learner';
import { toAddition } from '../deny-list/add-rules';
import type { Addition } from '../deny-list/edit';
import { isWithin, pathFrom } from '../file-paths';
import { fingerprintFile, isTooLongToHold, toleranceMayApply } from '../fixtures/fixture-file';
import { type Problem, toProblem, withFile } from '../problem';
import type { Project } from '../project';
import type { Versions } from './pairs';

/** Rules learned for one project. */
export interface Learned {
  readonly project: Project;
  readonly additions: readonly Addition[];
}

/** Hands each pair to `use`; `problems` takes those that cannot be read, and the rest go on. */
export function forEachPair(pairs: Iterable<Versions>, problems: Problem[], use: (pair: Versions) => void): void {
  for (const pair of pairs) {
    try {
      use(pair);
    } catch (error) {
      problems.push(toProblem(pair.file, error));
    }
  }
}

/** Every change in these pairs, grouped across files. */
export function explainPairs(pairs: Iterable<Versions>, problems: Problem[]): Explanation {
  const explainer = new Explainer();
  forEachPair(pairs, problems, ({ name, file, oldFile, project, before, after }) => {
    if (oldFile !== undefined && after && [oldFile, file].some((side) => isTooLongToHold(project.host, side))) {
      explainer.addByFingerprint(name, streamsMatch(project, oldFile, file));
    } else explainer.add(name, before?.(), after?.());
  });
  return explainer.finish();
}

function streamsMatch(project: Project, oldFile: string, file: string): boolean {
  const rules = project.rulesFor(project.pathOf(file));
  const [before, after] = [oldFile, file].map((side) =>
    withFile(side, () => fingerprintFile(project.host, side, rules)),
  );
  if (before === after || !toleranceMayApply(project.host, file, rules)) return before === after;
  throw new LimitError(
    'a tolerance cannot be settled in JSON Lines past 2 GiB; "reconcile" compares such files by key',
  );
}

/**
 * Proposes rules from what moved in these pairs. Where the new recording is a loose copy in `copyFolder`, and not
 * among the project's fixtures, a rule for some files names them wherever they lie.
 */
export function learnFromPairs(pairs: Iterable<Versions>, problems: Problem[], copyFolder?: string): Learned[] {
  const learners = new Map<Project, { learner: Learner; loose: boolean }>();
  forEachPair(pairs, problems, ({ project, file, before, after }) => {
    if (!before || !after) return;
    const isFixture = isWithin(project.root, file) && project.isFixturePath(project.pathOf(file));
    const entry = learners.get(project) ?? { learner: new Learner(), loose: copyFolder !== undefined && !isFixture };
    learners.set(project, entry);
    entry.learner.add(
      pathFrom(entry.loose && copyFolder !== undefined ? copyFolder : project.root, file),
      before(),
      after(),
    );
  });
  return [...learners].map(([project, { learner, loose }]) => {
    const additions = learner.finish().map(toAddition);
    return {
      project,
      additions: loose
        ? additions.map((one) => ({ ...one, globs: one.globs?.map((glob) => `**/${glob}`) }))
        : additions,
    };
  });
}
