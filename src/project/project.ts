import { basename, dirname, join, resolve } from 'node:path';
import { EARLIER_YAML, fileFormatOf, formatNamedBy } from '../core/formats/file-format';
import { remembering } from '../core/json/collections';
import { CURRENT_MEANING, type Meaning } from '../core/rules/meaning';
import { type DenyList, type Impact, IMPACTS, type Override } from '../core/rules/rule';
import { compileRules, type RuleSet } from '../core/rules/rule-set';
import type { View } from '../core/rules/view';
import { DenyListFile } from './deny-list/file';
import { DENY_LIST_NAME, foldersUpFrom, isWithin, LOCK_NAME, OWN_FILES, pathFrom, pathKey } from './file-paths';
import { type FixtureFile, readWhole, sideFileReader, viewOfBytes } from './fixtures/fixture-file';
import { globsTest, isInUsualFolder, looksLikeCassette, type PathTest } from './fixtures/globs';
import {
  type Host,
  type Problem,
  ProblemError,
  problemWith,
  type Progress,
  toProblem,
  unlessUnreadable,
  withFile,
} from './host';
import { type Lock, parseLock } from './lock/lock';

/** What stands in for a project's own state. */
export interface ProjectOptions {
  /** Text in place of the deny-list's saved one. */
  readonly draft?: string;
  readonly meaning?: Meaning;
}

/**
 * One deny-list with its lock, or the folder where they would go. It reads each once, so make a new one after
 * they change. Paths are from `root`, with `/`.
 */
export class Project {
  readonly lockFile: string;
  /** Absent until someone writes one. */
  readonly denyList: DenyListFile | undefined;
  /** Whether the recorder names a file anew at each recording. */
  readonly hasGeneratedName: PathTest;
  private readonly ownName: string;
  private readonly matchesFixtures: PathTest;
  private readonly overrideTests: readonly PathTest[];
  private readonly rulesByOverrides = new Map<string, RuleSet>();
  private knownLock: { readonly lock: Lock | undefined } | undefined;

  /** Throws a `ProblemError` for a bad deny-list. */
  constructor(
    readonly host: Host,
    readonly root: string,
    readonly denyListFile: string = join(root, DENY_LIST_NAME),
    private readonly options: ProjectOptions = {},
  ) {
    this.lockFile = join(root, LOCK_NAME);
    const bytes = options.draft === undefined ? this.readIfThere(denyListFile) : Buffer.from(options.draft);
    this.denyList = bytes && new DenyListFile(denyListFile, bytes);
    const { fixtures = [], generatedNames = [], overrides = [] } = this.denyList?.content ?? {};
    // The folder's own name counts too, unless it is a whole repository that happens to be called "fixtures".
    this.ownName = ['.git', 'package.json'].some((name) => host.stat(join(root, name))) ? '' : basename(root);
    this.matchesFixtures = globsTest(fixtures, (path) => this.isUsualFixture(path));
    this.hasGeneratedName = globsTest(generatedNames, () => false);
    this.overrideTests = overrides.map(({ files }) => globsTest(files, () => true));
  }

  /** The lock, if there is one. Throws a `ProblemError` for one that is broken or newer. */
  get lock(): Lock | undefined {
    return (this.knownLock ??= { lock: this.readLock() }).lock;
  }

  /** The paths that have an entry; none where the lock cannot be read. */
  get entryPaths(): Iterable<string> {
    return unlessUnreadable(() => this.lock)?.entries.keys() ?? [];
  }

  /** Whether neither of our files is there yet. */
  get isFirstRun(): boolean {
    return !this.denyList && !this.host.stat(this.lockFile);
  }

  /** Reads the lock afresh. */
  readLock(): Lock | undefined {
    const bytes = this.readIfThere(this.lockFile);
    return bytes && withFile(this.lockFile, () => parseLock(bytes));
  }

  /** The same project under another deny-list text or meaning. */
  with(options: ProjectOptions): Project {
    return new Project(this.host, this.root, this.denyListFile, {
      draft: this.denyList?.text,
      ...this.options,
      ...options,
    });
  }

  fileAt(path: string): string {
    return join(this.root, path);
  }

  pathOf(file: string): string {
    return pathFrom(this.root, file);
  }

  hasEntry(path: string): boolean {
    return unlessUnreadable(() => this.lock)?.entries.has(path) === true;
  }

  /** A file under its rules, on this project's host or in one of git's versions. */
  fixtureAt(path: string, host = this.host): FixtureFile {
    const file = this.fileAt(path);
    const [format, rules] = [fileFormatOf(path), this.rulesFor(path)];
    return {
      host,
      file,
      format: format.name === 'yaml' && !rules.meaning.hasYaml11 ? EARLIER_YAML : format,
      rules,
      sideFiles: sideFileReader(host, file, this.root),
      cache: host.cacheOf(this.root),
    };
  }

