import type { ReviewGroup, Row } from '../row';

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

/** The version of each fixture that some folders have compared. */
export function versionsIn(reviews: readonly FolderReview[]): Map<string, string> {
  return new Map(reviews.flatMap(({ versions }) => [...versions]));
}
