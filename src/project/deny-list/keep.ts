import { wayProposal } from '../../core/propose/covering';
import { keepingOf } from '../../core/propose/keeping';
import { REASONS } from '../../core/propose/plan';
import { describeRule, ruleKey } from '../../core/rules/kinds';
import { globFor } from '../fixtures/globs';
import { wholeOf } from '../fixtures/selection';
import type { Progress } from '../host';
import { forEachView, type Project, type Workspace } from '../project';
import type { FieldChoice, Narrowing, RuleEdit } from './rule-edit';

/** No one would read a deny-list in which one rule has become more than this many. */
const MOST_REPLACEMENTS = 100;

/** "This is data": `keep` for some fields, with the rules that hid them narrowed to the rest. Throws a `SelectorError`. */
export function planKeep(
  _workspace: Workspace,
  project: Project,
  { selectors, paths }: FieldChoice,
  progress?: Progress,
): RuleEdit {
  const { openings, narrowed, unmatched } = keepingOf(selectors, (use) =>
    forEachView(project, paths ?? wholeOf(project).paths, (_, view) => use(view), progress),
  );
  if (unmatched.length > 0) return { additions: [], narrowings: [], whyNot: 'no fixture has such a field', unmatched };
  const narrowings = (project.denyList?.listed() ?? []).flatMap(
    ({ rule, globs, override, comment }): Narrowing | [] => {
      const rest = narrowed.get(ruleKey(rule));
      const own = paths?.filter((path) => override === undefined || project.overridesFor(path).includes(override));
      if (!rest || own?.length === 0) return [];
      const from = { rule, globs };
      const to = rest.map((each) => ({ rule: each, reason: comment, globs: own?.map(globFor) ?? globs }));
      if (!own) return { from, to };
      // The rule stays as it is for every other fixture.
      const others = (globs ?? []).filter((glob) => !own.map(globFor).includes(glob));
      const isSpent = globs?.some((glob) => !glob.startsWith('!')) && others.every((glob) => glob.startsWith('!'));
      const elsewhere = [...others, ...own.map((path) => `!${globFor(path)}`)];
      return { from, to: isSpent ? to : [{ rule, reason: comment, globs: elsewhere }, ...to] };
    },
  );
  const crowded = narrowings.find(({ to }) => to.length > MOST_REPLACEMENTS);
  if (crowded) {
    const whyNot = `${describeRule(crowded.from.rule)} hides it, and its other fields are too many to name`;
    return { additions: [], narrowings: [], whyNot };
  }
  const keeps = selectors.map((selector) => ({ rule: { kind: 'keep', selector } as const, reason: REASONS.kept }));
  const additions = [...openings.map(wayProposal), ...keeps];
  return { additions: additions.map((each) => ({ ...each, ...(paths && { scope: { only: paths } }) })), narrowings };
}
