import { classify } from '../recording/names';
import { describeOffset, followsClock, isNow } from '../recording/offsets';
import { afterLead } from '../text/patterns';
import { readTime } from '../text/times';
import type { Sign, Signal } from './signal';

const ISO_TIME = String.raw`20\d\d-\d\d-\d\d[T ]\d\d(?::|%3A)\d\d(?::|%3A)\d\d(?:\.\d+)?`;
const HTTP_TIME = String.raw`[A-Z][a-z]{2}, \d\d [A-Z][a-z]{2} 20\d\d \d\d:\d\d:\d\d`;
const STAMP_START = String.raw`(?<![\d.])`;
/** A day and a time run together, or a count since 1970 of anything from seconds to nanoseconds. */
const STAMP = String.raw`${STAMP_START}(?:20\d{6}[T_-]\d{6}|[12]\d{9,18})(?!\d)`;
const ANY_TIME = new RegExp(`(${ISO_TIME})(?:Z|[+-]\\d\\d:\\d\\d)?|(${HTTP_TIME})|${STAMP}`, 'g');
const MAY_HOLD_TIME = /\d\d(?:\d{6}[\dT_-]\d|(?::|%3A)\d\d[:%])/;
const LEAD = /(?:<[\w:-]+>|"\w+": ?"?|[A-Za-z_][\w.-]*(?:="?|: ?))$/;
/** Names are shorter than this, and `LEAD` would be slow on all the text before a time. */
const LONGEST_LEAD = 60;
/** The digits of a count of milliseconds, which may run on into random ones. */
const MILLISECOND_DIGITS = 13;
/** Fewer than four characters may be a word or a counter, and more than twelve are an id of their own. */
const NAME_ENDING = /^[_-]([a-z\d]{4,12})(?!\w)/;
const OPTIONAL_ENDING = /\(\?:[_-]\[a-z\\d\]\{\d+\}\)\?/;

/** A stretch of text that is spelt like a time. */
interface Spelling {
  /** As `readTime` takes it. */
  readonly text: string;
  readonly length: number;
  /** Takes this stretch, and whatever will stand there next time. */
  readonly regex: string;
  /** Whether it is a bare run of digits, as in a generated name. */
  readonly isStamp: boolean;
}

/** A time inside a longer text that follows the clock, and a name that a test made from one. */
export const timeInText: Signal = {
  kind: 'timestamp',
  summary: 'the time of the recording, inside a text',
  restsOnClock: true,
  detectPieces({ text }, recording) {
    if (!MAY_HOLD_TIME.test(text) || (text.includes(':') && readTime(text) !== undefined)) return [];
    return [...text.matchAll(ANY_TIME)].flatMap((match): Sign | [] => {
      const { index: start } = match;
      const spelling = spellingOf(match, text);
      const lead = leadOf(text, start);
      const offset = recording.offsetOf(readTime(spelling.text));
      if (!offset) return [];
      const isProse = lead === '' && !spelling.isStamp;
      const follows = isProse ? isNow(offset) : followsClock(offset, spelling.text, classify(lead).roles, recording);
      if (!follows) return [];
      const edge = spelling.isStamp ? STAMP_START : '\\b';
      return {
        reason: `it holds a time ${describeOffset(offset)}`,
        effect: { kind: 'patterns', regex: (lead ? afterLead(lead) : edge) + spelling.regex },
        piece: { start, end: start + spelling.length },
        ...(lead === '' && spelling.isStamp && { kind: 'generated-name' }),
      };
    });
  },
};

/** The regex for a generated name without its random ending, which the one with the ending also covers. */
export function withoutNameEnding(regex: string): string {
  return regex.replace(OPTIONAL_ENDING, '');
}

function spellingOf(match: RegExpExecArray, text: string): Spelling {
  const [written] = match;
  const spelt = match.at(1) ?? match.at(2);
  if (spelt !== undefined) {
    const regex = match.at(1) ? isoRegex(spelt) : HTTP_TIME;
    return { text: written.replaceAll('%3A', ':'), length: spelt.length, regex, isStamp: false };
  }
  const end = match.index + written.length;
  const ending = randomEnding(text, end);
  const startsWithYear = written.startsWith('20') && written.length > MILLISECOND_DIGITS;
  const digits = written.slice(startsWithYear ? 2 : 1).replace(/\d+/g, (run) => `\\d{${run.length}}`);
  const endingRegex = ending === '' ? '' : `(?:${ending[0]}[a-z\\d]{${ending.length - 1}})?`;
  const boundary = /\w/.test(text.charAt(end + ending.length)) ? '\\B' : '\\b';
  return {
    text: startsWithYear ? written : written.slice(0, MILLISECOND_DIGITS),
    length: written.length + ending.length,
    regex: (startsWithYear ? '20' : '[12]') + digits + endingRegex + boundary,
    isStamp: true,
  };
}

function isoRegex(time: string): string {
  const hours = time.includes('%') ? String.raw`\d\d%3A\d\d%3A\d\d` : String.raw`[\d:]{8}`;
  return String.raw`20[\d-]{8}${time[10]}${hours}(?:\.\d+)?`;
}

/** The name that a text gives to what follows: `since=`, `<LastModified>`, `"created":`, `Date: `. */
function leadOf(text: string, start: number): string {
  if (start === 0 || !'=>:" '.includes(text[start - 1])) return '';
  return LEAD.exec(text.slice(Math.max(0, start - LONGEST_LEAD), start))?.[0] ?? '';
}

/** Tests make names unique with the time and a few random letters: `tmp-20240501100000-x7k2p`. */
function randomEnding(text: string, at: number): string {
  const found = NAME_ENDING.exec(text.slice(at));
  return found && /\d|[jqxz]|[^aeiouy]{3}/.test(found[1]) ? found[0] : '';
}
