import type { Change, ChangeGroup, WordRun } from '../core/explain/change';
import { counted } from '../core/text/counted';
import { clipped } from './safe-text';

const VALUE_LENGTH = 100;
const CONTEXT_LENGTH = 24;
const WORDS_LENGTH = 320;

/** How far a group reaches: `20 places in 17 files`. */
export function describeReach({ count, fileCount }: Pick<ChangeGroup, 'count' | 'fileCount'>): string {
  return counted(count, 'place') + (fileCount > 1 ? ` in ${fileCount} files` : '');
}

/** A group in one line: `visibility added, 20 places in 17 files`. It holds users' text. */
export function describeGroup(group: ChangeGroup): string {
  return `${group.label} ${group.op}, ${describeReach(group)}`;
}

/** A change's values in one line: `10 → 11.5`. It holds users' text. */
export function describeChange({ old, new: fresh, words, note }: Change): string {
  const values = words
    ? clipped(describeWords(words), WORDS_LENGTH)
    : [old, fresh].flatMap((text) => (text === undefined ? [] : clipped(text, VALUE_LENGTH))).join(' → ');
  return note === undefined ? values : `${values} (${note})`.trimStart();
}

/** Marks words as `git diff --word-diff` does. */
function describeWords(words: readonly WordRun[]): string {
  const runs = words.map(({ op, text }, index) => {
    const shown = JSON.stringify(text).slice(1, -1).replaceAll('\\"', '"');
    if (op !== 'same')
      return op === 'removed' ? `[-${clipped(shown, VALUE_LENGTH)}-]` : `{+${clipped(shown, VALUE_LENGTH)}+}`;
    if (shown.length <= 2 * CONTEXT_LENGTH) return shown;
    return `${index > 0 ? shown.slice(0, CONTEXT_LENGTH) : ''}…${index < words.length - 1 ? shown.slice(-CONTEXT_LENGTH) : ''}`;
  });
  return runs.join('').toWellFormed();
}
