// What this file takes for a word enters fingerprints, so changing it takes a new lock version.

/** For each letter from a to z, those that follow it in English. Random letters soon make a pair that is not here. */
const FOLLOWERS = [
  'bcdfgijklmnprstuvwxyz aceijlmorstuy acehiklorstuy abdegilorsuvy abcdefghijklmnopqrstuvwxyz aefilorstuy aeghilmnorsuy',
  'aeilmnorstuy abcdefgklmnoprstvxz aeosu aeilnopsy abcdefgiklopstuvy abeilmopsu abcdefghijklmnoprstuvyz',
  'abcdefgijklmnoprstuvwxyz adeghiloprstuy u abcdefgiklmnoprstuvwy acefhiklmnopqstuwy acdefghilmnoprstuwy',
  'abcdefgilmnoprsty aeio aehilnors aceipt abceilmnopstw aeio',
]
  .join(' ')
  .split(' ');
const LOWER_A = 0x61;

/** A code such as `USD` or `ok` is too short for its letters to tell. */
const LONGEST_CODE = 3;
/** From this length a word may be two words, with one rare pair of letters where they meet. */
const SHORTEST_COMPOUND = 10;
/** Hardly a word is longer, and many tokens are. */
const LONGEST_WORD = 20;

const STATES = [
  'none|null|nil|nan|undefined|unknown|empty|missing|invalid|error|true|false|default|test|live|prod|demo|dummy|sample',
  'active|inactive|pending|deleted|removed|created|updated|expired|revoked|failed|failure|success|succeeded|done|open',
  'closed|draft|paid|unpaid|void|queued|running|stopped|paused|ready|enabled|disabled|blocked|denied|banned|locked',
  'canceled|cancelled|archived|approved|rejected|declined|refunded|complete|completed|admin|guest|anonymous|redacted',
];
const STATE = new RegExp(`^(?:${STATES.join('|')})$`, 'i');
const SMALL_WORD = /^(?:a[st]|b[ey]|i[dfnst]|no|o[fknr]|to|up)$/i;
const CAMEL_CASE = /^[A-Z]?[a-z]+(?:[A-Z][a-z]+)*$/;

/** Whether a text ends in a word for a state or a fault, which no generator is taken to have made: `txn_failed`. */
export function endsInState(text: string): boolean {
  return STATE.test(runsOf(text).at(-1) ?? '');
}

/**
 * Whether a text has nothing but words: `active`, `PAST_DUE`, `notFound`, `Not found`. A digit is in no word.
 * With `isLenient`, a short word may have one rare pair of letters too, as `zigzag` has.
 */
export function isWords(text: string, isLenient = false): boolean {
  if (/\d/.test(text)) return false;
  const runs = runsOf(text);
  if (runs.join('').length <= LONGEST_CODE || endsInState(text)) return true;
  // No generator writes letters outside ASCII.
  return /[^\0-\x7f]/.test(text) || runs.every((run) => run.length < LONGEST_CODE || readsAsWords(run, isLenient));
}

function runsOf(text: string): string[] {
  return text.match(/[A-Za-z]+/g) ?? [];
}

function readsAsWords(run: string, isLenient: boolean): boolean {
  if (STATE.test(run)) return true;
  if (run === run.toUpperCase()) return isSpeltAsWord(run.toLowerCase(), isLenient);
  return (
    CAMEL_CASE.test(run) &&
    run
      .split(/(?=[A-Z])/)
      .every((word) =>
        word.length < LONGEST_CODE ? SMALL_WORD.test(word) : isSpeltAsWord(word.toLowerCase(), isLenient),
      )
  );
}

function isSpeltAsWord(word: string, isLenient: boolean): boolean {
  if (word.length > LONGEST_WORD || !/[aeiouy]/.test(word) || /[^aeiouy]{5}/.test(word)) return false;
  let rarePairs = 0;
  for (let at = 1; at < word.length; at++)
    if (!FOLLOWERS[word.charCodeAt(at - 1) - LOWER_A].includes(word[at])) rarePairs++;
  return rarePairs <= (isLenient || word.length >= SHORTEST_COMPOUND ? 1 : 0);
}
