/** What a name suggests that its value is. A name is only a hint: every detector reads the value too. */
export const enum Role {
  Clock = 1 << 0,
  Stamp = 1 << 1,
  Time = 1 << 2,
  Created = 1 << 3,
  Updated = 1 << 4,
  Expiry = 1 << 5,
  RequestId = 1 << 6,
  Nonce = 1 << 7,
  Credential = 1 << 8,
  Duration = 1 << 9,
  LooseDuration = 1 << 10,
  Age = 1 << 11,
  RateLimit = 1 << 12,
  Cookie = 1 << 13,
  Etag = 1 << 14,
  Server = 1 << 15,
  Bookkeeping = 1 << 16,
  OwnId = 1 << 17,
  NamedId = 1 << 18,
  Attribute = 1 << 19,
  ResponseSign = 1 << 20,
  Header = 1 << 21,
  Openable = 1 << 22,
  Example = 1 << 23,
  Wrapper = 1 << 24,
  Timings = 1 << 25,
  Transparent = 1 << 26,
}

/** A member or header name, classified. */
export interface Name {
  /** In lower case, without separators: `requestId` and `REQUEST_ID` are both `requestid`. */
  readonly plain: string;
  /** `Role` bits. */
  readonly roles: number;
}

type Table = readonly (readonly [Role, RegExp])[];

const LONGEST_NAME = 80;
const REMEMBERED_NAMES = 20_000;
const NO_NAME: Name = { plain: '', roles: 0 };

/** Words are parted by spaces, and a space in a pattern also matches none, as in `requestid`. */
function words(...patterns: string[]): RegExp {
  return new RegExp(patterns.join('|').replaceAll(' ', ' ?').replaceAll('_', ' '));
}

const WHEN = '(at|on|date|time|date time|time stamp|ts)( (utc|gmt|iso|ms|millis|unix|epoch))?';
const UNIT = '(in )?(ms|msec|msecs|millis|milliseconds|s|sec|secs|seconds|us|micros|microseconds|ns|nanos)';
const ID = '(id|uuid|guid|uid)';

const ANYWHERE: Table = [
  [Role.Time, words('time|date|stamp|epoch|expir|modified|\\b(at|on|ts|since|until|when|start|end|reset|generation)$')],
  [Role.Created, words('creat(ed|ion|e (time|date))', `^(inserted|added|submitted|launch|issued|uploaded) ${WHEN}$`)],
  [Role.Updated, words('updated|modifi|\\bupdate (time|date)|\\b(pushed|edited|changed|synced)\\b|^last (seen|activ|update|used|login|access)')],
  [Role.Expiry, words('expir|\\b(valid (until|to|till)|not after|deadline|exp)$|\\breset\\b|^(next|renew|retry)\\b')],
  [Role.RequestId, words(
    `(request|\\breq|trace|\\bspan|correlation|invocation) ${ID}( \\d)?$`,
    '^(x )?(trace parent|trace state|cf ray|ray id)$',
  )],
  [Role.Nonce, words('nonce$|idempotency (key|token)$|(csrf|xsrf|authenticity|verification) token$|^client (request )?token$')],
];

