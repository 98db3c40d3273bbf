import type { Position } from '../core/json/input';
import type { Impact } from '../core/rules/rule';
import type { Addition } from '../project/deny-list/addition';
import type { PointedField } from './fields-at';
import type { ShownChange } from './sides';

/** Rules for one project's deny-list. */
export interface RuleRequest {
  readonly denyListFile: string;
  readonly additions: readonly Addition[];
}

/** Some fixtures to accept or restore: these files, or all. */
export interface SomeFixtures {
  readonly files?: readonly string[] | undefined;
}

/** One row of the Fixtures view. */
export interface Row {
  /** Unique in the view, and the same from one refresh to the next. */
  readonly id: string;
  readonly label: string;
  readonly description?: string;
  readonly tooltip?: string;
  /** A status, an operation, or what else the icon should stand for. */
  readonly icon?: string;
  /** The fixture that it is about, and where in it. */
  readonly file?: string;
  readonly position?: Position;
  /** The change that a click shows in Explain. */
  readonly change?: ShownChange;
  /** The command that a click runs in place of that. */
  readonly command?: string;
  /** The groups that its box ticks, and whether all of them are ticked. */
  readonly groups?: readonly ReviewGroup[];
  readonly isTicked?: boolean;
  /** Whether it is one group of changes. */
  readonly isGroup?: boolean;
  /** The fixtures that a group's buttons work on. */
  readonly fixtures?: SomeFixtures;
  /** What its buttons do. */
  readonly actions?: readonly string[];
  readonly offer?: RuleRequest;
  /** The field that a group or change is about, with a fixture that has it. */
  readonly about?: PointedField & { readonly file: string };
  readonly children?: readonly Row[];
  /** Makes its children, where that is put off until they are looked at. */
  readonly later?: () => readonly Row[];
  readonly expanded?: boolean;
}

/** One cause of change. */
export interface ReviewGroup {
  readonly impact: Impact;
  /** The endpoint or the fixture that it is listed under; absent where its impact has no such level. */
  readonly holder: string | undefined;
  /** Its row, but for what follows from its fixtures. */
  readonly row: Row;
  /** What its description says after their count. */
  readonly remark: string;
  /** For each of its fixtures, digests of its changes there, parted by spaces. A tick is kept under these. */
  readonly digests: ReadonlyMap<string, string>;
  /** The rows of its changes, as JSON: there may be thousands, and few are looked at. */
  readonly changes: string;
  /** How many more changes it has than rows. */
  readonly unlisted: number;
}
