import { diffArrays } from 'diff';
import { sharedStart } from '../text/tokens';
import type { WordRun } from './change';

const WORD = /[\p{L}\p{N}]+|[^]/gu;
const WORD_UNIT = /[\p{L}\p{N}\ud800-\udfff]/u;
/** A few words on either side are enough to find an edit by. */
const CONTEXT = 40;
/** A longer run of letters is packed data, so an edit in it is not widened to all of it. */
const LONGEST_WORD = 100;
/** A long edit is known by how it starts and ends, so it keeps this much of each. */
const ENDS_OF_EDIT = 500;
/** Leaving out no more than this would hide a word or two, and save no room. */
const NOT_WORTH_CUTTING = 10;
/** The search takes time by the length times the edits, so both are bounded. */
const MOST_EDITS = 200;
const LONGEST_SEARCHED = 200_000;

/** The word-level difference of two texts. Where they share too little, all between their common ends is one edit. */
export function wordRuns(before: string, after: string): WordRun[] {
  const shortest = Math.min(before.length, after.length);
  let head = sharedStart(before, after);
  for (let back = 0; back < LONGEST_WORD && head > 0 && WORD_UNIT.test(before[head - 1]); back++) head--;
  let tail = 0;
  while (head + tail < shortest && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  for (let back = 0; back < LONGEST_WORD && tail > 0 && WORD_UNIT.test(before[before.length - tail]); back++) tail--;

  const runs: WordRun[] = [];
  const middle = middleRuns(before.slice(head, before.length - tail), after.slice(head, after.length - tail));
  for (const { op, text } of [same(before.slice(0, head)), ...middle, same(before.slice(before.length - tail))]) {
    if (runs.at(-1)?.op === op) runs.push({ op, text: (runs.pop()?.text ?? '') + text });
    else if (text !== '') runs.push({ op, text });
  }
  return runs.map((run, at) => ({ op: run.op, text: cut(run, at > 0, at < runs.length - 1) }));
}

function same(text: string): WordRun {
  return { op: 'same', text };
}

function middleRuns(before: string, after: string): WordRun[] {
  const searched = before.length + after.length <= LONGEST_SEARCHED;
  const edits = searched
    ? diffArrays(before.match(WORD) ?? [], after.match(WORD) ?? [], { maxEditLength: MOST_EDITS })
    : undefined;
  if (!edits)
    return [
      { op: 'removed', text: before },
      { op: 'added', text: after },
    ];
  return edits.map(({ added, removed, value }) => ({
    op: added ? 'added' : removed ? 'removed' : 'same',
    text: value.join(''),
  }));
}

function cut({ op, text }: WordRun, afterEdit: boolean, beforeEdit: boolean): string {
  const kept = op === 'same' ? CONTEXT : ENDS_OF_EDIT;
  const [head, tail] = [op !== 'same' || afterEdit ? kept : 0, op !== 'same' || beforeEdit ? kept : 0];
  const shown =
    text.length <= head + tail + NOT_WORTH_CUTTING ? text : `${text.slice(0, head)}…${text.slice(text.length - tail)}`;
  // A copy, since a slice would keep the whole of a long string in memory.
  return Buffer.from(shown).toString();
}
