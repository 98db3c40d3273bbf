import type { Field } from '../recording/field';
import { named, Role } from '../recording/names';
import { describeOffset, isNow, type Offset } from '../recording/offsets';
import type { Recording } from '../recording/recording';
import { timeIn } from '../recording/surroundings';
import { isScrubbed, looksGenerated, looksRandom, wordPattern } from '../text/tokens';
import { coverOfId, type Creation, creationOf, creationsOf, isNew } from './creation';
import type { Sign, Signal } from './signal';

const VERSION = /etag$|^(?:rev|revision|resourceversion)$/;
/** A code's few capitals and a serial number, or an IP address. Fewer than six digits may be a year or a postcode. */
const CODE = /^(?:[A-Z]{0,4}\d{6,}|[\d.]{6,})$/;
/** Addresses recur and other values do not, so only a token can be numbered. One of over 100 characters is no id. */
const NUMBERABLE = /^[\w-]{1,100}$/;
const MASK = { effect: { kind: 'mask' } } as const;

/** A generated property of something that was just made, or the version of something that was just updated. */
export const createdAttribute: Signal = {
  kind: 'created-attribute',
  summary: 'generated for something made during the recording',
  restsOnClock: true,
  findsIds: () => true,
  names: named(
    wordPattern(
      '^(odata )?e tag$|^(sha|rev|revision|revision id|version id|resource version|key|ip|ip address)$',
      '(token|secret|(tracking|confirmation|reference|receipt) (code|number))$',
    ),
    undefined,
  ),
  detect(field, recording) {
    const { parent } = field;
    if (!parent || !isGenerated(field.text)) return undefined;
    const creation = creationOf(parent, recording);
    if (creation?.isFresh) return ofNew(field, creation);
    const update = VERSION.test(field.name.plain) ? updateOf(parent, recording) : undefined;
    return update && { reason: `it was generated for something updated ${describeOffset(update)}`, ...MASK };
  },
  confirm(edit) {
    const { after, texts } = edit;
    const creations = creationsOf(edit);
    if (texts.every(isGenerated) && creations.every(isNew)) return ofNew(after, ...creations);
    return VERSION.test(after.name.plain) && texts.every((text) => looksGenerated(text.replace(/^W\/|"/g, '')))
      ? { reason: 'it is a generated version', ...MASK }
      : undefined;
  },
};

function ofNew(field: Field, ...creations: Creation[]): Sign {
  const reason = `it was generated for something new, created ${describeOffset(creations[creations.length - 1].offset)}`;
  return { reason, ...(NUMBERABLE.test(field.text) ? coverOfId(field, ...creations) : MASK) };
}

function isGenerated(text: string): boolean {
  return looksRandom(text) || (CODE.test(text) && !isScrubbed(text));
}

function updateOf({ value, members }: Field, recording: Recording): Offset | undefined {
  const index = members.findIndex(({ name }) => name.roles & Role.Updated && name.roles & Role.Time);
  const offset = index < 0 ? undefined : recording.offsetOf(timeIn(value.child(index)));
  return offset && isNow(offset) ? offset : undefined;
}
