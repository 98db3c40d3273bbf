import { appendTo, remember } from '../core/json/collections';
import { sharedStart } from '../core/text/tokens';

/** A side bar of the default width shows about this many characters of a label that is three levels deep. */
export const ROOM = 20;
/** The row of a change has no box and no icon, and so shows more. */
export const CHANGE_ROOM = 30;
/** A label's first word says what kind of thing it is, such as `POST` or `header`, and stays if it is this short. */
const LONGEST_LEAD = 7;
/** An ellipsis in place of fewer characters would save too little to be worth the gap. */
const SHORTEST_GAP = 4;

/** Labels that differ within their first characters. Of those that start alike, the words that they share give way. */
export function telling(labels: readonly string[], room = ROOM): string[] {
  const distinct = [...new Set(labels)];
  const byStart = new Map<string, string[]>();
  for (const label of distinct) appendTo(byStart, label.slice(0, room), label);
  if (byStart.size === distinct.length) return [...labels];
  const short = new Map<string, string>();
  const shorten = (alike: readonly (readonly string[])[], from: number, head: string): void => {
    if (alike.length === 1) return void short.set(alike[0].join(''), head + alike[0].slice(from).join(''));
    let fork = from;
    while (alike.every((words) => fork < words.length && words[fork] === alike[0][fork])) fork++;
    const lead = from === 0 && fork > 0 && alike[0][0].length <= LONGEST_LEAD ? 1 : 0;
    const shared = alike[0].slice(from + lead, fork).join('');
    const kept = head + alike[0].slice(from, from + lead).join('') + (shared.length < SHORTEST_GAP ? shared : '…');
    const byWord = new Map<string, (readonly string[])[]>();
    for (const words of alike) appendTo(byWord, words.at(fork) ?? '', words);
    for (const [word, some] of byWord) shorten(some, fork + 1, kept + word);
  };
  shorten(distinct.map(wordsIn), 0, '');
  // A label that is alone, or that the others only continue, differs from them as it is.
  const isClear = (label: string): boolean =>
    byStart.get(label.slice(0, room))?.every((other) => other.startsWith(label)) === true;
  return withEndsInSight(labels.map((label) => (isClear(label) ? label : (short.get(label) ?? label))));
}

/** Labels that fork many times may still part out of sight. Those keep only their start, and go on from where they part. */
function withEndsInSight(labels: readonly string[]): string[] {
  const shared = new Map<string, { readonly first: string; length: number }>();
  for (const label of labels) {
    const start = label.slice(0, CHANGE_ROOM);
    const known = shared.get(start) ?? remember(shared, start, { first: label, length: Infinity });
    if (label !== known.first) known.length = Math.min(known.length, sharedStart(known.first, label));
  }
  return labels.map((label) => {
    const from = shared.get(label.slice(0, CHANGE_ROOM))?.length ?? Infinity;
    return from === Infinity ? label : `${label.slice(0, ROOM / 2)}…${label.slice(from - SHORTEST_GAP)}`.toWellFormed();
  });
}

/** Each word keeps the marks after it, and a capital starts a word too. */
function wordsIn(label: string): string[] {
  return label.split(/(?<=[^\p{L}\p{N}])(?=[\p{L}\p{N}])|(?<=\p{Ll})(?=\p{Lu})/u);
}
