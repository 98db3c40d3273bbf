import { Proposer } from '../../core/propose/proposer';
import { forEachView, type Progress } from '../check/warnings';
import { discover } from '../fixtures/discovery';
import { globFor } from '../fixtures/globs';
import type { Selected } from '../fixtures/selection';
import { toAddition } from './add-rules';
import { type Addition, newDenyListText, withAdditions } from './edit';

const ROUNDS = 3;

/** The rules that would end every warning in a project's selected files, merged into a short list. */
export function proposeRules({ project, paths }: Selected, progress?: Progress): Addition[] {
  const selected = new Set(paths);
  const narrowed = discover(project.host, project.root, (path) => project.isFixturePath(path)).paths.some(
    (path) => !selected.has(path),
  );
  const proposed: Addition[] = [];
  let text = project.denyList?.text ?? newDenyListText();
  // One rule can bring another to light, as when a decoded body turns out to hold a second.
  for (let round = 0; round < ROUNDS; round++) {
    const proposer = new Proposer();
    forEachView(
      project.withDraft(text),
      paths,
      (path, view) => {
        proposer.add(path, view);
      },
      progress,
    );
    const additions = proposer
      .finish()
      .map((proposal) => (narrowed ? confined(toAddition(proposal), proposal.files, paths) : toAddition(proposal)));
    const next = withAdditions(text, additions);
    if (next.added.length === 0) break;
    proposed.push(...next.added);
    text = next.text;
  }
  return proposed;
}

/** The same name may be data in the fixtures that were not looked at, so a rule reaches only those that were. */
function confined(addition: Addition, files: readonly string[] | undefined, paths: readonly string[]): Addition {
  const reached = paths.filter(
    (path) => files?.some((file) => (file.endsWith('/') ? path.startsWith(file) : path === file)) ?? true,
  );
  return { ...addition, globs: reached.map(globFor) };
}
