import type { Explanation } from '../core/diff/change';
import { Explainer } from '../core/diff/explainer';
import { Learner } from '../core/volatile/learner';
import { toAddition } from './add-rules';
import type { Addition } from './deny-list-edit';
import { isWithin, pathFrom } from './file-paths';
import type { Pair } from './pairs';
import { type Problem, toProblem } from './problem';
import type { Project } from './project';

/** Rules learned for one project. */
export interface Learned {
  readonly project: Project;
  readonly additions: readonly Addition[];
}

/** Hands each pair to `use`; `problems` takes those that cannot be read, and the rest go on. */
export function forEachPair(pairs: Iterable<Pair>, problems: Problem[], use: (pair: Pair) => void): void {
  for (const pair of pairs) {
    try {
      use(pair);
    } catch (error) {
      problems.push(toProblem(pair.file, error));
    }
  }
}

/** Every change in these pairs, grouped across files. */
export function explainPairs(pairs: Iterable<Pair>, problems: Problem[]): Explanation {
  const explainer = new Explainer();
  forEachPair(pairs, problems, ({ name, before, after }) => {
    explainer.add(name, before?.(), after?.());
  });
  return explainer.finish();
}

/**
 * Proposes rules from what moved in these pairs. Where the new recording is a loose copy in `copyFolder`, and not
 * among the project's fixtures, a rule for some files names them wherever they lie.
 */
export function learnFromPairs(pairs: Iterable<Pair>, problems: Problem[], copyFolder?: string): Learned[] {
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
