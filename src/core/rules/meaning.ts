import { isId } from '../text/id-forms';
import { DECOMPRESSORS } from './encodings/compression';
import type { Decoders } from './encodings/decode';
import { HEADER_LABELS } from './headers';
import { idParts, isFollowable, spellingsOf } from './ids';
import type { Part } from './parts';
import { withLineFeeds } from './side-files';
import { BUILT_IN_SCHEMES, type Scheme } from './signed-url-schemes';

/** What lock versions disagree on. */
export interface Meaning extends Decoders {
  /** The lock version. */
  readonly version: number;
  readonly schemes: readonly Scheme[];
  /** What stands for a value that is selected as an id. */
  readonly idParts: (parts: readonly Part[], isNumber: boolean) => readonly Part[];
  /** Whether a member's name that `idKeys` selects is an id. */
  readonly isIdKey: (name: string) => boolean;
  /** Whether an id is followed into other strings. */
  readonly isFollowable: (id: string) => boolean;
  /** The spellings in which it is found there. */
  readonly spellingsOf: (id: string) => readonly string[];
  /** The bytes of a side file that count. */
  readonly sideFileBytes: (bytes: Buffer) => Buffer;
  /** Whether YAML has the merge key and the line breaks of YAML 1.1, as PyYAML does. */
  readonly hasYaml11: boolean;
  /** The members that may hold a header's name in a list of objects. */
  readonly headerLabels: readonly string[];
}

/** What rules mean in the lock version that is written today. */
export const CURRENT_MEANING: Meaning = {
  version: 3,
  schemes: BUILT_IN_SCHEMES,
  decompressors: DECOMPRESSORS,
  isLossless: true,
  idParts,
  isIdKey: (name) => isFollowable(name) && isId(name),
  isFollowable,
  spellingsOf,
  sideFileBytes: withLineFeeds,
  hasYaml11: true,
  headerLabels: HEADER_LABELS,
};
