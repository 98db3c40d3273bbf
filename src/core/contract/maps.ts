import { samplesOf, type Shape, Step } from './shape';

/** Two samples with other members may be a result and an error. */
const FEWEST_SAMPLES = 3;
/** Fewer names that come and go are as likely a record's optional fields. */
const FEWEST_KEYS = 4;

/**
 * Whether the objects of one kind are maps, whose keys are data: all their keys are ids, or no key is in more than
 * half of the samples and all hold one type.
 */
export function isMap(kind: Shape): boolean {
  const members = Object.entries(kind.below ?? {});
  const named = members.filter(([step]) => step !== Step.AnyMember).map(([, member]) => member);
  if (named.length === 0) return members.length > 0;
  const samples = samplesOf(kind);
  if (samples < FEWEST_SAMPLES || named.length < FEWEST_KEYS) return false;
  const types = new Set(members.flatMap(([, member]) => Object.keys(member.types)).filter((type) => type !== 'null'));
  return types.size <= 1 && named.every((member) => 2 * samplesOf(member) <= samples);
}
