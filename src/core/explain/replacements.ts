import { IdFinder } from '../rules/ids';
import { isSmallEdit, looksGenerated, type Run, runsOf } from '../text/runs';
import { anyOf } from '../text/words';
import type { Edit } from './edit';

const ID_NAME = anyOf(
  /(?:\b(?:ids?|uu?ids?|guid|ulid|oid|sid|arn)|[a-z]{4}uuid)$/,
  /\b(?:sha\d*|hash|token|cursor|signature|secret|fingerprint|commitish|rev)$/,
);
const PAYLOAD_NAME = /\b(?:content|body|data|text|base64|payload|response|blob|bytes)\b/;
const ADDRESS = /^(?:<?[a-z][a-z+]*:\/\/|\/|git@)\S/;
const SHORTEST_FOLLOWED = 6;
const LONGEST_GENERATED = 200;
const MOST_SUCCESSORS = 16;

interface Successor {
  readonly edit: Edit;
  places: number;
}

/** Which old values of one file became which new ones. */
export class Replacements {
  private readonly wholes = new Map<string, Successor[]>();
  private readonly runs = new Map<string, number>();
  private finder: IdFinder | undefined = undefined;

  /** Notes an id that became another. */
  addId(edit: Edit): void {
    const successors = this.wholes.get(edit.before) ?? [];
    const known = successors.find((successor) => successor.edit.after === edit.after);
    if (known) known.places++;
    else if (successors.length < MOST_SUCCESSORS) successors.push({ edit, places: 1 });
    this.wholes.set(
      edit.before,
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
  successorOf(id: string): Edit | undefined {
    return this.wholes.get(id)?.[0].edit;
  }

  /** An old text with each replaced id in its new form, and the edit that replaced the first. */
  follow(text: string): { readonly followed: string; readonly source?: Edit } {
    if (this.wholes.size === 0) return { followed: text };
    let source: Edit | undefined;
    this.finder ??= new IdFinder([...this.wholes.keys()].filter((id) => id.length >= SHORTEST_FOLLOWED));
    let followed = '';
    let done = 0;
    for (const { id, start } of this.finder.find(text)) {
      followed += text.slice(done, start) + (this.successorOf(id)?.after ?? id);
      source ??= this.successorOf(id);
      done = start + id.length;
    }
    return { followed: followed + text.slice(done), source };
  }
}

/** Whether a field that is named as an id went from one made-up value to another. */
export function isNewId(edit: Edit): boolean {
  const { before, after, words } = edit;
  if (!ID_NAME.test(words) || /\s/.test(before + after) || isAddress(after)) return false;
  if (/^\d+$/.test(before + after)) return Math.min(before.length, after.length) >= 5;
  if (edit.isNumber || isSmallEdit(before, after)) return false;
  const plausible = (text: string): boolean => /^[\w+/=.:%~|-]{4,}$/.test(text) && /\d|.[A-Z]/.test(text);
  const renewed = (run: Run): boolean =>
    /^\d{5,} \d{5,}$/.test(`${run.before} ${run.after}`) ||
    (plausible(run.before) && plausible(run.after) && [run.before, run.after].some(looksGenerated));
  const dense = (text: string): boolean =>
    /^[A-Za-z]{1,6}_[\w-]{8,}$/.test(text) && (text.match(/[a-z\d][A-Z]|[A-Z]{2}[a-z\d]/g)?.length ?? 0) >= 2;
  // Some ids are a few words and a number in base64, which is too orderly to look random.
  const packed = (text: string): boolean =>
    /^[A-Za-z\d+/]{12,}={0,2}$/.test(text) && /^[ -~]*\d[ -~]*$/.test(Buffer.from(text, 'base64').toString('latin1'));
  const opaque = (text: string): boolean => dense(text) || packed(text);
  return (opaque(before) && opaque(after)) || runsOf(before, after).every(renewed);
}

/** Whether a stretch of a text went from one made-up value to another. */
export function isGeneratedRun(run: Run, edit: Edit): boolean {
  const { before, after, lead } = run;
  if (edit.isNumber || isSmallEdit(before, after)) return false;
  const isWhole = after === edit.after || /^[\w+/-]+=+$/.test(edit.after);
  if (!edit.inHeaders && isWhole && (edit.after.length > LONGEST_GENERATED || PAYLOAD_NAME.test(edit.words)))
    return false;
  if (/^\d{6,} \d{6,}$/.test(`${before} ${after}`) && isAddress(edit.after) && /(?:\/|id=)$/i.test(lead)) return true;
  const sameBuild = before.replace(/[A-Za-z\d]/g, 'x') === after.replace(/[A-Za-z\d]/g, 'x');
  if (!sameBuild) return [before, after].every((text) => looksGenerated(text) && !hasWord(text));
  const marks = [before, after].map(looksGenerated);
  return marks.includes(true) && (!marks.includes(false) || /\d/.test(marks[0] ? after : before)) && !hasWord(after, 6);
}

/** Whether a text is a URL or a path. */
export function isAddress(text: string): boolean {
  return ADDRESS.test(text);
}

/** A plain word among generated ones is an edit that would be hidden with them. */
function hasWord(text: string, shortest = 4): boolean {
  return text
    .split(/[^A-Za-z\d]+/)
    .some(
      (word) => word.length >= shortest && /^[A-Za-z][a-z]+$/.test(word) && /[aeiou]/.test(word) && /[g-z]/.test(word),
    );
}

function keyOf({ before, after }: Run): string {
  return `${before.slice(0, LONGEST_GENERATED)}\0${after.slice(0, LONGEST_GENERATED)}`;
}
