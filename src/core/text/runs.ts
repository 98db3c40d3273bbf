import { isUuid } from './id-forms';

const SEPARATORS = /([^A-Za-z\d]+)/;

/** A stretch in which two texts differ. */
export interface Run {
  readonly before: string;
  readonly after: string;
  /** The word and the separator that stand before it in both. */
  readonly lead: string;
}

/** A text as words and separators in turn; it starts and ends with a word, which may be empty. */
export function piecesOf(text: string): string[] {
  return text.split(SEPARATORS);
}

/** Whether the pieces of two texts differ in their words alone. */
export function haveSameSeparators(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((piece, at) => at % 2 === 0 || piece === b[at]);
}

/** Where two texts differ, in whole words. Words that differ and are joined by `-`, `_` or `:` make one run. */
export function runsOf(before: string, after: string): Run[] {
  const [olds, news] = [piecesOf(before), piecesOf(after)];
  const run = (start: number, oldEnd: number, newEnd: number): Run => ({
    before: olds.slice(start, oldEnd).join(''),
    after: news.slice(start, newEnd).join(''),
    lead: olds.slice(Math.max(0, start - 2), start).join(''),
  });
  if (!haveSameSeparators(olds, news)) {
    const shortest = Math.min(olds.length, news.length);
    let [head, tail] = [0, 0];
    while (head + 2 < shortest && olds[head] === news[head] && olds[head + 1] === news[head + 1]) head += 2;
    const endsAlike = (back: number): boolean => olds.at(-back) === news.at(-back);
    while (head + tail + 2 < shortest && endsAlike(tail + 1) && endsAlike(tail + 2)) tail += 2;
    return [run(head, olds.length - tail, news.length - tail)];
  }
  const runs: Run[] = [];
  const joined = (at: number): boolean => /^[-_:]$/.test(olds[at + 1] ?? '');
  // The groups of a UUID belong together even where some of them happen to stay.
  const inUuid = (at: number): boolean =>
    [0, 2, 4, 6].some((back) => at >= back && isUuid(olds.slice(at - back, at - back + 9).join('')));
  for (let at = 0; at < olds.length; at += 2) {
    if (olds[at] === news[at]) continue;
    const start = at;
    while (joined(at) && (olds[at + 2] !== news[at + 2] || inUuid(at))) at += 2;
    runs.push(run(start, at + 1, at + 1));
  }
  return runs;
}
