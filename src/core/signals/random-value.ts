import { Role } from '../recording/names';
import { afterLead, alphabetOf, literal, outlineOf } from '../text/patterns';
import { type Run, runsOf } from '../text/runs';
import { hasRandomCase, isAddress, isSmallEdit, isStamp, looksGenerated } from '../text/tokens';
import { isCookieHeader } from './cookie';
import { coverOfId, type Creation, creationsOf } from './creation';
import type { Edit, Sign, Signal } from './signal';

/** Values that stand for content, a version or an account, however random they look. */
const TELLS_CONTENT = /\b(?:content|body|data|text|string|base64|payload|response|blob|bytes|file)\b/;
const TELLS_IDENTITY =
  /\b(?:sha\d*|md5|hash|digest|checksum|integrity|version|commit|build|release|authorization|api key|account|org|organization|tenant|customer|user|owner|iban)\b/;
const LEAD = /^[A-Za-z]{1,24}[^A-Za-z\d]{1,4}$/;
/** The end of what a rule hid, which is not in the text that a pattern searches. */
const PLACEHOLDER = /^(?:pattern|id|time|signature)>/;
const LONGEST = 200;

/** A value with no telling name that is random in both recordings. One such change proves nothing; several do. */
export const randomValue: Signal = {
  kind: 'random',
  summary: 'random in each recording',
  looks: 'all',
  confirm(edit) {
    const { after, texts, replacements } = edit;
    const [old, fresh] = texts;
    const { words, plain } = after.name;
    if (
      after.value.type !== 'string' ||
      fresh.length > LONGEST ||
      TELLS_CONTENT.test(words) ||
      isCookieHeader(plain) ||
      isAddress(fresh)
    )
      return undefined;
    const runs = runsOf(old, fresh);
    const isWhole =
      !/\s/.test(old + fresh) &&
      runs.length === 1 &&
      (runs[0].after === fresh || /^[A-Za-z]+_\w+$|^[\w+/-]+=+$/.test(fresh));
    const marks = texts.filter((text) => looksGenerated(text) || hasRandomCase(text) || isJumble(text)).length;
    // Now and then a short run of random letters reads as a word.
    const mayBeRandom =
      marks > 0 &&
      texts.every((text) => /^[\w+/=.:%~|-]{4,}$/.test(text)) &&
      (marks === 2 ? !texts.some(hasWord) : /^[A-Za-z]+$/.test(old + fresh));
    if (!isWhole || !mayBeRandom || isSmallEdit(old, fresh)) return undefined;
    const reason = 'it went from one random value to another';
    const creations = creationsOf(edit);
    // Padding has any length, and an id has one.
    const isToken =
      marks === 2 && /^[\w-]+$/.test(old + fresh) && (old.length === fresh.length || /\d/.test(old + fresh));
    if (isToken && creations.every((creation): creation is Creation => creation?.isFresh === true))
      return { reason, ...coverOfId(after, ...creations) };
    if (TELLS_IDENTITY.test(words) || creations.some((creation) => creation?.isFresh === false)) return undefined;
    const isRepeated = isToken && !after.is(Role.Header) && replacements.timesSeen(runs[0]) > 1;
    return { reason, effect: { kind: isRepeated ? 'ids' : 'mask' }, strength: marks === 2 ? 'single' : 'doubt' };
  },
};

/** The sign for one stretch of a longer text that went from one made-up value to another. */
export function randomPiece(run: Run, { after, texts }: Edit): Sign | undefined {
  const { before: old, after: fresh, lead } = run;
  if (
    fresh === texts[1] ||
    isSmallEdit(old, fresh) ||
    TELLS_IDENTITY.test(after.name.words) ||
    TELLS_IDENTITY.test(lead.toLowerCase())
  )
    return undefined;
  if (/^[\w+/-]+=+$/.test(texts[1]) || !isMadeUp(run, texts[1])) return undefined;
  const isStamped = old.split(/\D+/).some(isStamp);
  const isLed = LEAD.test(lead) && !PLACEHOLDER.test(lead) && !isStamped;
  // After `name=` any token is the value. In a path or a name, only one of the same build is.
  const body = isLed && /[=:]["\s]?$/.test(lead) ? alphabetOf(old, fresh) : outlineOf(old, fresh);
  const regex =
    body &&
    (isLed
      ? (/[=:]/.test(lead) ? afterLead(lead) : `(?<=(?:\\b|_)${literal(lead)})`) + body.replace(/^\\b/, '')
      : body);
  if (regex === undefined) return undefined;
  return {
    reason: 'a generated part of it moved',
    effect: { kind: 'patterns', regex },
    ...(!isStamped && { strength: 'single' }),
  };
}

function isMadeUp({ before, after, lead }: Run, text: string): boolean {
  if (/^\d{6,} \d{6,}$/.test(`${before} ${after}`) && isAddress(text) && /(?:\/|id=)$/i.test(lead)) return true;
  const sameBuild = before.replace(/[A-Za-z\d]/g, 'x') === after.replace(/[A-Za-z\d]/g, 'x');
  if (!sameBuild) return [before, after].every((each) => looksGenerated(each) && !hasWord(each));
  const marks = [before, after].map(looksGenerated);
  return (
    marks.includes(true) &&
    (!marks.includes(false) || /\d/.test(marks[0] ? after : before)) &&
    !/[a-z]{6}/.test(
      after
        .split(/[^A-Za-z\d]+/)
        .filter(hasWord)
        .join(' '),
    )
  );
}

/** A plain word among generated ones is an edit that would be hidden with them. */
function hasWord(text: string): boolean {
  return text
    .replace(/^[a-z]+_/, '')
    .split(/[^A-Za-z\d]+/)
    .some((word) => /^[A-Za-z][a-z]{3,}$/.test(word) && /[aeiou]/.test(word) && /[g-z]/.test(word));
}

/** A few letters with more capitals among them than the words of a name have. */
function isJumble(text: string): boolean {
  return (
    /^[A-Za-z]{5,20}$/.test(text) &&
    /[a-z][A-Z]+[a-z]/.test(text) &&
    4 * text.replace(/[a-z]/g, '').length > text.length
  );
}
