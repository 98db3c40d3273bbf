import type { Field } from '../recording/field';
import { Role } from '../recording/names';
import type { Recording } from '../recording/recording';
import { isExchange } from '../recording/surroundings';
import { looksRandom } from '../text/tokens';
import { wordPattern } from '../text/words';
import { masked, type Sign, type Signal, wholeTimings } from './signal';

const NOTES = wordPattern(
  '^random seed$',
  '^(server ip address|primary ip|local port|connection|(frame|page) ref|speed (down|up)load)$',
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

function note({ owner, text, name }: Field, recording: Recording): Sign | undefined {
  const isBesideExchange = isExchange(owner) || owner?.name.plain === 'curlinfo';
  if (!(name.plain === 'randomseed' ? recording.hasHttpClock : isBesideExchange)) return undefined;
  const varies = name.plain.endsWith('ref') ? looksRandom(text) : /^(?!127\.|\[?::1|443$|80$).*[1-9]/.test(text);
  return varies ? masked('the recorder notes it anew for each run') : undefined;
}
