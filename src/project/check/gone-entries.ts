import { appendTo } from '../../core/json/built-value';
import type { Entries } from '../lock/lock';
import type { Project } from '../project';

/** The entries whose files are gone, looked up by fingerprint to tell a rename. */
export class GoneEntries {
  private pathsByFingerprint: Map<string, string[]> | undefined;
  private readonly taken = new Set<string>();

  constructor(
    private readonly project: Project,
    private readonly entries: Entries,
  ) {}

  /** The path that a new fixture with these fingerprints came from; each is given once. */
  take(content: string, raw: string): string | undefined {
    const byFingerprint = (this.pathsByFingerprint ??= this.index());
    const path = [raw, content]
      .flatMap((fingerprint) => byFingerprint.get(fingerprint) ?? [])
      .find((gone) => !this.taken.has(gone));
    if (path !== undefined) this.taken.add(path);
    return path;
  }

  private index(): Map<string, string[]> {
    const { project } = this;
    const byFingerprint = new Map<string, string[]>();
    for (const [path, { content, raw }] of this.entries) {
      if (project.host.stat(project.fileAt(path))) continue;
      for (const fingerprint of new Set([content, raw])) appendTo(byFingerprint, fingerprint, path);
    }
    return byFingerprint;
  }
}
