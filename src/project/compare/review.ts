import { dirname } from 'node:path';
import { compareText } from '../../core/json/key-order';
import { describeRule } from '../../core/rules/kinds';
import { type DenyList, FILE_KEYS, listRules } from '../../core/rules/rule';
import { isGeneratedRename } from '../check/pairing';
import { discover } from '../fixtures/discovery';
import { type Selected, selectFixtures, type Selection } from '../fixtures/selection';
import { Snapshot } from '../git/snapshot';
import { counting, gitOf, type Problem, type Progress, unlessUnreadable } from '../host';
import { Project, Workspace } from '../project';
import { otherRules, sideOf, type Versions, withRenames } from './versions';

/** How one deny-list differs from the base's. Each entry is a rule in a few words. */
export interface RuleChanges {
  /** From the working folder. */
  readonly file: string;
  readonly added: readonly string[];
  readonly removed: readonly string[];
}

/** The work tree beside the commit where it left a branch. It covers the fixtures of both, under the rules of both. */
export class Review {
  /** The files and folders that were asked for, and hold a fixture on neither side. */
  readonly unmatched: readonly Problem[];
  /** The working folder as the base has it. */
  readonly base: Workspace;
  private readonly baseParts: readonly Selected[];

  /** `scopes` are the files and folders that `selection` is of. Throws a `GitError`. */
  constructor(
    private readonly workspace: Workspace,
    private readonly selection: Selection,
    private readonly ref: string,
    scopes: readonly string[],
  ) {
    const { host, folder, config } = workspace;
    const root = selection.parts.at(0)?.project.root ?? folder;
    this.base = new Workspace(new Snapshot(host, root, gitOf(host).forkPoint(root, ref)), folder, config);
    const { parts, unmatched } = selectFixtures(this.base, scopes.length > 0 ? scopes : [workspace.rootOf(folder)]);
    this.baseParts = parts;
    this.unmatched = selection.unmatched.filter(({ file }) => unmatched.some((other) => other.file === file));
  }

  /** Each file's two versions. */
  pairs(progress?: Progress): Iterable<Versions> {
    const inBoth = (from: Versions, to: Versions): boolean =>
      [to.project, this.baseProjectOf(from.file)].every((project) =>
        isGeneratedRename(project, project.pathOf(from.file), project.pathOf(to.file)),
      );
    return withRenames(this.pairsByName(progress), inBoth);
  }

  /** The deny-lists that differ from the base's. */
  ruleChanges(): RuleChanges[] {
    const files = new Set([...this.selection.parts, ...this.baseParts].map(({ project }) => project.denyListFile));
    return [...files].flatMap((file) => {
      const [old, fresh] = [this.base.host, this.workspace.host].map(
        (host) =>
          new Set(
            describeDenyList(unlessUnreadable(() => new Project(host, dirname(file), file).denyList?.content) ?? {}),
          ),
      );
      const [added, removed] = [
        [...fresh].filter((rule) => !old.has(rule)),
        [...old].filter((rule) => !fresh.has(rule)),
      ];
      return added.length + removed.length > 0 ? { file: this.workspace.nameOf(file), added, removed } : [];
    });
  }

  private *pairsByName(progress: Progress | undefined): Generator<Versions> {
    const parts = [...this.selection.parts, ...this.baseParts];
    const files = [...new Set(parts.flatMap(({ project, paths }) => paths.map((path) => project.fileAt(path))))].sort(
      compareText,
    );
    for (const file of counting(files, progress)) {
      const versions = this.versionsOf(file);
      if (versions) yield versions;
    }
  }

  /** One file's two versions; none where a sparse checkout leaves it out, or its deny-list cannot be read. */
  private versionsOf(file: string): Versions | undefined {
    const { workspace, base } = this;
    const project = unlessUnreadable(() => workspace.projectOf(file));
    if (!project) return undefined;
    const path = project.pathOf(file);
    const isThere = workspace.host.stat(file) !== undefined;
    if (!isThere && discover(project).away.has(path)) return undefined;
    const earlier = this.baseProjectOf(file);
    const earlierPath = earlier.pathOf(file);
    return {
      name: workspace.nameOf(file),
      file,
      project,
      path,
      before: base.host.stat(file) && sideOf(project.fixtureAt(path, base.host), `${file} (${this.ref})`),
      after: isThere ? sideOf(project.fixtureAt(path)) : undefined,
      earlierRules: otherRules(earlier.rulesFor(earlierPath), project.rulesFor(path)),
      failOn: [...earlier.failOnFor(earlierPath), ...project.failOnFor(path)],
    };
  }

  /** A deny-list that the base lacks, or that cannot be read there, hides nothing. */
  private baseProjectOf(file: string): Project {
    const { base } = this;
    return (
      unlessUnreadable(() => base.projectOf(file)) ??
      new Project(base.host, base.rootOf(dirname(file)), undefined, { draft: '{}' })
    );
  }
}

function describeDenyList({ overrides = [], ...general }: DenyList): string[] {
  const describe = (part: DenyList): string[] => [
    ...listRules(part).map(describeRule),
    ...FILE_KEYS.flatMap((key) => part[key]?.map((entry) => `${key} ${entry}`) ?? []),
    ...(part.signedUrlSchemes ?? []).map((scheme) => `signedUrlSchemes ${JSON.stringify(scheme)}`),
    ...(part.failOn ? [`failOn ${part.failOn.join(', ') || 'nothing'}`] : []),
  ];
  return [
    ...describe(general),
    ...overrides.flatMap((override) => describe(override).map((rule) => `${rule} in ${override.files.join(', ')}`)),
  ];
}
