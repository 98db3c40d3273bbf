import { hashScalar } from '../../diff/content-hash';
import { mix } from '../../diff/hashes';
import { type Difference, isPair } from '../../diff/place';
import { isContainer } from '../../json/value';
import type { Noise } from './judge';

const EVERYWHERE = 3;
const ENOUGH = 2;

/** Weighs all of one field's folded changes together. Some prove nothing alone, and a constant is no noise at all. */
export class Agreement {
  private readonly replacements = new Set<number>();
  private readonly files = new Set<string>();
  private mayBeConstant = true;
  private sure = 0;
  private singles = 0;
  private doubts = 0;

  add(file: string, difference: Difference, { findings, source, isWarned }: Noise): void {
    const { place } = source ?? difference;
    const strength = findings.find((finding) => finding.strength)?.strength;
    const isValue = isPair(place) && !isContainer(place.after) && difference.op === 'changed';
    const replacement = isValue ? mix(hashScalar(place.before), hashScalar(place.after)) : NaN;
    const isNew = !isValue || !this.replacements.has(replacement);
    if (isValue && this.replacements.size < 1000) this.replacements.add(replacement);
    if (this.files.size < EVERYWHERE) this.files.add(file);
    // Times, counters and servers may well agree across one recording.
    const [{ signal, effect }] = findings;
    this.mayBeConstant &&=
      isValue && (signal.kind === 'request-id' || (!isWarned && (strength !== undefined || effect.kind === 'ids')));
    if (strength === undefined) this.sure++;
    else if (isNew) this[strength === 'single' ? 'singles' : 'doubts']++;
  }

  /** Whether the changes are noise after all. */
  get holds(): boolean {
    if (this.mayBeConstant && this.replacements.size === 1 && this.files.size >= EVERYWHERE) return false;
    return this.sure > 0 || (this.singles >= ENOUGH && this.singles >= this.doubts);
  }
}
