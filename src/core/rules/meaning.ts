import { DECOMPRESSORS, type Decompressor } from './encodings/compression';
import { idPlaceholder, isFollowable } from './ids';
import type { Part } from './parts';
import { BUILT_IN_SCHEMES, type Scheme } from './signed-url-schemes';

/** What lock versions disagree on. */
export interface Meaning {
  readonly schemes: readonly Scheme[];
  readonly decompressors: readonly Decompressor[];
  /** What stands for a selected id. */
  readonly idPlaceholder: (parts: readonly Part[], isNumber: boolean) => Part;
  /** Whether an id is followed into other strings. */
  readonly isFollowable: (id: string) => boolean;
}

/** What rules mean in the lock version that is written today. */
export const CURRENT_MEANING: Meaning = {
  schemes: BUILT_IN_SCHEMES,
  decompressors: DECOMPRESSORS,
  idPlaceholder,
  isFollowable,
};
