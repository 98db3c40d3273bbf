const TOKEN_TEXT = /^[\w+/=.:%~|-]+$/;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;
const COMPACT_TIME = /^(?:20\d\d(?:0[1-9]|1[0-2])[0-3]\dT?[0-2]\d[0-5]\d\d{0,8}Z?|1[3-9]\d{11}(?:\d{3}){0,2})$/;
const HEX = /^(?:0x)?(?:[\da-f]{7,}|[\dA-F]{7,})$/;
const SEPARATORS = /([^A-Za-z\d]+)/;

/** A stretch in which two texts differ. */
export interface Run {
  readonly before: string;
  readonly after: string;
  /** The word and the separator that stand before it in both. */
  readonly lead: string;
}

/** Whether a machine made this text up: a UUID, a hash, a random token, or digits that spell a moment. */
export function looksGenerated(text: string): boolean {
  if (text.length < 7 || !TOKEN_TEXT.test(text)) return false;
  if (UUID.test(text) || /^[\dA-F]{4,8}(?::[\dA-F]{4,8}){3,}$/.test(text)) return true;
  return text.split(/[^A-Za-z\d]+/).some(isGeneratedWord);
}

/** Whether digits spell a date and a time of day, or count milliseconds since 1970. */
export function isCompactTime(word: string): boolean {
  return COMPACT_TIME.test(word);
}

/** Whether one text is the other with a slip of the hand: something added at an end, or one character changed. */
export function isSmallEdit(before: string, after: string): boolean {
  const [short, long] = before.length <= after.length ? [before, after] : [after, before];
  let [head, tail] = [0, 0];
  while (head < short.length && short[head] === long[head]) head++;
  while (head + tail < short.length && short[short.length - 1 - tail] === long[long.length - 1 - tail]) tail++;
  return head + tail >= short.length - (short.length === long.length ? 1 : 0);
}

/** A text as words and separators in turn; it starts and ends with a word, which may be empty. */
export function piecesOf(text: string): string[] {
  return text.split(SEPARATORS);
}

/** Where two texts differ, in whole words. Words that differ and are joined by `-`, `_` or `:` make one run. */
export function runsOf(before: string, after: string): Run[] {
  const [olds, news] = [piecesOf(before), piecesOf(after)];
  const run = (start: number, oldEnd: number, newEnd: number): Run => ({
    before: olds.slice(start, oldEnd).join(''),
    after: news.slice(start, newEnd).join(''),
    lead: olds.slice(Math.max(0, start - 2), start).join(''),
  });
  if (olds.length !== news.length || olds.some((piece, at) => at % 2 === 1 && piece !== news[at])) {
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
    [0, 2, 4, 6].some((back) => at >= back && isUuid(olds.slice(at - back, at - back + 9)));
  for (let at = 0; at < olds.length; at += 2) {
    if (olds[at] === news[at]) continue;
    const start = at;
    while (joined(at) && (olds[at + 2] !== news[at + 2] || inUuid(at))) at += 2;
    runs.push(run(start, at + 1, at + 1));
  }
  return runs;
}

function isUuid(pieces: readonly string[]): boolean {
  return pieces[0].length === 8 && UUID.test(pieces.join(''));
}

function isGeneratedWord(word: string): boolean {
  if (word.length < 7) return false;
  if (/^\d+$/.test(word) || isCompactTime(word)) return isCompactTime(word);
  const digitTurns = word.match(/\d(?=[A-Za-z])|[A-Za-z](?=\d)/g)?.length ?? 0;
  if (HEX.test(word)) return digitTurns >= (word.length < 12 ? 2 : 1);
  // Names in camel case turn too, but have whole syllables between their turns.
  const turns = digitTurns + (word.match(/[a-z](?=[A-Z])/g)?.length ?? 0);
  const syllables = word.match(/[a-z]*[aeiou][a-z]{2,}|[a-z]{2,}[aeiou]/g)?.join('').length ?? 0;
  return turns >= 3 && 6 * turns >= word.length && 2 * syllables < word.length;
}
