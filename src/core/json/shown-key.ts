/** A key may be a whole document, and an error is one line. */
const LONGEST_NAME = 80;
/** Of a key that is no plain name, no more is shown than this, or than a quarter. */
const SHOWN_UNITS = 4;

const BETWEEN_WORDS = /[_.$@/ -]|(?<=\p{Ll})(?=\p{Lu}\p{Ll})/u;
const WORD = /^(?:\p{Lu}?[\p{Ll}\p{Lo}]{0,15}|\p{Lu}{1,15})\d{0,3}$/u;

/**
 * A key as an error may print it. Only a plain name is given whole, so nothing needs to be known of secrets: the
 * error's position finds any other.
 */
export function shownKey(key: string): string {
  const isName = key.length <= LONGEST_NAME && key.split(BETWEEN_WORDS).every((word) => WORD.test(word));
  return JSON.stringify(isName ? key : `${key.slice(0, Math.min(SHOWN_UNITS, key.length / 4))}…`);
}
