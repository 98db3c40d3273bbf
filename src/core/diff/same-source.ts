import type { JsonDocument } from '../json/document';
import { TapeValue } from '../json/value';
import { RELATING_BITS } from '../rules/rule-state';
import type { ViewNode } from '../rules/view-node';

const WORTH_REMEMBERING = 256;

/** Tells from their bytes alone that two nodes are equal, which lets a comparison skip most of a document. */
export class SameSource {
  /** The last long stretch that matched until `end`. Nested values ask about it again, level after level. */
  private run = { before: undefined as unknown, after: undefined as unknown, shift: 0, start: 0, end: 0 };

  /** Whether both are spelt alike and read alike. `false` proves nothing. */
  holds(before: ViewNode, after: ViewNode): boolean {
    const [a, b] = [before.source, after.source];
    if (!(a instanceof TapeValue && b instanceof TapeValue) || a.format !== b.format) return false;
    const { start, end } = a;
    if (end - start !== b.end - b.start || !readAlike(before, after)) return false;
    const shift = b.start - start;
    const { run } = this;
    const known = run.before === a.document.bytes && run.after === b.document.bytes && run.shift === shift;
    if (known && start >= run.start && start <= run.end) return end <= run.end;
    const stop = firstMismatch(a.document, b.document, start, end, shift);
    if (stop < end && stop - start > WORTH_REMEMBERING) {
      this.run = { before: a.document.bytes, after: b.document.bytes, shift, start, end: stop };
    }
    return stop === end;
  }
}

/** Equal bytes that hold ids must still be read, since each id has to keep its partner. */
function readAlike(before: ViewNode, after: ViewNode): boolean {
  if (before.view.follows || after.view.follows) return false;
  const reach = before.state.reach | after.state.reach;
  return reach === 0 || (before.state === after.state && (reach & RELATING_BITS) === 0);
}

function firstMismatch(before: JsonDocument, after: JsonDocument, start: number, end: number, shift: number): number {
  const { words: a } = before;
  const { words: b } = after;
  let at = start;
  while (at + 4 <= end && a.getInt32(at, true) === b.getInt32(at + shift, true)) at += 4;
  while (at < end && before.bytes[at] === after.bytes[at + shift]) at++;
  return at;
}
