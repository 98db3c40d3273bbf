import { remembering } from '../json/collections';
import { isVaultName, secrecyOf } from '../text/secret-names';
import { wordPattern, wordsOf } from '../text/tokens';

/** Where a named value stands. A `link` is the query of any URL but the request's own. */
export type Site = 'sent header' | 'query' | 'link' | 'cookie' | 'other';

/** What a name promises. A `token` may also be a signature or an id, so more must speak for it. */
export type Promised = 'password' | 'cookies' | 'key' | 'token';

/** Reports shorten these to be safe, but nobody gets into an account with one. */
const NO_CREDENTIAL = wordPattern(
  'signature|\\b(sig|hmac|sid)$|csrf|xsrf|forgery|authenticity|request verification|captcha|verifier',
  '\\b(hash|digest|fingerprint|checksum|etag|sha\\d*|md5|encrypted|enc)\\b|\\bid$|session id',
  'public|publishable|\\bpub\\b|\\b(site|client|consumer|anon) key|\\bclient (request )?token',
  'page|paging|pagination|cursor|continu|\\bnext|\\bprev|\\b(sync|delta|skip|scroll|marker|resum\\w+|start\\w*|end|last)\\b',
  '\\b(forward|backward|before|after|sequence|change|version|lock|concurrency|consistency|idempoten\\w+|dedup\\w*)\\b',
  '\\b(request|creator|creation|cancel\\w*|task|job|upload|query|search|tracking|attribution|correlation|context)_token',
  '\\b(device|push|fcm|apns|card|payment|method|source|cart|checkout|order|purchase|transaction|share|file|link)_token',
  '\\b(cache|partition|routing|surrogate|row|object|sort|shard|lookup|web socket|websocket|sdk|project)_key',
);
const SURE_TOKEN = wordPattern(
  '(access|refresh|\\bid|auth|api|bearer|session|security|private|personal|bot|secret|admin) token',
);
const KEY = wordPattern('secret|key');
const SESSION_COOKIE = /sess|sid$|auth|token|jwt|remember|login|logged/i;
/** These count visits or guard forms, and log nobody in. */
const OTHER_COOKIE =
  /csrf|xsrf|forgery|verification|^_{1,2}(?:hj|ga|stripe|cf|uet|dd|pk|clsk)|^(?:ai|ajs|amp|mp|incap_ses|bm|intercom|optimizely)[_-]|^(?:cf|aws)|visitor|track|analytics/i;

/** What the name of a value promises at its site. It is a narrower test than the one by which reports shorten values. */
export function promiseOf(name: string, site: Site): Promised | undefined {
  if (site === 'cookie') return SESSION_COOKIE.test(name) && !OTHER_COOKIE.test(name) ? 'key' : undefined;
  const promised = promiseAnywhere(name);
  if (promised === 'doubtful') return isKeyAt(wordsOf(name), site) ? 'token' : undefined;
  // In a link, such a name is that of its signature.
  return promised === 'token' && site === 'link' ? undefined : promised;
}

/** Whether a name says that its value opens no account, though it may have the form of a token. */
export function deniesCredential(name: string): boolean {
  return NO_CREDENTIAL.test(wordsOf(name));
}

const promiseAnywhere = remembering((name): Promised | 'doubtful' | undefined => {
  const secrecy = secrecyOf(name);
  if (secrecy === 'cookie') return 'cookies';
  if (secrecy === undefined || deniesCredential(name)) return undefined;
  if (secrecy === 'password') return 'password';
  if (isVaultName(name)) return 'key';
  if (secrecy === 'doubtful') return 'doubtful';
  return SURE_TOKEN.test(wordsOf(name)) || KEY.test(wordsOf(name)) ? 'key' : 'token';
});

/** A bare `key` is a credential only where a request shows who sends it. */
function isKeyAt(words: string, site: Site): boolean {
  return site === 'query' ? /^(?:key|appid)$/.test(words) : site === 'sent header' && /\b(?:key|session)$/.test(words);
}
