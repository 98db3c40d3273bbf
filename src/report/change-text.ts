import type { Change, ChangeGroup, WordRun } from '../core/explain/change';
import { pathToSelector } from '../core/text/path-shapes';
import { counted } from '../core/text/tokens';
import { clipped } from './safe-text';

// A URL or a sentence mostly fits, and a whole body does not flood the report.
const VALUE_LENGTH = 100;
// A few words on either side are enough to find an edit in a text.
const CONTEXT_LENGTH = 24;
// There is room for one removed and one added run at full length, with their context.
const WORDS_LENGTH = 320;
// A field's name and two counts fit many times over, but a name may be of any length.
const WHY_LENGTH = 200;

/** How far a group reaches: `20 places in 17 files`. */
export function describeReach({ count, files }: ChangeGroup): string {
  return counted(count, 'place') + (files.length > 1 ? ` in ${files.length} files` : '');
}

/** What follows a group's title: its reach, its exchange, and why it is folded or hidden. `quote` wraps users' text. */
export function describeContext(group: ChangeGroup, quote = (text: string): string => text): string {
  const { impact, exchanges, reason, hiddenBy } = group;
  const [exchange] = impact === 'noise' || impact === 'transport' ? [] : exchanges;
  return [
    describeReach(group),
    exchange && `at ${quote(clipped(exchange, VALUE_LENGTH))}${exchanges.length > 1 ? ' and others' : ''}`,
    hiddenBy === undefined ? reason && `(${reason})` : `(hidden by ${quote(clipped(hiddenBy, VALUE_LENGTH))})`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Where a change is: `POST /orders → 201 · lines[].sku` in a body, and elsewhere its path. It holds users' text. */
export function describePlace({ exchange, status, field, path }: Change, longest = Infinity): string {
  if (field === undefined) return clipped(pathToSelector(path), longest);
  // Each half is cut by itself, so that a long URL leaves the field in sight.
  const halves = [[exchange, status].filter(Boolean).join(' → '), field].filter(Boolean);
  return halves.map((half) => clipped(half, longest)).join(' · ') || clipped(pathToSelector(path), longest);
}

/** What makes a breaking group one. It holds users' text. */
export function describeWhy({ impact, why }: ChangeGroup): string | undefined {
  return impact === 'breaking' && why !== undefined ? clipped(why, WHY_LENGTH) : undefined;
}

/** A change's values in one line: `10 → 11.5`. It holds users' text. */
export function describeChange({ old, new: fresh, words, note }: Change, longest = VALUE_LENGTH): string {
  const values = words
    ? clipped(describeWords(words), WORDS_LENGTH)
    : [old, fresh].flatMap((text) => (text === undefined ? [] : clipped(text, longest))).join(' → ');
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
