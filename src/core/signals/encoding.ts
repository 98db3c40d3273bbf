import type { Signal } from './signal';

/** Headers, a body or a query that say the same in another spelling. The rule that opens them is all it takes. */
export const encoding: Signal = {
  kind: 'encoding',
  summary: 'only its encoding moves',
  confirmRearrangement: ({ kind, opened }) =>
    kind === 'encoding' && opened ? { reason: 'what is inside is the same', effect: opened } : undefined,
};
