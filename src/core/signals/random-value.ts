import { Role } from '../recording/names';
import { isHandedOn } from '../recording/requests';
import { isInRequest } from '../recording/surroundings';
import { isId } from '../text/id-forms';
import { afterLead, alphabetOf, literal, outlineOf } from '../text/patterns';
import { type Run, runsOf } from '../text/runs';
import { hasRandomCase, isAddress, isSmallEdit, isStamp, looksGenerated } from '../text/tokens';
import { isCookieHeader } from './cookie';
import { coverOfId, creationsOf, isNew, LONGEST_TOKEN, TOKEN_TEXT } from './creation';
import type { Edit, Sign, Signal } from './signal';

/** Values that stand for content, a version or an account, however random they look. */
const TELLS_CONTENT = /\b(?:content|body|data|text|string|base64|payload|response|blob|bytes|file)\b/;
const TELLS_IDENTITY =
  /\b(?:sha\d*|md5|hash|digest|checksum|integrity|version|commit|build|release|authorization|api key|account|org|organization|tenant|customer|user|owner|iban)\b/;
/** One word and the marks that join it to its value, as in `name": "`. Anything longer is content. */
const LEAD = /^[A-Za-z]{1,24}[^A-Za-z\d]{1,4}$/;
const PADDED = /^[\w+/-]+=+$/;
/** The end of what a rule hid, which is not in the text that a pattern searches. */
const PLACEHOLDER = /^(?:pattern|id|time|signature)>/;
/** A page or a year in an address is short. Six digits or more are a serial number. */
const SERIAL_IN_ADDRESS = /^\d{6,}$/;

/** Fewer digits may be a year, a size or a version. */
const NUMBERED_NAME = /^([A-Za-z][A-Za-z_-]*)\d{5,}$/;

/** A value with no telling name that is random in both recordings. One such change proves nothing; several do. */
export const randomValue: Signal = {
  kind: 'random',
  summary: 'random in each recording',
  confirm(edit) {
    const { after, texts, replacements, recordings } = edit;
    const [old, fresh] = texts;
    const { words, plain } = after.name;
    if (after.value.type !== 'string' || fresh.length > LONGEST_TOKEN || isAddress(fresh)) return undefined;
    if (TELLS_CONTENT.test(words) || isCookieHeader(plain)) return undefined;
    const runs = runsOf(old, fresh);
    if (isNumberedName(old, fresh) && isInRequest(after) && replacements.timesSeen(runs[0]) > 1)
      return { reason: 'it is a name that the test numbers anew', effect: { kind: 'ids' }, strength: 'single' };
    const isOneRun = runs.length === 1 && !/\s/.test(old + fresh);
    const isWhole = isOneRun && (runs[0].after === fresh || /^[A-Za-z]+_\w+$/.test(fresh) || PADDED.test(fresh));
    const marks = texts.map((text) => looksGenerated(text) || hasRandomCase(text) || isJumble(text));
    const areBothMarked = marks.every(Boolean);
    // Now and then a short run of random letters reads as a word.
    const mayBeRandom = areBothMarked ? !texts.some(hasWord) : marks.some(Boolean) && /^[A-Za-z]+$/.test(old + fresh);
    if (!isWhole || !mayBeRandom || isSmallEdit(old, fresh)) return undefined;
    if (!texts.every((text) => TOKEN_TEXT.test(text))) return undefined;
    const reason = 'it went from one random value to another';
    const creations = creationsOf(edit);
    // Padding has any length, and an id has one.
    const isToken =
      areBothMarked && /^[\w-]+$/.test(old + fresh) && (old.length === fresh.length || /\d/.test(old + fresh));
    if (isToken && creations.every(isNew)) return { reason, ...coverOfId(after, ...creations) };
    if (TELLS_IDENTITY.test(words) || creations.some((creation) => creation?.isFresh === false)) return undefined;
    if (areBothMarked && isHandedOn(after, recordings[1]) && isHandedOn(edit.before, recordings[0]))
      return { reason: 'a response gave it, and a later request sends it', effect: { kind: 'ids' } };
    const kind = isToken && texts.every(isId) && !after.is(Role.Header) ? 'ids' : 'mask';
    return { reason, effect: { kind }, strength: areBothMarked ? 'single' : 'doubt' };
  },
};

/** The sign for one stretch of a longer text that went from one made-up value to another. */
export function randomPiece(run: Run, { after, texts }: Edit): Sign | undefined {
  const { before: old, after: fresh, lead } = run;
  if (fresh === texts[1] || PADDED.test(texts[1]) || isSmallEdit(old, fresh)) return undefined;
  if (TELLS_IDENTITY.test(after.name.words) || TELLS_IDENTITY.test(lead.toLowerCase())) return undefined;
  if (!isMadeUp(run, texts[1])) return undefined;
  const isStamped = old.split(/\D+/).some(isStamp);
  const isLed = LEAD.test(lead) && !PLACEHOLDER.test(lead) && !isStamped;
  // After `name=` any token is the value. In a path or a name, only one of the same build is.
  const body = isLed && /[=:]["\s]?$/.test(lead) ? alphabetOf(old, fresh) : outlineOf(old, fresh);
  if (body === undefined) return undefined;
  const start = /[=:]/.test(lead) ? afterLead(lead) : `(?<=(?:\\b|_)${literal(lead)})`;
  const effect = { kind: 'patterns', regex: isLed ? start + body.replace(/^\\b/, '') : body } as const;
  return { reason: 'a generated part of it moved', effect, ...(!isStamped && { strength: 'single' }) };
}

function isMadeUp({ before, after, lead }: Run, text: string): boolean {
  const areSerials = SERIAL_IN_ADDRESS.test(before) && SERIAL_IN_ADDRESS.test(after);
  if (areSerials && isAddress(text) && /(?:\/|id=)$/i.test(lead)) return true;
  const sameBuild = before.replace(/[A-Za-z\d]/g, 'x') === after.replace(/[A-Za-z\d]/g, 'x');
  if (!sameBuild) return [before, after].every((each) => looksGenerated(each) && !hasWord(each));
  const plain = [before, after].filter((each) => !looksGenerated(each));
  const isMarked = plain.length === 0 || (plain.length === 1 && /\d/.test(plain[0]));
  // In two tokens of one build a short word may be chance, but one of six letters is not.
  return isMarked && !after.split(/[^A-Za-z\d]+/).some((word) => hasWord(word) && /[a-z]{6}/.test(word));
}

/** One word with other digits after it: `pantry48213977`. */
function isNumberedName(...texts: string[]): boolean {
  const [old, fresh] = texts.map((text) => NUMBERED_NAME.exec(text)?.[1]);
  return old !== undefined && old === fresh && !isSmallEdit(texts[0], texts[1]);
}

/** A plain word among generated ones is an edit that would be hidden with them. Three letters may be chance. */
function hasWord(text: string): boolean {
  return text
    .replace(/^[a-z]+_/, '')
    .split(/[^A-Za-z\d]+/)
    .some((word) => /^[A-Za-z][a-z]{3,}$/.test(word) && /[aeiou]/.test(word) && /[g-z]/.test(word));
}

/** Five to twenty letters, over a quarter of them capitals, which is more than the words of a name have. */
function isJumble(text: string): boolean {
  if (!/^[A-Za-z]{5,20}$/.test(text) || !/[a-z][A-Z]+[a-z]/.test(text)) return false;
  return text.replace(/[a-z]/g, '').length > text.length / 4;
}
