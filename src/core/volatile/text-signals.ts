import type { Scheme } from '../rules/signed-url-schemes';
import { findSignedUrls } from '../rules/signed-urls';
import { describeOffset } from './clock';
import type { Evidence } from './evidence';
import { type Field, scalarText } from './field';
import type { Finding, Kind } from './finding';
import { classify, Role } from './names';
import { followsClock, SAME_MOMENT } from './time-signals';
import { Ms, readTime } from './times';
import { isPlausibleId, isScrubbed, literal, looksRandom } from './tokens';

const COOKIE = /(?:^|[;,] ?)([\w.%~|-]{1,100})=([^;,\s]+)/g;
const COOKIE_FLAG = /^(?:path|domain|expires|max-age|samesite|version|priority|comment)$/i;
const COOKIE_EXPIRY = String.raw`(?<=[Ee]xpires=)\w{3,9}, \d\d?[ -]\w{3}[ -](?:20\d\d|[0-6]\d) [\d:]{8}`;
const ISO_TIME = String.raw`20\d\d-\d\d-\d\d[T ]\d\d(?::|%3A)\d\d(?::|%3A)\d\d(?:\.\d+)?`;
const HTTP_TIME = String.raw`[A-Z][a-z]{2}, \d\d [A-Z][a-z]{2} 20\d\d \d\d:\d\d:\d\d`;
const STAMP = String.raw`(?<![\d.])(?:20\d{6}[T_-]\d{6}|[12]\d{9,18})(?!\d)`;
const ANY_TIME = new RegExp(`(${ISO_TIME})(Z|[+-]\\d\\d:\\d\\d)?|(${HTTP_TIME})|${STAMP}`, 'g');
const MAY_HOLD_TIME = /\d\d(?:\d{6}[\dT_-]\d|(?::|%3A)\d\d[:%])/;
const NAME_ENDING = /^[_-]([a-z\d]{4,12})(?![\w-])/;
/** A name and its value, in a query, a header line, a header's parameters or an error message. */
const NAMED_VALUE =
  /(?<![\w-])((?:[Rr]equest |[Tt]race |[Cc]orrelation )?[A-Za-z][\w-]{1,40})(="?|: ?)([\w+/%:.=|-]{8,200})/g;
const MAY_HOLD_NAMED_VALUE = /(?:request|trace|correlation)[ _-]?id|nonce|oauth_signature|boundary=/i;

/** The signatures of signed URLs in a text. */
export function signatures(text: string, schemes: readonly Scheme[]): Finding[] {
  return findSignedUrls(text, schemes).flatMap(({ scheme, start, end }): Finding[] => {
    if (/[?&;][\w-]*sig(?:nature)?=(?:redacted|sanitized|fake|\*|%3C)/i.test(text.slice(start, end))) return [];
    const reason = `it holds a URL signed for ${scheme}, and the signature expires`;
    return [{ kind: 'signed-url', reason, rule: 'signedUrls', piece: { start, end }, byName: true }];
  });
}

/** The values and expiries of cookies. Their names and flags are data. */
export function cookies({ text }: Field): Finding[] {
  const findings: Finding[] = [];
  for (const { index, 0: whole, 1: name, 2: value } of text.matchAll(COOKIE)) {
    if (COOKIE_FLAG.test(name) || !isGenerated(value)) continue;
    const end = index + whole.length;
    const regex = `(?<=${literal(name)}=)[^;,\\s]+`;
    findings.push(named('cookie', 'it holds a cookie with a generated value', regex, end - value.length, end));
  }
  for (const { index, 0: date } of text.matchAll(new RegExp(COOKIE_EXPIRY, 'g'))) {
    const time = readTime(date);
    // Midnight marks a fixed date: one that deletes the cookie, or "never".
    if (time === undefined || (time + Ms.Second) % Ms.Day <= 2 * Ms.Second) continue;
    findings.push(named('cookie', "it holds a cookie's expiry", COOKIE_EXPIRY, index, index + date.length));
  }
  return findings;
}

/** A cookie's value where a recorder has taken cookies apart: `cookies: [{ name, value }]`. */
export function parsedCookie({ parent, step, text }: Field, { isResponse }: Evidence): Finding | undefined {
  if (!isResponse || step !== 'value' || parent?.name.plain !== 'cookies' || scalarText(parent.member('name')) === '')
    return undefined;
  return isGenerated(text)
    ? { kind: 'cookie', reason: 'it is a cookie with a generated value', rule: 'mask' }
    : undefined;
}

/** Times in a longer text that follow the clock. `onOld` hears of a regex that would also hide a time that is data. */
export function timesInText(text: string, evidence: Evidence, onOld: (regex: string) => void): Finding[] {
  if (!MAY_HOLD_TIME.test(text) || (text.includes(':') && readTime(text) !== undefined)) return [];
  const findings: Finding[] = [];
  const old = new Set<string>();
  for (const match of text.matchAll(ANY_TIME)) {
    const { index: start, 0: written } = match;
    const spelt = match.at(1) ?? match.at(3);
    const time = readTime(written.replaceAll('%3A', ':'));
    if (time === undefined) continue;
    const ending = spelt === undefined ? randomEnding(text, start + written.length) : '';
    const lead = leadOf(text, start);
    const body =
      spelt === undefined
        ? stampRegex(written, ending, text.charAt(start + written.length + ending.length))
        : match.at(1)
          ? ISO_TIME
          : HTTP_TIME;
    const regex = lead === '' ? (spelt ? body : `(?<!\\d)${body}`) : `(?<=${literal(lead)})${body}`;
    const offset = evidence.clock.offsetOf(time);
    const { roles } = classify(lead);
    const isFresh =
      offset &&
      (lead === '' && spelt ? Math.abs(offset.length) <= SAME_MOMENT : followsClock(offset, written, roles, evidence));
    if (!offset || !isFresh) {
      old.add(regex);
      continue;
    }
    const kind = spelt === undefined && lead === '' ? 'generated-name' : 'timestamp';
    const piece = { start, end: start + (spelt ?? written + ending).length };
    findings.push({ kind, reason: `it holds a time ${describeOffset(offset)}`, rule: 'patterns', regex, piece });
  }
  old.forEach((regex) => onOld(regex));
  return findings.filter(({ regex = '' }) => !old.has(regex));
}

/** Request ids, nonces and multipart boundaries that a longer text names. */
export function idsInText(text: string): Finding[] {
  if (!MAY_HOLD_NAMED_VALUE.test(text)) return [];
  const findings: Finding[] = [];
  const add = (name: string, lead: string, value: string, start: number, regex: string): void => {
    const { roles, plain } = classify(name);
    const isNonce = (roles & Role.Nonce) !== 0 || plain === 'oauthsignature' || plain === 'boundary';
    if (!(isNonce || roles & Role.RequestId) || !isPlausibleId(value) || /^\d{1,11}$/.test(value)) return;
    const reason = isNonce ? 'it holds a value that is used once' : 'it holds a request or trace id';
    findings.push(
      named(isNonce ? 'nonce' : 'request-id', reason, `(?<=${literal(lead)})${regex}`, start, start + value.length),
    );
  };
  for (const { index, 1: name, 2: joint, 3: value } of text.matchAll(NAMED_VALUE)) {
    add(name, name + joint, value, index + name.length + joint.length, String.raw`[\w+/%:.=|-]+`);
  }
  for (const { index, 1: name, 2: value } of text.matchAll(/<(\w{1,40})>([^<>\s]{8,200})</g)) {
    add(name === 'HostId' ? 'requestId' : name, `<${name}>`, value, index + name.length + 2, '[^<]+');
  }
  for (const { index, 1: value } of text.matchAll(/'nonce-([\w+/=-]{8,200})/g))
    add('nonce', "'nonce-", value, index + 7, "[^']+");
  return findings;
}

function isGenerated(cookie: string): boolean {
  return (
    looksRandom(cookie) ||
    (/\d{8}|\d\dT\d\d/.test(cookie) && !isScrubbed(cookie)) ||
    (cookie.length >= 20 && isPlausibleId(cookie))
  );
}

function named(kind: Kind, reason: string, regex: string, start: number, end: number): Finding {
  return { kind, reason, rule: 'patterns', regex, piece: { start, end }, byName: true };
}

/** The name that a text gives to what follows: `since=`, `<LastModified>`, `"created":`, `Date: `. */
function leadOf(text: string, start: number): string {
  if (!'=>:" '.includes(text[start - 1] ?? '.')) return '';
  return (
    /(?:<[\w:-]+>|"\w+": ?"?|[A-Za-z_][\w-]*(?:="?|: ?))$/.exec(text.slice(Math.max(0, start - 40), start))?.[0] ?? ''
  );
}

/** Tests make names unique with the time and a few random letters: `tmp-20240501100000-x7k2p`. */
function randomEnding(text: string, at: number): string {
  const found = NAME_ENDING.exec(text.slice(at, at + 15));
  return found && /\d|[jqxz]|[^aeiouy]{3}/.test(found[1]) ? found[0] : '';
}

function stampRegex(stamp: string, ending: string, next: string): string {
  const century = stamp.startsWith('20') && stamp.length > 13 ? '20' : '[12]';
  const digits = stamp.slice(century === '20' ? 2 : 1).replace(/\d+/g, (run) => `\\d{${run.length}}`);
  return (
    century +
    digits +
    (ending === '' ? '' : `${ending[0]}[a-z\\d]{${ending.length - 1}}`) +
    (/\w/.test(next) ? '' : '\\b')
  );
}
