import { remember } from '../json/collections';
import { keysIn } from '../text/key-forms';
import { secrecyOf } from '../text/secret-names';
import { wordPattern, wordsOf } from '../text/tokens';

/** What a name says about a value's place in its file. Names that only one signal cares about are in that signal. */
export const enum Role {
  /** Always the time of the recording: `fetchedAt`. */
  Clock = 0x1,
  /** The time of the recording, unless it dates data: `timestamp`. */
  Stamp = 0x2,
  Time = 0x4,
  Created = 0x8,
  Updated = 0x10,
  /** Either of those two. */
  Written = 0x18,
  Expiry = 0x20,
  RequestId = 0x40,
  OwnId = 0x80,
  /** The id of a named thing, which may be another: `owner_id`. */
  NamedId = 0x100,
  /** May show that a server wrote the file. */
  ResponseSign = 0x200,
  Header = 0x400,
  /** May show that its object is a record of a log or a trace. */
  LogSign = 0x800,
  Example = 0x1000,
  /** Stands between a response and its data: `body`, `content`. */
  Wrapper = 0x2000,
  Timings = 0x4000,
  /** Means what the name above it means: `seconds`. */
  Transparent = 0x8000,
  /** Describes the object that holds it: `metadata`. */
  Description = 0x10000,
  /** A header among ordinary members. */
  HeaderSign = 0x20000,
  /** Part of a language model's answer. */
  Model = 0x40000,
  /** Part of an HTTP message that no rule may read: `method`, a block of header lines, a list of pairs. */
  Message = 0x80000,
  /** May be the name of a secret. */
  Secret = 0x100000,
  /** Is itself a key of a vendor's form. */
  Key = 0x200000,
}

/** A member or header name, classified. Each spelling has one, so what is worked out from it can be kept. */
export interface Name {
  /** As `wordsOf` gives them. */
  readonly words: string;
  /** The same with no spaces: `requestId` and `REQUEST_ID` are both `requestid`. */
  readonly plain: string;
  /** `Role` bits. */
  readonly roles: number;
}

type Table = readonly (readonly [Role, RegExp])[];

/** The words for a unit of time, for use in `wordPattern`. */
export const UNIT_WORDS =
  '(in )?(ms|msec|msecs|millis|milliseconds|s|sec|secs|seconds|us|micros|microseconds|ns|nanos)';

/** A longer key is data, such as a URL or a sentence, and its words say nothing of its value. */
const LONGEST_NAME = 80;
/** The prefix of an XML namespace says nothing. It is an abbreviation, so a longer word before a colon is kept. */
const XML_PREFIX = /^@?\w{1,8}:(?=[A-Za-z])/;
const SURE_HEADER = /^(?:content-(?:type|length)|cache-control|x-[a-z-]*request-id)$/i;
const NO_NAME: Name = { words: '', plain: '', roles: 0 };
const WHEN = '(at|on|date|time|date time|time stamp|ts)( (utc|gmt|iso|ms|millis|unix|epoch))?';
const FETCHED = '(fetched|retrieved|scraped|crawled|served|cached|queried|polled)';
const ID = '(id|uuid|guid|uid)';

const ANYWHERE: Table = [
  [
    Role.Time,
    wordPattern(
      'time|date|stamp|epoch|expir|modified|\\b(at|on|ts|since|until|when|start|end|reset|generation|iat|nbf)$',
    ),
  ],
  [
    Role.Created,
    wordPattern('creat(ed|ion|e (time|date))', `^(insert|inserted|added|submitted|launch|issued|uploaded) ${WHEN}$`),
  ],
  [
    Role.Updated,
    wordPattern(
      'updated|modifi|\\bupdate (time|date)|\\b(pushed|edited|changed|synced|touched|mtime)\\b',
      '^last (seen|activ|update|used|login|access|sync|check)',
    ),
  ],
  [
    Role.Expiry,
    wordPattern('expir|\\b(valid (until|to|till)|not after|deadline|exp)$|\\breset\\b|^(next|renew|retry)\\b'),
  ],
  [
    Role.RequestId,
    wordPattern(
      `(request|\\breq|trace|\\bspan|correlation|invocation) ${ID}( \\d)?$`,
      '^(x )?(trace parent|trace state|cf ray|ray id)$',
    ),
  ],
];