const MEMBERS: Table = [
  ...ANYWHERE,
  [Role.Clock, words(
    `^(last )?(fetched|retrieved|scraped|crawled|served|cached|queried|polled)( ${WHEN})?$`,
    '^(fetch|retrieval|server|current|response) (time|date time|time stamp)( (utc|ms|millis))?$',
    '^(started date time|time exported|date time offset now|now)$',
  )],
  [Role.Stamp, words(
    '^(utc |unix |request )?time stamp( (utc|ms|millis|iso))?$',
    `^(recorded|generated|captured|exported|responded|rendered) ${WHEN}$|^request (time|date time)$`,
  )],
  [Role.Credential, words('^(access|refresh|id|session|security|auth) token$|^(jwt|token|secret access key|oauth signature)$')],
  [Role.Duration, words(
    `^duration (in )?(ms|millis|milliseconds)$|^(took|q time)( ${UNIT})?$`,
    `^(request|response|server|query|processing|execution|load|eval|prompt eval) duration( ${UNIT})?$`,
  )],
  [Role.LooseDuration, words(
    `^(total )?(duration|latency|elapsed( time)?|time (taken|elapsed)|run time)( ${UNIT})?$|^time( ${UNIT})?$`,
    `(response|request|processing|process|execution|exec|query|search|generation|render|server|total) (time|latency)( ${UNIT})?$`,
    `^(queue|prompt|completion|name lookup|connect|app connect|pre transfer|start transfer|monotonic) time( ${UNIT})?$`,
  )],
  [Role.Age, words(`^cache age( ${UNIT})?$|^age ${UNIT}$|^up time( ${UNIT})?$`)],
  [Role.RateLimit, words('(rate limit|quota|requests|calls) (remaining|used|reset)$|^(remaining|used|reset)$')],
  [Role.Cookie, words('^(set cookie|cookie|cookies|value)$')],
  [Role.Bookkeeping, words('^(id|uuid|server ip address|primary ip|local port|connection|speed (down|up)load|random seed)$')],
  [Role.OwnId, words('^(id|uuid|guid|uid|sid|gid|oid|id str|(node|object|unique|resource|global) (id|guid))$')],
  [Role.NamedId, words(`._${ID}$`)],
  [Role.Attribute, words(
    '^(odata )?e tag$|^(sha|rev|revision|revision id|version id|resource version|key|ip|ip address)$',
    '(token|secret|(tracking|confirmation|reference|receipt) (code|number))$',
  )],
  [Role.ResponseSign, words('^(url|uri|href|self|self link|live mode|(odata )?e tag|odata context|resource version|(http )?status( code)?)$')],
  [Role.Openable, /body|base ?64|payload|headers?$|^(response|request|data|text|content|string|raw|chunks)$/],
  [Role.Example, words('^(x )?examples?$')],
  [Role.Wrapper, words('body|^(http )?response$|^(res|data|json|content|text|string|base64 string|result)$')],
  [Role.Timings, words('^(page )?timings?$')],
  [Role.Transparent, words('^(seconds|number long|iso)$')],
];

const HEADERS: Table = [
  ...ANYWHERE,
  [Role.Clock, words('^(x (amz|ms|goog) )?date$')],
  [Role.RequestId, words(
    `\\b(transaction|activity|operation|tracking|debug|log|flow|call|cf|upload|tx|trans|event|response) ${ID}$`,
    '\\b(request|trace|tracing|trace context|request context|ray|rid|transaction|varnish|b3|cv|ref|debug|id 2)$',
  )],
  [Role.Credential, words('authorization$|(security|session) token$|signature( \\d+)?$')],
  [Role.Duration, words('(time|timer|timing|latency|duration|elapsed|took|_ms|millis)$')],
  [Role.Age, words('^(x )?(cache )?age$')],
  [Role.RateLimit, words(
    '(rate limit|quota|throttl).*(remaining|used|reset|usage)|^retry after$',
    '(requests|calls) (remaining|left)$|(call limit|limit info|app usage)$',
  )],
  [Role.Cookie, words('^(set )?cookie2?$')],
  [Role.Etag, words('^e tag$')],
  [Role.Server, words('\\b(served by|(server|node|host|backend|instance|pod|upstream)( (name|id))?|pop|proxied|via)$')],
];

const memberNames = new Map<string, Name>();
const headerNames = new Map<string, Name>();

/** What a name suggests, in any case style. Names recur, so each is classified once. */
export function classify(name: string, isHeader = false): Name {
  if (name.length > LONGEST_NAME) return NO_NAME;
  const known = isHeader ? headerNames : memberNames;
  let classified = known.get(name);
  if (classified) return classified;
  if (known.size >= REMEMBERED_NAMES) known.clear();
  const spaced = name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[^A-Za-z\d]+/g, ' ').trim().toLowerCase();
  let roles: number = isHeader ? Role.Header : 0;
  for (const [role, pattern] of isHeader ? HEADERS : MEMBERS) if (pattern.test(spaced)) roles |= role;
  known.set(name, (classified = { plain: spaced.replaceAll(' ', ''), roles }));
  return classified;
}
