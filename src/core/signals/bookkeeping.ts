import { memberOf, scalarText, type Value } from '../json/value';
import type { Field } from '../recording/field';
import { named, Role } from '../recording/names';
import type { Recording } from '../recording/recording';
import { exchangeAround, isExchange } from '../recording/surroundings';
import { looksRandom, percentDecoded, wordPattern } from '../text/tokens';
import { masked, type Sign, type Signal, wholeTimings } from './signal';

const NOTES = wordPattern(
  '^random seed$',
  '^(server ip address|primary ip|local port|connection|(frame|page) ref|speed (down|up)load)$',
  '^(connection|script|debugger) id$',
);
const HASH_OF_REQUEST = 'it is a hash of a request in which something moves';
const LISTED: Sign = { ...masked('the recorder notes it for itself'), isDerived: true };

/** What a recorder notes for itself: an entry's id, the hash of its request, a server's address, a random seed. */
export const bookkeeping: Signal = {
  kind: 'recorder',
  summary: "the recorder's bookkeeping",
  names: ({ words, roles }) => (roles & Role.Header) === 0 && (NOTES.test(words) || (roles & Role.OwnId) !== 0),
  parts: ['bookkeeping'],
  detect(field, recording) {
    const isListed = field.column.part === 'bookkeeping';
    const sign = field.is(Role.OwnId)
      ? entryId(field, recording)
      : NOTES.test(field.name.words)
        ? note(field, recording)
        : undefined;
    const found =
      sign ?? (isListed && field.value.type !== 'boolean' ? { ...LISTED, ...wholeTimings(field) } : undefined);
    return found && field.step === '_id' ? { ...found, followsRequest: HASH_OF_REQUEST } : found;
  },
};

/** The random id that a recorder gives to an entry, or to a page. */
function entryId({ owner, step, text, value }: Field, recording: Recording): Sign | undefined {
  const isPage = owner !== undefined && (owner.memberRoles & Role.Timings) !== 0 && owner.member('starteddatetime');
  if (value.type !== 'string' || (!isPage && !isExchange(owner)) || !recording.isResponse) return undefined;
  // An `_id`, or a UUID of no random version, is a hash of the request, by which the recorder finds the entry again.
  const isRandom = step !== '_id' && looksRandom(text) && !/^.{8}-.{4}-(?![147].{3}-[89ab])/i.test(text);
  return isRandom ? masked('the recorder numbers each entry anew') : looksRandom(text) ? LISTED : undefined;
}

function note({ owner, text, name, path }: Field, recording: Recording): Sign | undefined {
  // Chrome notes which script made a request, and numbers its scripts anew.
  const isBesideExchange = isExchange(owner) || owner?.name.plain === 'curlinfo' || path.includes('_initiator');
  if (!(name.plain === 'randomseed' ? recording.hasHttpClock : isBesideExchange)) return undefined;
  const varies = name.plain.endsWith('ref') ? looksRandom(text) : /^(?!127\.|\[?::1|443$|80$).*[1-9]/.test(text);
  return varies ? masked('the recorder notes it anew for each run') : undefined;
}

const SIGN: Sign = { ...masked('it follows the length of what is recorded beside it'), isDerived: true };

/** A length that follows from a body or its headers, and so moves when any noise in them changes its length. */
export const derivedSize: Signal = {
  kind: 'recorder',
  summary: 'follows the length of what is guarded',
  names: named(
    undefined,
    /^(?:x )?(?:original |decompressed |encoded )?content (?:length|md5)$|^x (?:amz crc32|amz content sha256)$/,
  ),
  parts: ['size'],
  isData: (field, recording) => field.is(Role.Header) && isAllWeHave(field, recording),
  detect: (field, recording) => (recording.layout && /\d/.test(field.text) ? SIGN : undefined),
  confirm: () => SIGN,
};

/** The answer to a HEAD, and one whose body was not recorded, says nothing else about its content. */
function isAllWeHave(field: Field, recording: Recording): boolean {
  const exchange = exchangeAround(field, recording);
  if (!exchange || field.column.part !== 'responseHeaders' || field.text === '0') return false;
  const holdsBody = (value: Value): boolean =>
    value.size > 0 ? value.type === 'array' || !memberOf(value, 'string') : scalarText(value) !== '';
  return exchange.method === 'HEAD' || !exchange.valuesOf('responseBody').some(holdsBody);
}

const REASON = 'it is made from a URL in which something moves';

/** The name that WireMock makes of a stub's URL, and which so repeats any id in it, in lower case. */
export const stubName: Signal = {
  kind: 'recorder',
  summary: 'made from the URL, which is guarded',
  parts: ['label'],
  isBlank: spellsItsUrl,
  detect: (field) => (spellsItsUrl(field) ? { ...masked(REASON), followsRequest: REASON } : undefined),
};

function spellsItsUrl({ owner, text }: Field): boolean {
  const request = isExchange(owner) ? owner?.member('request') : undefined;
  const letters = (words: string): string => words.toLowerCase().replace(/[^a-z\d]/g, '');
  return request !== undefined && letters(text) === letters(scalarText(memberOf(request, 'url')).split('?')[0]);
}

/** A value that a recorder copies from the URL, a header or the body, where it is guarded: HAR's `queryString`. */
export const copiedValue: Signal = {
  kind: 'recorder',
  summary: 'repeats what the URL, a header or the body says',
  parts: ['copy'],
  detect: copyOf,
};

/** The sign for a part of an exchange that only repeats another. It goes on the whole part. */
export function copyOf(field: Field, recording: Recording): Sign | undefined {
  let target = field;
  while (target.parent?.column.part === 'copy') target = target.parent;
  const exchange = field.column.part === 'copy' ? exchangeAround(field, recording) : undefined;
  if (!exchange) return undefined;
  // Only a cookie's name and value stand in its header letter for letter.
  const copy = target.name.plain === 'cookies' ? scalarText(field.parent?.member('value')) : field.text;
  const isIn = (original: string): boolean =>
    original.includes(copy) ||
    [original, original.replaceAll('+', ' ')].some((each) => percentDecoded(each).includes(copy));
  const isGuarded =
    isIn(exchange.url) ||
    isIn(exchange.textOf('requestBody')) ||
    isIn(exchange.header('responseHeaders', 'set-cookie')) ||
    isIn(exchange.header('requestHeaders', 'cookie')) ||
    isIn(exchange.header('responseHeaders', 'location'));
  if (!isGuarded) return undefined;
  return {
    reason: 'the recorder copied it from where it is guarded',
    effect: { kind: 'mask' },
    target,
    isDerived: true,
  };
}
