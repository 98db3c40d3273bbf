import { hashScalar } from '../diff/content-hash';
import { mix } from '../diff/hashes';
import { isPair, type Place } from '../diff/place';
import type { NoiseKind } from './noise';

const EVERYWHERE = 3;

/** Watches whether all of a field's changes are one constant that became another. That is a real change. */
export class Constancy {
  private replacement: number | undefined = undefined;
  private varies = false;
  private perRequest = 0;
  private files = 0;
  private lastFile: string | undefined = undefined;

  add(file: string, place: Place, kind: NoiseKind): void {
    // Times and counters may well agree across one recording, and followers are explained by their source.
    this.varies ||= kind !== 'id' && kind !== 'request' && kind !== 'generated';
    if (this.varies || !isPair(place)) return;
    const replacement = mix(hashScalar(place.before), hashScalar(place.after));
    this.varies = (this.replacement ??= replacement) !== replacement;
    if (kind === 'request' && !/etag|cookie/i.test(place.name)) this.perRequest++;
    if (file !== this.lastFile) this.files++;
    this.lastFile = file;
  }

  get holds(): boolean {
    return !this.varies && Math.max(this.files, this.perRequest) >= EVERYWHERE;
  }
}
