import { readTime } from '../text/times';
import { literal } from '../text/tokens';
import { describeOffset } from './evidence/clock';
import { classify } from './evidence/names';
import type { Recording } from './evidence/recording';
import type { Finding } from './finding';
import { followsClock, SAME_MOMENT } from './time-signals';

const ISO_TIME = String.raw`20\d\d-\d\d-\d\d[T ]\d\d(?::|%3A)\d\d(?::|%3A)\d\d(?:\.\d+)?`;
const HTTP_TIME = String.raw`[A-Z][a-z]{2}, \d\d [A-Z][a-z]{2} 20\d\d \d\d:\d\d:\d\d`;
const STAMP_START = String.raw`(?<![\d.])`;
const STAMP = String.raw`${STAMP_START}(?:20\d{6}[T_-]\d{6}|[12]\d{9,18})(?!\d)`;
const ANY_TIME = new RegExp(`(${ISO_TIME})(?:Z|[+-]\\d\\d:\\d\\d)?|(${HTTP_TIME})|${STAMP}`, 'g');
const MAY_HOLD_TIME = /\d\d(?:\d{6}[\dT_-]\d|(?::|%3A)\d\d[:%])/;
const LEAD = /(?:<[\w:-]+>|"\w+": ?"?|[A-Za-z_][\w-]*(?:="?|: ?))$/;
const AFTER_STAMP = /(?:(?:\(\?:)?[_-]\[a-z\\d\]\{\d+\}(?:\)\?)?)?(?:\\b)?$/;
const NAME_ENDING = /^[_-]([a-z\d]{4,12})(?!\w)/;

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

/** Times in a longer text that follow the clock. `onData` hears each `hazardOf` a regex that would hide data. */
export function timesInText(text: string, recording: Recording, onData: (hazard: string) => void): Finding[] {
  if (!MAY_HOLD_TIME.test(text) || (text.includes(':') && readTime(text) !== undefined)) return [];
  const findings: Finding[] = [];
  const hazards = new Set<string>();
  for (const match of text.matchAll(ANY_TIME)) {
    const { index: start } = match;
    const spelling = spellingOf(match, text);
    const lead = leadOf(text, start);
    const unled = (spelling.isStamp ? STAMP_START : '') + spelling.regex;
    const regex = lead === '' ? unled : `(?<=${literal(lead)})${spelling.regex}`;
    const offset = recording.clock.offsetOf(readTime(spelling.text));
    const isProse = lead === '' && !spelling.isStamp;
    const moves = isProse
      ? Math.abs(offset?.length ?? Infinity) <= SAME_MOMENT
      : offset && followsClock(offset, spelling.text, classify(lead).roles, recording);
    if (!offset || !moves) {
      hazards.add(hazardOf(regex)).add(hazardOf(unled));
      continue;
    }
    const kind = lead === '' && spelling.isStamp ? 'generated-name' : 'timestamp';
    const piece = { start, end: start + spelling.length };
    findings.push({ kind, reason: `it holds a time ${describeOffset(offset)}`, rule: 'patterns', regex, piece });
  }
  hazards.forEach((hazard) => onData(hazard));
  return findings.filter(({ regex = '' }) => !hazards.has(hazardOf(regex)));
}

/** Text that is equal for regexes that may take the same data: they differ at most in what follows a stamp. */
export function hazardOf(regex: string): string {
  return regex.replace(AFTER_STAMP, '');
}

/** One regex for stamps with and without their random ending, where `all` has both. Other regexes stay as they are. */
export function mergedRegex(regex: string, all: readonly string[]): string {
  const stamp = hazardOf(regex);
  const endings = all.filter((other) => hazardOf(other) === stamp).map((other) => other.slice(stamp.length));
  const ending = endings.find((other) => other.startsWith('[a-z', 1) && other.endsWith('\\b'));
  if (ending === undefined || endings.length !== 2 || !endings.includes('\\b')) return regex;
  return `${stamp}(?:${ending.slice(0, -2)})?\\b`;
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
  const century = written.startsWith('20') && written.length > 13 ? '20' : '[12]';
  const digits = written.slice(century === '20' ? 2 : 1).replace(/\d+/g, (run) => `\\d{${run.length}}`);
  const endingRegex = ending === '' ? '' : `${ending[0]}[a-z\\d]{${ending.length - 1}}`;
  const boundary = /\w/.test(text.charAt(end + ending.length)) ? '' : '\\b';
  return {
    // A count of milliseconds may run on into random digits.
    text: century === '20' ? written : written.slice(0, 13),
    length: written.length + ending.length,
    regex: century + digits + endingRegex + boundary,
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
  return LEAD.exec(text.slice(Math.max(0, start - 40), start))?.[0] ?? '';
}

/** Tests make names unique with the time and a few random letters: `tmp-20240501100000-x7k2p`. */
function randomEnding(text: string, at: number): string {
  const found = NAME_ENDING.exec(text.slice(at, at + 15));
  return found && /\d|[jqxz]|[^aeiouy]{3}/.test(found[1]) ? found[0] : '';
}
