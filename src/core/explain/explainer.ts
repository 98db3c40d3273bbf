import type { Comparison } from '../diff/compare';
import { DEFAULT_LIMITS, type Limits } from '../diff/limits';
import type { Difference } from '../diff/place';
import { fingerprintDocument } from '../fingerprint/fingerprint';
import { positionsAt } from '../json/positions';
import type { View } from '../rules/view';
import type { Change, Explanation, FileOutcome } from './change';
import { forEachFinding } from './findings';
import { Grouping } from './grouping';
import type { Noise } from './noise';

/** Explains the changes across some files, one file at a time. It keeps no document. */
export class Explainer {
  private readonly limits: Limits;
  private readonly grouping: Grouping;
  private readonly files: FileOutcome[] = [];

  constructor(limits: Partial<Limits> = {}) {
    this.limits = { ...DEFAULT_LIMITS, ...limits };
    this.grouping = new Grouping(this.limits.listed);
  }

  /** Compares one file's two versions; a side is absent for a file that is new or gone. */
  add(file: string, before: View | undefined, after: View | undefined): void {
    const counts = { removed: 0, retyped: 0, added: 0, changed: 0, moved: 0 };
    const listed: Change[] = [];
    const take = (difference: Difference, noise?: Noise): void => {
      counts[difference.op]++;
      const change = this.grouping.add(file, difference, noise);
      if (change?.span) listed.push(change);
    };
    if (before && after) {
      const verdict = forEachFinding(before, after, this.limits, take);
      const note = verdict.equal ? whyEqual(before, after, verdict) : undefined;
      const tolerated = verdict.toleratedCount;
      this.files.push({
        file,
        method: verdict.method,
        counts,
        ...(note && { note }),
        ...(tolerated > 0 && { tolerated }),
      });
    } else if (before ?? after) {
      const place = { parent: undefined, step: undefined, name: '', before: before?.root, after: after?.root };
      take({ op: after ? 'added' : 'removed', path: [], place });
      this.files.push({ file, method: 'aligned', counts });
    }
    const positions = after
      ? positionsAt(
          after.document.bytes,
          listed.map(({ span }) => span?.start ?? 0),
        )
      : [];
    positions.forEach((position, at) => Object.assign(listed[at], position));
  }

  /** Takes a file whose versions were too large to hold, and of which only the fingerprints were compared. */
  addByFingerprint(file: string, equal: boolean): void {
    const place = { parent: undefined, step: undefined, name: '', before: undefined, after: undefined };
    if (!equal) this.grouping.add(file, { op: 'changed', path: [], place, cause: 'limit' }, undefined);
    const counts = { removed: 0, retyped: 0, added: 0, changed: Number(!equal), moved: 0 };
    this.files.push({ file, method: 'fingerprint', counts });
  }

  finish(): Explanation {
    const groups = this.grouping.finish();
    const truncated = groups.some(({ count, changes }) => changes.length < count);
    return { equal: groups.length === 0, truncated, groups, files: [...this.files] };
  }
}

function whyEqual(
  { document: before, rules }: View,
  { document: after }: View,
  { toleratedCount }: Comparison,
): string | undefined {
  if (toleratedCount > 0) return 'numbers moved, but within their tolerance';
  if (before.bytes.equals(after.bytes)) return undefined;
  const sameData = rules.start.reach === 0 || fingerprintDocument(before) === fingerprintDocument(after);
  return sameData ? 'only spelling or key order differs' : 'only noise that the rules cover differs';
}
