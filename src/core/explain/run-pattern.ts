import { isCompactTime, piecesOf, type Run } from '../text/runs';
import { literal } from '../text/tokens';

const LEAD = /^[A-Za-z]{1,24}[^A-Za-z\d]{1,4}$/;
/** The end of what a rule hid, which is not in the text that a pattern searches. */
const PLACEHOLDER = /^(?:pattern|id|time|signature)>/;

/** A regex for the generated part of a text, tied to the word before it unless its own shape is telling. */
export function patternOf({ before, after, lead }: Run): string | undefined {
  const [olds, news] = [piecesOf(before), piecesOf(after)];
  const alike = olds.length === news.length && olds.every((piece, at) => at % 2 === 0 || piece === news[at]);
  const body = alike
    ? olds.map((piece, at) => (at % 2 === 1 ? literal(piece) : classOf(piece, news[at]))).join('')
    : tokenClassOf(before + after);
  if (alike && olds.some(isCompactTime) && olds.length > 1) return `\\b${body}`;
  if (body === undefined) return undefined;
  if (LEAD.test(lead) && !PLACEHOLDER.test(lead)) return literal(lead) + body;
  return alike ? `\\b${body}\\b` : undefined;
}

function classOf(before: string, after: string): string {
  const both = before + after;
  const [shortest, longest] = [Math.min(before.length, after.length), Math.max(before.length, after.length)];
  // A serial number outgrows its length; a time does not.
  if (/^\d+$/.test(both) && shortest > 4 && !isDay(before))
    return isCompactTime(before) ? `\\d{${shortest}}` : '\\d{5,}';
  if (isDay(before)) return '\\d{8}';
  const length = shortest === longest ? `{${shortest}}` : `{${shortest},${longest}}`;
  // A short word may be all hex digits, or all in one case, by chance.
  if (/^[\da-f]+$/.test(both) && shortest !== 5) return `[0-9a-f]${length}`;
  if (/^[\dA-F]+$/.test(both) && shortest !== 5) return `[0-9A-F]${length}`;
  return (/[A-Z]/.test(both) ? '[0-9A-Za-z]' : '[0-9a-z]') + length;
}

function isDay(word: string): boolean {
  return /^20\d\d[01]\d[0-3]\d$/.test(word);
}

function tokenClassOf(both: string): string | undefined {
  return /^[\w-]+$/.test(both) ? '[\\w-]{8,}' : /^[\w+=%.-]+$/.test(both) ? '[\\w+=%.-]{8,}' : undefined;
}
