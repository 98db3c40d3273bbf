import type { Span } from '../json/positions';
import type { Path } from '../json/value';
import type { Rule } from '../rules/rule';

/** One value that a warning is about. */
export interface WarnedPlace {
  /** Goes through headers and encoded bodies, whether or not a rule opens them, and on into XML. */
  readonly path: Path;
  /** The value in its file; for packed content, the string that holds it. */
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
  /** The narrowest rules that cover every place, with the `headers` or `decode` rules they need. */
  readonly rules: readonly Rule[];
  /** The rule that says "this is data" and ends the warning. */
  readonly keep: Rule;
}

/** A rule for a project's deny-list. */
export interface Proposal {
  readonly rule: Rule;
  /** A few words, written beside the rule as a comment. */
  readonly reason: string;
  /** The fixtures that it is limited to, as plain paths; one that ends in `/` is a folder. Absent for all. */
  readonly files?: readonly string[];
}
