import { memberOf, MOST_MEMBERS, scalarText, type Value } from '../json/value';
import type { Field } from '../recording/field';
import { classify, type Name, Role } from '../recording/names';
import { freshWithin, type Offset, SAME_MOMENT, SITTING } from '../recording/offsets';
import type { Recording } from '../recording/recording';
import { timeIn } from '../recording/surroundings';
import { isDayOnly, readTime } from '../text/times';
import type { Edit, Sign } from './signal';

/** A longer text is content, such as a packed file, and no id or token. */
export const LONGEST_TOKEN = 200;
/** The characters of a token. Fewer than four show nothing of how they were chosen. */
export const TOKEN_TEXT = /^[\w+/=.:%~|-]{4,}$/;
/** The deepest that a creation time is known to stand: `commit.committer.date`. */
const DESCRIPTION_LEVELS = 2;

/** When an object was made. */
export interface Creation {
  readonly offset: Offset;
  /** Whether that was during the recording or its set-up. */
  readonly isFresh: boolean;
  /** The member that says so, where it is one of the object's own scalars. */
  readonly field: Field | undefined;
}

/** When an object was made, if it says so and the recording has a clock. */
export function creationOf(thing: Field | undefined, recording: Recording): Creation | undefined {
  if (!thing || (thing.memberRoles & (Role.Created | Role.Description)) === 0) return undefined;
  const found = creationTime(thing.value, (index) => thing.members[index].name, DESCRIPTION_LEVELS);
  const offset = recording.offsetOf(found?.time);
  if (!offset) return undefined;
  const field = found?.index === undefined ? undefined : thing.child(found.index);
  const isFresh = Math.abs(offset.length) <= (recording.isInferred ? SAME_MOMENT : SITTING);
  return { offset, isFresh, field: field?.value.type === 'object' ? undefined : field };
}

/** The rule for an id of something new: by the time beside it where there is one, and else by its place. */
export function coverOfId(id: Field, ...creations: readonly Creation[]): Pick<Sign, 'effect' | 'target'> {
  const target = creations.at(-1)?.field;
  const fresh =
    target && typeof id.step === 'string' ? freshWithin(...creations.map(({ offset }) => offset)) : undefined;
  return fresh ? { effect: { ...fresh, ids: [String(id.step)] }, target } : { effect: { kind: 'ids' } };
}

/** An object's own creation time, or else the one in a member that describes it, such as `metadata`. */
function creationTime(
  thing: Value,
  nameAt: (index: number) => Name,
  levels: number,
): { time: number; index?: number } | undefined {
  let described: number | undefined;
  for (let index = 0, { size } = thing; index < size; index++) {
    const { plain, roles } = nameAt(index);
    if ((roles & (Role.Created | Role.Description)) === 0) continue;
    const member = thing.child(index);
    const own = roles & Role.Created && !isDayOnly(scalarText(member)) ? timeIn(member) : undefined;
    if (own !== undefined) return { time: own, index };
    if (!(roles & Role.Description) || levels === 0 || member.type !== 'object' || member.size > MOST_MEMBERS) continue;
    described ??=
      plain === 'committer'
        ? readTime(scalarText(memberOf(member, 'date')))
        : creationTime(member, (at) => classify(member.key(at)), levels - 1)?.time;
  }
  return described === undefined ? undefined : { time: described };
}

/** Whether something was made during its recording. */
export function isNew(creation: Creation | undefined): creation is Creation & { readonly isFresh: true } {
  return creation?.isFresh === true;
}

/** When the object that holds an edited value was made, in each recording. */
export function creationsOf({ before, after, recordings }: Edit): (Creation | undefined)[] {
  return [creationOf(before.parent, recordings[0]), creationOf(after.parent, recordings[1])];
}