const MEMBERS: Table = [
  ...ANYWHERE,
  [
    Role.Clock,
    wordPattern(
      `^(last )?${FETCHED}( ${WHEN})?$|^(date|time) ${FETCHED}$`,
      '^(fetch|retrieval|scrape|crawl|server|current|response) (time|date time|time stamp)( (utc|ms|millis))?$',
      '^(started date time|time exported|date time offset now|now)$',
    ),
  ],
  [
    Role.Stamp,
    wordPattern(
      '^(utc |unix |request )?time stamp( (utc|ms|millis|iso))?$',
      `^(recorded|generated|captured|exported|responded|rendered|downloaded) ${WHEN}$`,
      '^(date|time) (recorded|generated)$',
      `^last (refreshed|validated)( ${WHEN})?$|^request (time|date time)$`,
    ),
  ],
  [Role.OwnId, wordPattern('^(id|uuid|guid|uid|sid|gid|oid|id str|(node|object|unique|resource|global) (id|guid))$')],
  [Role.NamedId, wordPattern(`._${ID}$`)],
  [
    Role.ResponseSign,
    wordPattern(
      '^(url|uri|href|self|self link|live mode|(odata )?e tag|odata context|resource version|(http )?status( code)?)$',
      '^(ok|success|object|kind|response code)$',
      '^(has more|next cursor|next page token)$|\\barn$',
    ),
  ],
  [Role.Message, wordPattern('^((request|http) )?method$|headers?$|^(query string|query|params)$')],
  [Role.LogSign, wordPattern('^(span id|(log )?level|level name|severity)$')],
  [Role.Example, wordPattern('^(x )?examples?$')],
  [
    Role.Wrapper,
    wordPattern('body|^(http )?response$|^(res|data|json|content|text|string|base64 string|result|file)$'),
  ],
  [Role.Timings, wordPattern(`^(page )?timings?$|^durations( ${UNIT_WORDS})?$`)],
  [Role.Transparent, wordPattern('^(seconds?|number long|iso)$')],
  [Role.Description, wordPattern('^(meta|meta data|sys|system data|attributes|properties|fields|commit|committer)$')],
  [Role.Model, wordPattern('^(model|model version|function|input|arguments|(thought )?signature)$')],
];

const HEADERS: Table = [
  ...ANYWHERE,
  [Role.Clock, wordPattern('^(x (amz|ms|goog) )?date$')],
  [
    Role.RequestId,
    wordPattern(
      `\\b(transaction|activity|operation|tracking|debug|log|flow|call|cf|upload|tx|trans|event|response) ${ID}$`,
      '\\b(request|trace|tracing|trace context|ray|rid|transaction|varnish|b3|cv|ref|debug|id 2)$',
    ),
  ],
];

const memberNames = new Map<string, Name>();
const headerNames = new Map<string, Name>();

/** What a name suggests, in any case style. Names recur, so each is classified once. */
export function classify(name: string, isHeader = false): Name {
  if (name.length > LONGEST_NAME) return NO_NAME;
  const known = isHeader ? headerNames : memberNames;
  const remembered = known.get(name);
  if (remembered) return remembered;
  const words = wordsOf(isHeader ? name : name.replace(XML_PREFIX, ''));
  let roles: number = isHeader ? Role.Header : SURE_HEADER.test(name) ? Role.HeaderSign : 0;
  for (const [role, pattern] of isHeader ? HEADERS : MEMBERS) if (pattern.test(words)) roles |= role;
  if (secrecyOf(name) !== undefined) roles |= Role.Secret;
  if (keysIn(name).length > 0) roles |= Role.Key;
  return remember(known, name, { words, plain: words.replaceAll(' ', ''), roles });
}

/** A test on names: one pattern of words for members, and one for headers. */
export function named(members: RegExp | undefined, headers: RegExp | undefined): (name: Name) => boolean {
  return ({ words, roles }) => (roles & Role.Header ? headers : members)?.test(words) ?? false;
}

/** A test on names: those with any of these `Role` bits. */
export function withRole(roles: number): (name: Name) => boolean {
  return (name) => (name.roles & roles) !== 0;
}
