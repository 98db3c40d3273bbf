import type { Scheme } from '../rules/signed-url-schemes';
import { findSignedUrls } from '../rules/signed-urls';
import { Ms, readTime } from '../text/times';
import { isPlausibleId, isScrubbed, literal, looksRandom } from '../text/tokens';
import { type Field, scalarText } from './evidence/field';
import { classify, Role } from './evidence/names';
import type { Recording } from './evidence/recording';
import type { Finding, Kind } from './finding';

const COOKIE = /(?:^|[;,] ?)([\w.%~|-]{1,100})=([^;,\s]+)/g;
const COOKIE_FLAG = /^(?:path|domain|expires|max-age|samesite|version|priority|comment)$/i;
const COOKIE_EXPIRY = String.raw`(?<=[Ee]xpires=)\w{3,9}, \d\d?[ -]\w{3}[ -](?:20\d\d|[0-6]\d) [\d:]{8}`;
/** A name and its value, in a query, a header line, a header's parameters or an error message. */
const NAMED_VALUE =
  /(?<![\w-])((?:[Rr]equest |[Tt]race |[Cc]orrelation )?[A-Za-z][\w-]{1,40})(="?|: ?)([\w+/%:.=|-]{8,200})/g;
const MAY_HOLD_NAMED_VALUE = /(?:request|trace|correlation)[ _-]?id|nonce|oauth_signature|boundary=/i;
const QUERY = /\?[^\s"'<>?]+/g;
const SIGNATURE_TEXT = String.raw`[\w%~+/=-]+`;
const SIGNATURE = new RegExp(`[?&;](signature|sig|sign|hmac|token)=(${SIGNATURE_TEXT})`, 'i');
const EXPIRY = /[?&;](expires|expires_at|expiry|expire|exp|timestamp)=(1\d{9}(?:\d{3})?)\b/i;

/** The signatures of signed URLs in a text. */
export function signatures(text: string, schemes: readonly Scheme[]): Finding[] {
  return findSignedUrls(text, schemes).flatMap(({ scheme, start, end }): Finding[] => {
    if (/[?&;][\w-]*sig(?:nature)?=(?:redacted|sanitized|fake|\*|%3C)/i.test(text.slice(start, end))) return [];
    const reason = `it holds a URL signed for ${scheme}, and the signature expires`;
    return [{ kind: 'signed-url', reason, rule: 'signedUrls', piece: { start, end }, byName: true }];
  });
}

/** The signature and expiry of a URL that is signed by no known scheme. Its other parameters may be content. */
export function unknownSignatures(text: string): Finding[] {
  if (!SIGNATURE.test(text)) return [];
  return [...text.matchAll(QUERY)].flatMap(({ index, 0: query }) => {
    const [signature, expiry] = [SIGNATURE.exec(query), EXPIRY.exec(query)];
    if (!signature || !expiry || !looksRandom(signature[2])) return [];
    return [signature, expiry].map((found) => {
      const [whole, name, value] = found;
      const end = index + found.index + whole.length;
      const regex = `(?<=[?&;]${name}=)${found === expiry ? '\\d+' : SIGNATURE_TEXT}`;
      return named('token', 'it holds a URL with a signature that expires', regex, end - value.length, end);
    });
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
export function parsedCookie({ parent, step, text }: Field, { isResponse }: Recording): Finding | undefined {
  if (!isResponse || step !== 'value' || parent?.name.plain !== 'cookies' || scalarText(parent.member('name')) === '')
    return undefined;
  return isGenerated(text)
    ? { kind: 'cookie', reason: 'it is a cookie with a generated value', rule: 'mask' }
    : undefined;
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
