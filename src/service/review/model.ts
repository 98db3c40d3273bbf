import type { Impact } from '../../core/rules/rule';
import type { Row } from '../view-rows';

/** One open folder's changes, as the view lists them. It is plain data. */
export interface FolderReview {
  readonly folder: string;
  readonly sections: readonly ReviewSection[];
  /** The version of each fixture that was compared with its accepted one. */
  readonly versions: ReadonlyMap<string, string>;
  /** The fixtures that have more changes than their groups tell of. */
  readonly unexplained: readonly string[];
}

/** The groups of one impact under their heading, or rows that are about something else. */
export interface ReviewSection {
  readonly heading: Row;
  readonly groups?: readonly ReviewGroup[];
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

/** Every group of some folders, in the order of the view. */
export function groupsIn(reviews: readonly FolderReview[]): ReviewGroup[] {
  return reviews.flatMap(({ sections }) => sections.flatMap(({ groups = [] }) => groups));
}

/** The same review once some fixtures are accepted. */
export function withoutFixtures(review: FolderReview, files: ReadonlySet<string>): FolderReview {
  const left = (group: ReviewGroup): ReviewGroup[] => {
    const digests = new Map([...group.digests].filter(([file]) => !files.has(file)));
    return digests.size === 0 ? [] : [{ ...group, digests }];
  };
  const sections = review.sections.map((section) => ({ ...section, groups: section.groups?.flatMap(left) }));
  return { ...review, sections: sections.filter(({ groups }) => groups?.length !== 0) };
}
