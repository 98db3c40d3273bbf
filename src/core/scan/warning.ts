import type { Span } from '../json/positions';
import type { Path } from '../json/value';
import type { Rule } from '../rules/rule';

/** One value that a warning is about. */
export interface WarnedPlace {
  /** Goes through headers and encoded bodies, whether or not a rule opens them. A secret in it is shortened. */
  readonly path: Path;
  /** The value in its document; for packed content, the string that holds it. */
  readonly span: Span;
}

/** A field that is likely to move at the next recording and that no rule covers: one per file and path shape. */
export interface Warning {
  /** Such as `timestamp` or `request-id`. */
  readonly kind: string;
  /** The field's path shape: `$[*].rawHeaders['x-request-id']`. */
  readonly selector: string;
  /** The evidence, in plain words. It never quotes a secret. */
  readonly reason: string;
  /** In the order of the file. */
  readonly places: readonly WarnedPlace[];
  /** The same for all of a file's warnings that one value brings about, such as an id and the URLs that repeat it. */
  readonly cause: string;
  /** Why no rule will be proposed, where that is known from this file alone. */
  readonly whyNoRule?: string | undefined;
  /** The kind of rule that covers it. */
  readonly covering: Rule['kind'];
}
