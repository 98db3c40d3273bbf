/** What a name suggests that its value is. A name is only a hint: every detector reads the value too. */
export const enum Role {
  /** Always the time of the recording: `fetchedAt`. */
  Clock = 0x1,
  /** The time of the recording, unless it dates data: `timestamp`. */
  Stamp = 0x2,
  Time = 0x4,
  Created = 0x8,
  Updated = 0x10,
  Expiry = 0x20,
  RequestId = 0x40,
  Nonce = 0x80,
  Credential = 0x100,
  Duration = 0x200,
  /** A duration that may as well be data: `duration`, `time`. */
  LooseDuration = 0x400,
  Age = 0x800,
  RateLimit = 0x1000,
  Cookie = 0x2000,
  Etag = 0x4000,
  Server = 0x8000,
  Bookkeeping = 0x10000,
  OwnId = 0x20000,
  /** The id of a named thing, which may be another: `owner_id`. */
  NamedId = 0x40000,
  /** Generated along with an object: `etag`, `sha`. */
  Attribute = 0x80000,
  /** May show that a server wrote the file. */
  ResponseSign = 0x100000,
  Header = 0x200000,
  /** May hold headers or an encoded body. */
  Openable = 0x400000,
  Example = 0x800000,
  /** Stands between a response and its data: `body`, `content`. */
  Wrapper = 0x1000000,
  Timings = 0x2000000,
  /** Means what the name above it means: `seconds`. */
  Transparent = 0x4000000,
  /** Describes the object that holds it: `metadata`. */
  Description = 0x8000000,
  /** A header among ordinary members. */
  HeaderSign = 0x10000000,
  /** Part of a language model's answer. */
  Model = 0x20000000,
  /** Part of an HTTP message that no rule may read: `method`, a block of header lines, a list of pairs. */
  Message = 0x40000000,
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
const SURE_HEADER = /^(?:content-(?:type|length)|cache-control|x-[a-z-]*request-id)$/i;
const NO_NAME: Name = { plain: '', roles: 0 };

/** Matches a name's words. A space also matches none, as in `requestid`; `_` is a space that must be there. */
function words(...patterns: string[]): RegExp {
  return new RegExp(patterns.join('|').replaceAll(' ', ' ?').replaceAll('_', ' '));
}

const WHEN = '(at|on|date|time|date time|time stamp|ts)( (utc|gmt|iso|ms|millis|unix|epoch))?';
const UNIT = '(in )?(ms|msec|msecs|millis|milliseconds|s|sec|secs|seconds|us|micros|microseconds|ns|nanos)';
const FETCHED = '(fetched|retrieved|scraped|crawled|served|cached|queried|polled)';
const ID = '(id|uuid|guid|uid)';

const ANYWHERE: Table = [
  [Role.Time, words('time|date|stamp|epoch|expir|modified|\\b(at|on|ts|since|until|when|start|end|reset|generation)$')],
  [
    Role.Created,
    words('creat(ed|ion|e (time|date))', `^(insert|inserted|added|submitted|launch|issued|uploaded) ${WHEN}$`),
  ],
  [
    Role.Updated,
    words(
      'updated|modifi|\\bupdate (time|date)|\\b(pushed|edited|changed|synced)\\b',
      '^last (seen|activ|update|used|login|access)',
    ),
  ],
  [Role.Expiry, words('expir|\\b(valid (until|to|till)|not after|deadline|exp)$|\\breset\\b|^(next|renew|retry)\\b')],
  [
    Role.RequestId,
    words(
      `(request|\\breq|trace|\\bspan|correlation|invocation) ${ID}( \\d)?$`,
      '^(x )?(trace parent|trace state|cf ray|ray id)$',
    ),
  ],
  [
    Role.Nonce,
    words('nonce$|idempotency (key|token)$', '(csrf|xsrf|authenticity|verification) token$|^client (request )?token$'),
  ],
];

const MEMBERS: Table = [
  ...ANYWHERE,
  [
    Role.Clock,
    words(
      `^(last )?${FETCHED}( ${WHEN})?$|^(date|time) ${FETCHED}$`,
      '^(fetch|retrieval|scrape|crawl|server|current|response) (time|date time|time stamp)( (utc|ms|millis))?$',
      '^(started date time|time exported|date time offset now|now)$',
    ),
  ],
  [
    Role.Stamp,
    words(
      '^(utc |unix |request )?time stamp( (utc|ms|millis|iso))?$',
      `^(recorded|generated|captured|exported|responded|rendered|downloaded) ${WHEN}$`,
      '^(date|time) (recorded|generated)$',
      `^last (refreshed|validated)( ${WHEN})?$|^request (time|date time)$`,
    ),
  ],
  [
    Role.Credential,
    words(
      '^(access|refresh|id|session|security|auth|oauth|bearer|next) token$',
      '^(jwt|jwt token|token|secret access key|oauth signature|session id|scroll id)$',
    ),
  ],
  [
    Role.Duration,
    words(
      `^duration (in |api )?(ms|millis|milliseconds)$|^(took|q time)( ${UNIT})?$`,
      `^(request|response|server|query|processing|execution|load|eval|prompt eval) duration( ${UNIT})?$`,
    ),
  ],
  [
    Role.LooseDuration,
    words(
      `^(total )?(duration|latency|elapsed( time)?|time (taken|elapsed)|run time)( ${UNIT})?$|^time( ${UNIT})?$`,
      `(response|request|processing|process|execution|exec|query|search) (time|latency)( ${UNIT})?$`,
      `(generation|render|server|total) (time|latency)( ${UNIT})?$`,
      `^(queue|prompt|completion|name lookup|connect|app connect|pre transfer|start transfer|monotonic) time( ${UNIT})?$`,
    ),
  ],
  [Role.Age, words(`^cache age( ${UNIT})?$|^age ${UNIT}$|^up time( ${UNIT})?$`)],
  [Role.RateLimit, words('(rate limit|quota|requests|calls) (remaining|used|reset)$|^(remaining|used|reset)$')],
  [Role.Cookie, words('^(set cookie|cookie|cookies|value)$')],
  [
    Role.Bookkeeping,
    words(
      '^random seed$',
      '^(server ip address|primary ip|local port|connection|(frame|page) ref|speed (down|up)load)$',
    ),
  ],
  [Role.OwnId, words('^(id|uuid|guid|uid|sid|gid|oid|id str|(node|object|unique|resource|global) (id|guid))$')],
  [Role.NamedId, words(`._${ID}$`)],
  [
    Role.Attribute,
    words(
      '^(odata )?e tag$|^(sha|rev|revision|revision id|version id|resource version|key|ip|ip address)$',
      '(token|secret|(tracking|confirmation|reference|receipt) (code|number))$',
    ),
  ],
  [
    Role.ResponseSign,
    words(
      '^(url|uri|href|self|self link|live mode|(odata )?e tag|odata context|resource version|(http )?status( code)?)$',
      '^(ok|success|object|kind|response code)$',
      '^(has more|next cursor|next page token)$|\\barn$',
    ),
  ],
  [Role.Message, words('^((request|http) )?method$|headers?$|^(query string|query|params)$')],
  [Role.Openable, /body|base ?64|payload|headers?$|^(response|request|data|text|content|string|raw|chunks)$/],
  [Role.Example, words('^(x )?examples?$')],
  [Role.Wrapper, words('body|^(http )?response$|^(res|data|json|content|text|string|base64 string|result)$')],
  [Role.Timings, words(`^(page )?timings?$|^durations( ${UNIT})?$`)],
  [Role.Transparent, words('^(seconds?|number long|iso)$')],
  [Role.Description, words('^(meta|meta data|sys|system data|attributes|properties|fields|commit|committer)$')],
  [Role.Model, words('^(model|model version|function|input|arguments|(thought )?signature)$')],
];

const HEADERS: Table = [
  ...ANYWHERE,
  [Role.Clock, words('^(x (amz|ms|goog) )?date$')],
  [
    Role.RequestId,
    words(
      `\\b(transaction|activity|operation|tracking|debug|log|flow|call|cf|upload|tx|trans|event|response) ${ID}$`,
      '\\b(request|trace|tracing|trace context|ray|rid|transaction|varnish|b3|cv|ref|debug|id 2)$',
    ),
  ],
  [Role.Credential, words('authorization$|jwt|(security|session|auth|access|subject|sync) token$|signature( \\d+)?$')],
  [Role.Duration, words('(time|timer|timing|_ms|millis)$|run time|latency|duration|elapsed|\\btook')],
  [Role.Age, words('^(x )?(cache )?age$')],
  [
    Role.RateLimit,
    words(
      '(rate limit|quota|throttl).*(remaining|used|reset|usage)|^retry after$',
      '(requests|calls) (remaining|left)$|(call limit|limit info|app usage)$',
    ),
  ],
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
  const spaced = name
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[^A-Za-z\d]+/g, ' ')
    .trim()
    .toLowerCase();
  let roles: number = isHeader ? Role.Header : SURE_HEADER.test(name) ? Role.HeaderSign : 0;
  for (const [role, pattern] of isHeader ? HEADERS : MEMBERS) if (pattern.test(spaced)) roles |= role;
  known.set(name, (classified = { plain: spaced.replaceAll(' ', ''), roles }));
  return classified;
}
