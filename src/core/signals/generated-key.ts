import { isFollowable } from '../rules/ids';
import { haveOneForm } from '../text/id-forms';
import type { Signal } from './signal';

/** An id that is a member's name, and that became another while the member stayed. */
export const generatedKey: Signal = {
  kind: 'created-id',
  summary: 'members that are named by generated ids',
  isPassedOn: true,
  confirmRearrangement: ({ keys }) =>
    keys?.every(isFollowable) && haveOneForm(...keys)
      ? { reason: 'its name is a generated id', effect: { kind: 'idKeys' } }
      : undefined,
};
