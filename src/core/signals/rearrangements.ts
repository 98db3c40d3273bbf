import { Role } from '../recording/names';
import { isFollowable } from '../rules/ids';
import { haveOneForm } from '../text/id-forms';
import { hasMeaningfulOrder, isSorted } from './list-order';
import type { Signal } from './signal';

const ORDERED_HEADER = /via|forwarded|(?:content|transfer)encoding|proxied|servedby|cookie|protocol/;
/** Two items can only swap, which shows nothing of how a list is ordered. */
const FEWEST_SHUFFLED = 3;
const UNORDERED = { kind: 'unordered' } as const;

/** Headers, a body or a query that say the same in another spelling. The rule that opens them is all it takes. */
export const encoding: Signal = {
  kind: 'encoding',
  summary: 'only its encoding moves',
  confirmRearrangement: ({ kind, opened }) =>
    kind === 'encoding' && opened ? { reason: 'what is inside is the same', effect: opened } : undefined,
};

/** An id that is a member's name, and that became another while the member stayed. */
export const generatedKey: Signal = {
  kind: 'created-id',
  summary: 'members that are named by generated ids',
  confirmRearrangement: ({ keys }) =>
    keys?.every(isFollowable) && haveOneForm(...keys)
      ? { reason: 'its name is a generated id', effect: { kind: 'idKeys' } }
      : undefined,
};

/** A list that comes back in any order. One that was sorted, or now is, has an order that means something. */
export const listOrder: Signal = {
  kind: 'order',
  summary: 'comes back in any order',
  confirmRearrangement({ kind, holder, nodes }) {
    if (kind !== 'order') return undefined;
    if (holder.is(Role.Header))
      return ORDERED_HEADER.test(holder.name.plain)
        ? undefined
        : { reason: 'the order of its items says nothing', effect: UNORDERED };
    if (nodes.some((list) => hasMeaningfulOrder(holder, list))) return undefined;
    const isInDoubt = nodes.some((list) => list.size < FEWEST_SHUFFLED || isSorted(list));
    const reason = 'it is sorted by nothing in either recording';
    return { reason, effect: UNORDERED, strength: isInDoubt ? 'doubt' : 'single' };
  },
};
