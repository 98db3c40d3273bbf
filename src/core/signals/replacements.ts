import type { Field } from '../recording/field';
import { IdFinder, isFollowable } from '../rules/ids';
import type { Run } from '../text/runs';
import type { Finding } from './signal';

const LONGEST_RUN = 200;
const MOST_SUCCESSORS = 16;

/** What an id became. */
export interface Successor {
  readonly text: string;
  /** Where it stands in the new recording, and why it moved. */
  readonly field: Field;
  readonly finding: Finding;
  places: number;
}

/** Which old values of one file became which new ones. */
export class Replacements {
  private readonly ids = new Map<string, Successor[]>();
  private readonly runs = new Map<string, number>();
  private finder: IdFinder | undefined = undefined;

  /** Notes an id that became another. */
  addId(old: string, field: Field, finding: Finding): void {
    const successors = this.ids.get(old) ?? [];
    const known = successors.find(({ text }) => text === field.text);
    if (known) known.places++;
    else if (successors.length < MOST_SUCCESSORS) successors.push({ text: field.text, field, finding, places: 1 });
    this.ids.set(
      old,
      successors.sort((a, b) => b.places - a.places),
    );
    this.finder = undefined;
  }

  /** Counts a stretch of text that became another. */
  addRun(run: Run): void {
    this.runs.set(keyOf(run), this.timesSeen(run) + 1);
  }

  timesSeen(run: Run): number {
    return this.runs.get(keyOf(run)) ?? 0;
  }

  /** What an old id became in most places. */
  successorOf(id: string): Successor | undefined {
    return this.ids.get(id)?.[0];
  }

  /** An old text with each replaced id in its new form, and those ids. */
  follow(text: string): { readonly followed: string; readonly sources: readonly Successor[] } {
    if (this.ids.size === 0) return { followed: text, sources: [] };
    this.finder ??= new IdFinder([...this.ids.keys()].filter(isFollowable));
    const sources: Successor[] = [];
    let followed = '';
    let done = 0;
    for (const { id, start } of this.finder.find(text)) {
      const successor = this.successorOf(id);
      if (successor) sources.push(successor);
      followed += text.slice(done, start) + (successor?.text ?? id);
      done = start + id.length;
    }
    return { followed: followed + text.slice(done), sources };
  }
}

function keyOf({ before, after }: Run): string {
  return `${before.slice(0, LONGEST_RUN)}\0${after.slice(0, LONGEST_RUN)}`;
}