  /** Whether the globs take this path for a fixture. Discovery also minds what git ignores, and side files. */
  isFixturePath(path: string): boolean {
    const name = basename(path);
    return (
      name !== DENY_LIST_NAME &&
      name !== LOCK_NAME &&
      path !== basename(this.denyListFile) &&
      this.matchesFixtures(path)
    );
  }

  /** Whether the globs would take a file in this folder. */
  mayHoldFixtures(folder: string): boolean {
    return ['any.json', 'any.har', 'any.yaml', 'any.yml'].some((name) => this.matchesFixtures(`${folder}/${name}`));
  }

  /** Whether a path is in a folder where fixtures are found with no glob. */
  isInFixtureFolder(path: string): boolean {
    return isInUsualFolder(`${this.ownName}/${path}`, this.denyList?.content.folders);
  }

  /** The indices of the overrides that apply to a file. */
  readonly overridesFor = remembering((path): readonly number[] =>
    this.overrideTests.flatMap((test, index) => (test(path.replace(/^(?:\.\.\/)+/, '')) ? index : [])),
  );

  /** The rules of a file as the deny-list spells them: the general ones, then those of its overrides. */
  ruleSourcesFor(path: string): (DenyList | Override)[] {
    const content = this.denyList?.content ?? {};
    return [content, ...this.overridesFor(path).flatMap((index) => content.overrides?.[index] ?? [])];
  }

  rulesFor(path: string): RuleSet {
    const key = this.overridesFor(path).join();
    const { meaning = CURRENT_MEANING } = this.options;
    const rules = this.rulesByOverrides.get(key) ?? { ...compileRules(...this.ruleSourcesFor(path)), meaning };
    this.rulesByOverrides.set(key, rules);
    return rules;
  }

  /** The impacts that make a change to a file fail. The last override that says so decides. */
  failOnFor(path: string): readonly Impact[] {
    return this.ruleSourcesFor(path).findLast(({ failOn }) => failOn)?.failOn ?? IMPACTS;
  }

  /** Other YAML shares these folders, such as Rails fixtures and manifests. */
  private isUsualFixture(path: string): boolean {
    const format = formatNamedBy(path);
    if (!format || !this.isInFixtureFolder(path)) return false;
    return (
      format.name !== 'yaml' ||
      this.hasEntry(path) ||
      unlessUnreadable(() => looksLikeCassette(this.host, this.fileAt(path))) === true
    );
  }

  private readIfThere(file: string): Buffer | undefined {
    return withFile(file, () => this.host.stat(file) && this.host.read(file));
  }
}

/** Hands a view of each of a project's files to `use`, parsing each once in a run. It gives the problems of the rest. */
export function forEachView(
  project: Project,
  paths: readonly string[],
  use: (path: string, view: View) => void,
  progress?: Progress,
): Problem[] {
  return paths.flatMap((path, index) => {
    progress?.(index, paths.length);
    try {
      const fixture = project.fixtureAt(path);
      use(path, viewOfBytes(fixture, readWhole(fixture.host, fixture.file), true));
      return [];
    } catch (error) {
      return toProblem(project.fileAt(path), error);
    }
  });
}

/** The working folder of a command, or a folder open in the editor: it knows which project governs a file. */
export class Workspace {
  /** The deny-list that was named outright, if any; it then governs every file. */
  readonly config: string | undefined;
  private readonly projects = new Map<string, Project>();

  /** Projects are read once, so make a new workspace after a deny-list or lock changes. */
  constructor(
    readonly host: Host,
    readonly folder: string,
    config?: string,
  ) {
    this.config = config === undefined ? undefined : this.resolve(config);
  }

  resolve(path: string): string {
    return resolve(this.folder, path);
  }

  /** A file's path as reports show it. */
  nameOf(file: string): string {
    return pathFrom(this.folder, file) || '.';
  }

  /** The folder of the project that governs what is in `folder`. */
  rootOf(folder: string): string {
    if (this.config !== undefined) return dirname(this.config);
    const marked = this.markedRootOf(folder);
    return marked ?? (isWithin(this.folder, folder) ? this.folder : folder);
  }

  /** The project at a root. Throws a `ProblemError` for a bad deny-list. */
  projectAt(root: string): Project {
    let project = this.projects.get(pathKey(root));
    if (!project) this.projects.set(pathKey(root), (project = new Project(this.host, root, this.config)));
    if (this.config !== undefined && !project.denyList)
      throw new ProblemError([problemWith(this.config, 'no such deny-list')]);
    return project;
  }

  /** The project that governs a file. */
  projectOf(file: string): Project {
    return this.projectAt(this.rootOf(dirname(file)));
  }

  /** As `projectOf`, but a stray file that no deny-list governs takes the working folder's rules. */
  projectOfStray(file: string): Project {
    return this.projectAt(this.rootOf(this.markedRootOf(dirname(file)) ?? this.folder));
  }

  private markedRootOf(folder: string): string | undefined {
    return [...foldersUpFrom(folder)].find((above) => OWN_FILES.some((name) => this.host.stat(join(above, name))));
  }
}
