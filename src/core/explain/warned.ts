import { formOfParts } from '../diff/content-form';
import { pathOf } from '../diff/place';
import { appendTo } from '../json/built-value';
import type { Path } from '../json/value';
import { hidePatterns } from '../rules/patterns';
import type { View } from '../rules/view';
import { scanView } from '../scan/scan';
import type { Warning } from '../scan/warning';
import { isSmallEdit } from '../text/runs';
import { isEpoch } from '../text/times';
import type { Edit } from './edit';
import type { Noise } from './noise';
import { isTime } from './recording-times';

/** A scan reads the whole of a file, where a diff skips what is equal. */
const LARGEST_SCANNED = 512 * 1024;
/** Deep enough for an element of an XML body. */
const ELEMENT_STEPS = 8;

/** What `scan` says of a changed file, asked only once a change needs it. */
export class Warned {
  private byPath: Map<string, Warning[]> | undefined = undefined;

  constructor(private readonly after: View) {}

  /** The noise that an edit is, if its field was warned about and the warning's rules account for all of it. */
  noiseOf(edit: Edit): Noise | undefined {
    const { before, after, difference } = edit;
    if (this.after.document.bytes.length > LARGEST_SCANNED || !/\d/.test(before) || !/\d/.test(after)) return undefined;
    const rules = this.warningsAt(pathOf(difference.place)).flatMap((warning) => warning.rules);
    const patterns = rules.filter(({ kind }) => kind === 'patterns');
    if (patterns.length > 0) {
      const { value } = this.after.root;
      const [old, fresh] = [before, after].map((text) => formOfParts(hidePatterns([text], patterns, value)));
      const regexes = patterns.flatMap(({ regex }) => regex ?? []);
      return old === fresh && !isSmallEdit(before, after) ? { kind: 'generated', regexes, rules } : undefined;
    }
    const byHand = /\s/.test(before + after) || (!/^[\d.]+$/.test(before + after) && isSmallEdit(before, after));
    // A bare number that could be a time is an amount until its name says otherwise.
    if (byHand || (isEpoch(after) && !isTime(edit) && !rules.some(({ kind }) => kind === 'ids'))) return undefined;
    if (rules.some(({ kind }) => kind === 'ids')) return { kind: 'id', rules };
    return rules.some(({ kind }) => kind === 'mask' || kind === 'deny') ? { kind: 'warned', rules } : undefined;
  }

  private warningsAt(path: Path): readonly Warning[] {
    if (!this.byPath) {
      this.byPath = new Map();
      for (const warning of scanView(this.after)) {
        const inText = warning.rules.some(({ kind }) => kind === 'patterns');
        // A place inside XML goes on past the string that holds it.
        const holders = warning.places.flatMap((place) => (inText ? endsOf(place.path) : [place.path]));
        for (const key of new Set(holders.map((holder) => JSON.stringify(holder)))) appendTo(this.byPath, key, warning);
      }
    }
    return this.byPath.get(JSON.stringify(path)) ?? [];
  }
}

function endsOf(path: Path): Path[] {
  return Array.from({ length: Math.min(path.length, ELEMENT_STEPS) }, (_, back) => path.slice(0, path.length - back));
}
