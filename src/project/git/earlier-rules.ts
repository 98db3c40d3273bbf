import { type Fingerprints, fingerprintView } from '../../core/fingerprint/fingerprint';
import { NO_RULES, type RuleSet } from '../../core/rules/rule-set';
import { unlessUnreadable } from '../problem';
import type { Project } from '../project';
import { type AcceptedVersion, acceptedVersionsOf } from './accepted-versions';
import { gitOf, ifGitAnswers } from './git';

const MOST_VERSIONS = 50;

const earlierProjects = new WeakMap<Project, Project[]>();

/** The rules under which a version was accepted, where today's are others. If git lacks them, no rule is assumed. */
export function rulesWhenAccepted(
  project: Project,
  path: string,
  accepted: AcceptedVersion,
  entry: Fingerprints,
): RuleSet | undefined {
  if (accepted.content === entry.content) return undefined;
  const earlier = earlierProjects.get(project) ?? ifGitAnswers(() => underEachDenyList(project)) ?? [];
  earlierProjects.set(project, earlier);
  const fits = (rules: RuleSet): boolean =>
    unlessUnreadable(() => fingerprintView(accepted.view.under(rules))) === entry.content;
  return earlier.map((each) => each.rulesFor(path)).find(fits) ?? NO_RULES;
}

function underEachDenyList(project: Project): Project[] {
  const { host, root, denyListFile } = project;
  const git = gitOf(host);
  const staged = unlessUnreadable(() => acceptedVersionsOf(project).snapshot()?.read(denyListFile));
  const committed = git.read(root, git.history(root, [project.pathOf(denyListFile)]).slice(0, MOST_VERSIONS));
  return [staged, ...committed].flatMap(
    (bytes) => (bytes && unlessUnreadable(() => project.with({ draft: bytes.toString() }))) ?? [],
  );
}
