import { basename, join } from 'node:path';
import type { Rules } from '../core/rules/rule';
import { compileRules, type RuleSet } from '../core/rules/rule-set';
import { DenyListFile } from './deny-list/file';
import { DENY_LIST_NAME, LOCK_NAME, pathFrom } from './file-paths';
import { globsTest, isUsualFixture, type PathTest } from './fixtures/globs';
import type { Host } from './host';
import { type Lock, parseLock } from './lock/lock';
import { withFile } from './problem';

/**
 * One deny-list with its lock, or the folder where they would go. It reads each once, so make a new one after
 * they change. Paths are from `root`, with `/`.
 */
export class Project {
  readonly lockFile: string;
  /** Absent until someone writes one. */
  readonly denyList: DenyListFile | undefined;
  private readonly matchesFixtures: PathTest;
  private readonly overrideTests: readonly PathTest[];
  private readonly rulesByOverrides = new Map<string, RuleSet>();
  private knownLock: { readonly lock: Lock | undefined } | undefined;

  /** Throws a `ProblemError` for a bad deny-list. `draft` stands in for the deny-list's saved text. */
  constructor(
    readonly host: Host,
    readonly root: string,
    readonly denyListFile: string = join(root, DENY_LIST_NAME),
    draft?: string,
  ) {
    this.lockFile = join(root, LOCK_NAME);
    const bytes = draft === undefined ? this.readIfThere(denyListFile) : Buffer.from(draft);
    this.denyList = bytes && new DenyListFile(denyListFile, bytes);
    const { fixtures = [], overrides = [] } = this.denyList?.content ?? {};
    // The folder's own name counts too, unless it is a whole repository that happens to be called "fixtures".
    const ownName = ['.git', 'package.json'].some((name) => host.stat(join(root, name))) ? '' : basename(root);
    this.matchesFixtures = globsTest(fixtures, (path) => isUsualFixture(`${ownName}/${path}`));
    this.overrideTests = overrides.map(({ files }) => globsTest(files, () => true));
  }

  /** The lock, if there is one. Throws a `ProblemError` for one that is broken or newer. */
  get lock(): Lock | undefined {
    return (this.knownLock ??= { lock: this.readLock() }).lock;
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

  /** The same project under another deny-list text. */
  withDraft(text: string): Project {
    return new Project(this.host, this.root, this.denyListFile, text);
  }

  fileAt(path: string): string {
    return join(this.root, path);
  }

  pathOf(file: string): string {
    return pathFrom(this.root, file);
  }

  /** Whether the globs take this path for a fixture. Discovery also minds what git ignores. */
  isFixturePath(path: string): boolean {
    const name = path.slice(path.lastIndexOf('/') + 1);
    return (
      name !== DENY_LIST_NAME &&
      name !== LOCK_NAME &&
      path !== basename(this.denyListFile) &&
      this.matchesFixtures(path)
    );
  }

  /** The indices of the overrides that apply to a file. */
  overridesFor(path: string): number[] {
    return this.overrideTests.flatMap((test, index) => (test(path.replace(/^(?:\.\.\/)+/, '')) ? index : []));
  }

  /** The rules of a file as the deny-list spells them: the general ones, then those of its overrides. */
  ruleSourcesFor(path: string): Rules[] {
    const content = this.denyList?.content ?? {};
    return [content, ...this.overridesFor(path).flatMap((index) => content.overrides?.[index] ?? [])];
  }

  rulesFor(path: string): RuleSet {
    const key = this.overridesFor(path).join();
    let rules = this.rulesByOverrides.get(key);
    if (!rules) this.rulesByOverrides.set(key, (rules = compileRules(...this.ruleSourcesFor(path))));
    return rules;
  }

  private readIfThere(file: string): Buffer | undefined {
    return withFile(file, () => this.host.stat(file) && this.host.read(file));
  }
}
