import { appendTo } from '../json/collections';
import { isContainer } from '../json/value';
import { exchangesOf } from '../recorders/exchange';
import type { View } from '../rules/view';
import type { ViewNode } from '../rules/view-node';
import { folderOf } from '../text/file-names';
import { sharedEnds } from '../text/tokens';
import { hashScalar, hashText, mix } from './hashes';

/** A portrait is kept for each file that came or went, and a file's start is enough to know it by. */
const MOST_VALUES = 1000;
/** Every pair is tried up to about 350 files a side; past that the time would grow with their square. */
const MOST_COMPARISONS = 250_000;
/** The share of names and values that makes two files one. Any two recordings of one API have their headers in common. */
const ALIKE = { sameRequests: 0.5, otherRequests: 0.85 };
/** A like name is worth one part in so many of like content: it breaks ties, and seldom makes two files one. */
const NAME_PARTS = { inRank: 2, inLikeness: 5 };

/** What a file is known by under another name. It holds no document. */
export interface Portrait {
  readonly path: string;
  /** What was asked, in order and without ids; empty for a file of no known recorder. */
  readonly endpoints: string;
  readonly urls: string;
  /** The same with each whole URL and body, as digests. */
  readonly asked: string;
  /** Hashes of its first names, and of its first values with their names. */
  readonly names: ReadonlySet<number>;
  readonly values: ReadonlySet<number>;
}

/** What files must share to be tried as a pair, surest first. */
const ROUNDS: readonly { keyOf: (file: Portrait) => string | undefined; mustBeAlike: boolean }[] = [
  { keyOf: ({ path, endpoints, asked }) => (endpoints ? folderOf(path) + asked : undefined), mustBeAlike: false },
  {
    keyOf: ({ path, endpoints, urls }) => (endpoints ? folderOf(path) + endpoints + urls : undefined),
    mustBeAlike: false,
  },
  { keyOf: ({ path, endpoints }) => (endpoints ? folderOf(path) + endpoints : undefined), mustBeAlike: false },
  { keyOf: ({ endpoints, asked }) => (endpoints ? asked : undefined), mustBeAlike: false },
  { keyOf: ({ endpoints }) => endpoints || undefined, mustBeAlike: false },
  { keyOf: ({ path }) => folderOf(path), mustBeAlike: true },
  { keyOf: () => '', mustBeAlike: true },
];

/** The portrait of a file. */
export function portraitOf(path: string, view: View): Portrait {
  const exchanges = exchangesOf(view.document);
  const [names, values] = [new Set<number>(), new Set<number>()];
  const visit = (node: ViewNode, name: number): void => {
    names.add(name);
    if (!isContainer(node)) values.add(mix(name, hashScalar(node)));
    for (let index = 0; index < node.size && values.size < MOST_VALUES; index++)
      visit(node.child(index), node.type === 'object' ? hashText(node.key(index)) : name);
  };
  visit(view.root, 0);
  const [endpoints, urls, asked] = (['endpoint', 'url', 'asked'] as const).map((part) =>
    structuredClone(exchanges.map((each) => each[part]).join('')),
  );
  return { path, endpoints, urls, asked, names, values };
}

/** Pairs files that came with those that went: by their exchanges, then by likeness. It gives old paths by new. */
export function pairRenamed(gone: readonly Portrait[], come: readonly Portrait[]): Map<string, string> {
  const pairs = new Map<string, string>();
  const taken = new Set<Portrait>();
  for (const { keyOf, mustBeAlike } of ROUNDS) {
    const [olds, news] = [gone, come].map((files) => {
      const byKey = new Map<string | undefined, Portrait[]>();
      for (const file of files) if (!taken.has(file)) appendTo(byKey, keyOf(file), file);
      return byKey;
    });
    for (const [key, files] of news) {
      if (key === undefined) continue;
      for (const { old, fresh } of ranked(olds.get(key) ?? [], files, mustBeAlike)) {
        if (taken.has(old) || taken.has(fresh)) continue;
        taken.add(old).add(fresh);
        pairs.set(fresh.path, old.path);
      }
    }
  }
  return pairs;
}

/** Candidate pairs, best first. Where there are too many to try, each file is tried with those near its own rank. */
function ranked(
  olds: readonly Portrait[],
  news: readonly Portrait[],
  mustBeAlike: boolean,
): { old: Portrait; fresh: Portrait }[] {
  const reach = Math.max(1, Math.floor(MOST_COMPARISONS / news.length / 2));
  const scored = news.flatMap((fresh, index) => {
    const middle = Math.floor((index * olds.length) / news.length);
    return olds.slice(Math.max(0, middle - reach), middle + reach).flatMap((old) => {
      const valueShare = shareInCommon(old.values, fresh.values);
      const share = valueShare && (valueShare + shareInCommon(old.names, fresh.names)) / 2;
      const least = old.endpoints === fresh.endpoints ? ALIKE.sameRequests : ALIKE.otherRequests;
      const nameShare = sharedEnds(old.path, fresh.path) / Math.max(old.path.length, fresh.path.length);
      const score = share + (old.urls === fresh.urls ? 1 : 0) + nameShare / NAME_PARTS.inRank;
      const isNear = folderOf(old.path) === folderOf(fresh.path);
      // Two tests that build the same thing look alike. One that moved and asks anew is a different test.
      const isOtherTest = !isNear && old.endpoints !== fresh.endpoints;
      return mustBeAlike && (isOtherTest || share + (isNear ? nameShare / NAME_PARTS.inLikeness : 0) < least)
        ? []
        : { old, fresh, score };
    });
  });
  return scored.sort((a, b) => b.score - a.score);
}

function shareInCommon(a: ReadonlySet<number>, b: ReadonlySet<number>): number {
  let common = 0;
  for (const hash of a) if (b.has(hash)) common++;
  return common / Math.max(a.size, b.size, 1);
}
