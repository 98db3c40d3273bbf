import { comparisonOf } from '../../core/diff/compare';
import { type Fingerprints, fingerprintsOf } from '../../core/fingerprint/fingerprint';
import { oncePerObject } from '../../core/json/collections';
import { CURRENT_MEANING, type Meaning } from '../../core/rules/meaning';
import type { RuleKind } from '../../core/rules/rule';
import { View } from '../../core/rules/view';
import { sha256 } from '../../core/text/sha256';
import { discover } from '../fixtures/discovery';
import { viewOfFile } from '../fixtures/fixture-file';
import { identityOf, type Reading, readingOf } from '../fixtures/reading';
import { AcceptedVersions } from '../git/accepted-versions';
import { unlessUnreadable } from '../host';
import type { Project } from '../project';
import { EARLIER_MEANINGS } from './earlier-meanings';
import type { Entries } from './lock';

const MENDED_KINDS: ReadonlySet<RuleKind> = new Set(['ids', 'idKeys', 'signedUrls', 'decode', 'sideFiles']);

const migrationsOf = oncePerObject((project: Project) =>
  EARLIER_MEANINGS.map((meaning) => new Migration(project, meaning)),
);

/**
 * Some entries as today's lock version has them. One that cannot be worked out stays marked, and is tried again next
 * time: its fixture differs from it, and git lacks the accepted version.
 */
export function migrate(project: Project, entries: Entries): Entries {
  const result = new Map(entries);
  for (const migration of migrationsOf(project)) {
    const old = [...entries].filter(([, { version }]) => version === migration.meaning.version);
    if (old.length > 0) for (const [path, entry] of migration.run(new Map(old))) result.set(path, entry);
  }
  return result;
}

/** The way from one earlier lock version to today's. */
class Migration {
  private knownEarlier: Project | undefined = undefined;
  private unacceptedByContent: ReadonlyMap<string, string> | undefined = undefined;

  constructor(
    private readonly project: Project,
    readonly meaning: Meaning,
  ) {}

  private get earlier(): Project {
    return (this.knownEarlier ??= this.project.with({ meaning: this.meaning }));
  }

  /** The new entry of each path that can be worked out. */
  run(entries: Entries): Map<string, Fingerprints> {
    const result = new Map<string, Fingerprints>();
    const [passing, failing] = [new Map<string, Fingerprints>(), new Map<string, Fingerprints>()];
    for (const [path, { content, raw }] of entries) {
      const entry = { content, raw };
      if (!this.mayDiffer(path)) {
        result.set(path, entry);
        continue;
      }
      const present = this.presentPathOf(path, entry);
      const now = readingIn(this.project, present);
      const then = now?.content === content && now.raw === raw ? now : readingIn(this.earlier, present);
      const passes = now !== undefined && (then?.content === content || now.content === content);
      if (passes) result.set(path, { content: now.content, raw: then?.raw === raw ? now.raw : raw });
      if (then?.raw !== raw) (passes ? passing : failing).set(path, entry);
    }
    for (const sought of [passing, failing]) {
      if (sought.size === 0) continue;
      for (const found of new AcceptedVersions(this.earlier, sought === passing).all(sought)) {
        const { path } = found;
        if (!('version' in found) || found.version.content !== sought.get(path)?.content) continue;
        const entry = unlessUnreadable(() => this.entryFrom(path, found.version, result.get(path)));
        if (entry) result.set(path, entry);
      }
    }
    return result;
  }

  private mayDiffer(path: string): boolean {
    const { format, rules } = this.project.fixtureAt(path);
    return format.name === 'yaml' || rules.rules.some(({ kind, ids }) => MENDED_KINDS.has(kind) || ids);
  }

  /** A fixture may have been renamed since, and a recorder may give it a new name each time. */
  private presentPathOf(path: string, { content }: Fingerprints): string {
    const { project } = this;
    if (project.host.stat(project.fileAt(path))) return path;
    this.unacceptedByContent ??= new Map(
      discover(project)
        .paths.filter((each) => !project.hasEntry(each))
        .map((each) => [readingIn(this.earlier, each)?.content ?? '', each]),
    );
    return this.unacceptedByContent.get(content) ?? path;
  }

  /**
   * The entry for an accepted version that git has. `passed` is the one that its fixture earns by passing under the
   * earlier meaning. It takes two files to work out, and every check asks until the lock is written, so it is cached.
   */
  private entryFrom(path: string, accepted: Reading, passed: Fingerprints | undefined): Fingerprints {
    const present = this.presentPathOf(path, accepted);
    const fixture = this.project.fixtureAt(present);
    const identity = identityOf(fixture).trim();
    const cache = this.project.host.stat(fixture.file) && identity !== '' ? fixture.cache : undefined;
    const key = sha256(JSON.stringify([this.meaning.version, accepted.content, accepted.raw, passed, identity]));
    const known = cache?.get(key);
    if (known !== undefined) return JSON.parse(known) as Fingerprints;

    const { document, options } = accepted.view();
    const reread = document.source ? fixture.format.read(document.source.bytes) : document;
    const before = new View(reread, this.project.rulesFor(path), options);
    const { content, raw } = fingerprintsOf(before);
    const stillPasses = passed && (content === passed.content || !this.hidRealChange(present, before));
    const entry = { content: stillPasses ? passed.content : content, raw };
    cache?.set(key, JSON.stringify(entry));
    return entry;
  }

  /** Following an id into more places finds no change that an earlier version hid, so it is left out of the question. */
  private hidRealChange(path: string, accepted: View): boolean {
    const fixture = this.project.fixtureAt(path);
    const { isFollowable, spellingsOf } = this.meaning;
    const rules = { ...fixture.rules, meaning: { ...CURRENT_MEANING, isFollowable, spellingsOf } };
    return !comparisonOf(accepted.under(rules), viewOfFile({ ...fixture, rules })).equal;
  }
}

function readingIn(project: Project, path: string): Reading | undefined {
  return unlessUnreadable(() => readingOf(project.fixtureAt(path)));
}
