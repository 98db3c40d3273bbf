import { remembering } from '../json/collections';
import { isUuid } from './id-forms';
import { readTime } from './times';

const SCRUBBED = new RegExp(
  String.raw`[<>{}*]|x{5}|^\[.*\]$|(?:saniti|normali|anonymi)[sz]|` +
    'redact|obfuscat|removed|scrub|filter|dummy|fake|mock|placeholder|example|censor|hidden|masked',
  'i',
);
const TOKEN_TEXT = /^[\w+/=.:%~|-]+$/;
const SHORT_HASH = /^(?=.*\d[a-f]|.*[a-f]\d.*[a-f])[\da-f]{7}$|^[\dA-F]{4,8}(?::[\dA-F]{4,8}){3,}$/;
const ADDRESS = /^(?:<?[a-z][a-z+]*:\/\/|\/|git@)\S/;
/** A value's start shows what it is, and a body may be megabytes long. */
const SAMPLE = 256;
/** Less is a count or a code, though its name says id. */
const SHORTEST_ID = 5;
/** The length of git's short hash. */
const SHORTEST_GENERATED = 7;
/** Fewer characters switch kind by chance, as in `utf8mb4`. */
const RANDOM_RUN = /[A-Za-z\d]{8,}/g;
/** From this length on, a word is not all hex digits by chance. */
export const SURELY_HEX = 12;
/** Random text has many short stretches of one kind. Where it has vowels and few digits, as words do, they must be shorter. */
const STRETCHES = { fewest: 4, meanLength: 4, meanLengthIfWordlike: 2.8 };

/** Whether a value was put there by a scrubber or by hand: `<uuid:1>`, `REDACTED`, a zeroed id. */
export function isScrubbed(text: string): boolean {
  const sample = text.slice(0, SAMPLE);
  if (SCRUBBED.test(sample)) return true;
  const units = sample.replace(/^[A-Za-z]+[_=-]|[^A-Za-z\d]/g, '');
  return /^(.)\1{4,}.?.?$/.test(units) || /^(?:0{8}-0000|1{8}-1111|12345678-1234)-/.test(sample);
}

/** Whether a value could be an id that a machine made, given that its name says it is one. */
export function isPlausibleId(text: string): boolean {
  if (text.length < SHORTEST_ID || isScrubbed(text)) return false;
  return /\d/.test(text) ? !text.includes(' ') || looksRandom(text) : looksRandom(text);
}

/** Whether a value holds a stretch that no person would write, whatever its name. */
export function looksRandom(text: string): boolean {
  return (isUuid(text) || (text.slice(0, SAMPLE).match(RANDOM_RUN) ?? []).some(isJumbled)) && !isScrubbed(text);
}

/** Whether a machine made the whole of a text up: a UUID, a hash, a random token, or digits that spell a moment. */
export function looksGenerated(text: string): boolean {
  if (text.length < SHORTEST_GENERATED || !TOKEN_TEXT.test(text)) return false;
  const isGenerated = (word: string): boolean =>
    isStamp(word) || SHORT_HASH.test(word) || (looksRandom(word) && !readsAsWords(word));
  const words = text.slice(0, SAMPLE).split(/[^A-Za-z\d]+/);
  return isUuid(text.slice(-36)) || SHORT_HASH.test(text) || words.some(isGenerated);
}

/** Whether a short run of letters changes case where no name in camel case would. */
export function hasRandomCase(text: string): boolean {
  const oddCase = /[a-z][A-Z]{2}|[A-Z]{2}[a-z]|[a-z][A-Z][a-z]?[A-Z]|[a-z][A-Z]$/;
  return /^[A-Za-z\d]{4,}$/.test(text) && oddCase.test(text) && !readsAsWords(text);
}

/** Whether digits spell a date and a time of day, or count milliseconds since 1970. */
export function isStamp(word: string): boolean {
  return /^\d{8}T?\d{5,}Z?$/.test(word) && readTime(word) !== undefined;
}

/** Whether a text is a URL or a path. */
export function isAddress(text: string): boolean {
  return ADDRESS.test(text);
}

/** Whether one text is the other with a slip of the hand: something added at an end, or one character changed. */
export function isSmallEdit(before: string, after: string): boolean {
  const shortest = Math.min(before.length, after.length);
  return sharedEnds(before, after) >= shortest - (before.length === after.length ? 1 : 0);
}

/** How many units two texts have in common at their start and their end together. */
export function sharedEnds(a: string, b: string): number {
  const shortest = Math.min(a.length, b.length);
  const head = sharedStart(a, b);
  let tail = 0;
  while (head + tail < shortest && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return head + tail;
}

/** Whether two texts differ in nothing but their numbers. */
export function differInDigits(before: string, after: string): boolean {
  return before.replace(/[\d.]+/g, '') === after.replace(/[\d.]+/g, '');
}

/** Words and numbers keep to one kind of character for a while; random text keeps switching. */
function isJumbled(run: string): boolean {
  const digitRuns = run.match(/\d+/g)?.length ?? 0;
  if (/^[\da-f]+$/i.test(run)) return digitRuns > 0 && /\D/.test(run) && (digitRuns > 1 || run.length >= SURELY_HEX);
  const stretches = run.match(/\d+|[A-Z]?[a-z]{3,}|[a-z]+|[A-Z]+/g)?.length ?? 0;
  const vowels = run.match(/[aeiouy]/gi)?.length ?? 0;
  const isWordlike = digitRuns <= 1 && vowels >= run.length / 4;
  const meanLength = isWordlike ? STRETCHES.meanLengthIfWordlike : STRETCHES.meanLength;
  return stretches >= STRETCHES.fewest && stretches * meanLength >= run.length;
}

/** Names in camel case switch too, but have whole syllables between their capitals. */
function readsAsWords(word: string): boolean {
  const syllables = word
    .match(/[A-Z]?[a-z]+/g)
    ?.filter((part) => part.length > 2 && /[aeiou]/i.test(part) && !/[^aeiouy]{4}/i.test(part));
  return !/^[\da-f]+$/.test(word) && 2 * (syllables?.join('').length ?? 0) > word.length;
}

/** A name's last words say what it is, and a name may be a whole document. */
const TELLING_END = 100;

/** A member name as words in lower case, whatever its style: `X-Request-ID` and `xRequestId` give `x request id`. */
export const wordsOf = remembering((name) =>
  name
    .slice(-TELLING_END)
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z](?![A-Z\W_]|$))|[^A-Za-z\d]+/g, ' ')
    .trim()
    .toLowerCase(),
);

/**
 * A regex for a name's words, from alternatives. A space also matches none, so `request id` takes `requestid`, and
 * `_` is a space that must be there.
 */
export function wordPattern(...alternatives: string[]): RegExp {
  return new RegExp(alternatives.join('|').replaceAll(' ', ' ?').replaceAll('_', ' '));
}

/** A number with its noun: `1 fixture`, `2 fixtures`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** A text with its percent escapes undone. What is no escape stays. */
export function percentDecoded(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (escapes) => Buffer.from(escapes.replaceAll('%', ''), 'hex').toString());
}

/** How many units two texts have in common at their start. */
export function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a.charCodeAt(length) === b.charCodeAt(length)) length++;
  return length;
}



/** A few names show where to look, and keep a message to a line. */
const MOST_NAMED = 3;

/** The first few of some names, and how many more there are: `a, b, c and 2 more`. */
export function namedFew(names: readonly string[]): string {
  const rest = names.length - MOST_NAMED;
  return names.slice(0, MOST_NAMED).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}
