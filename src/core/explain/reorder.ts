import type { Pair } from '../diff/place';
import { childrenOf, isContainer, memberOf, type Path } from '../json/value';
import type { ViewNode } from '../rules/view-node';
import { shownPath } from '../text/path-shapes';
import { ValueText } from './value-text';

const MOST_SHOWN = 6;
const MOST_READ = 1000;
const LONGEST_NAME = 24;

/** How a list's order changed, from the first item that moved, with each record by one value that tells it apart. */
export function describeReorder({ before, after }: Pair, names: Path): string {
  const sides = [before, after].map((list) => (list.size > MOST_READ ? [] : childrenOf(list)));
  const key = tellingKey(sides[1]);
  const [olds, news] = sides.map((items) =>
    items.map((item) => {
      const member = key === undefined ? item : (memberOf<ViewNode>(item, key) ?? item);
      const { text } = new ValueText(member, key === undefined ? names : [...names, key]);
      return text.length > LONGEST_NAME ? `${text.slice(0, LONGEST_NAME).toWellFormed()}…` : text;
    }),
  );
  const from = olds.findIndex((name, at) => name !== news[at]);
  if (from < 0) return 'the order of its items changed';
  const [old, fresh] = [olds, news].map((all) =>
    [
      ...(from > 0 ? ['…'] : []),
      ...all.slice(from, from + MOST_SHOWN),
      ...(all.length > from + MOST_SHOWN ? ['…'] : []),
    ].join(', '),
  );
  return `its order${key === undefined ? '' : ` by ${String(shownPath([key])[0])}`} was ${old} and is ${fresh}`;
}

/** The member whose text differs most among some records. */
function tellingKey(records: readonly ViewNode[]): string | undefined {
  const first = records.at(0);
  if (first?.type !== 'object') return undefined;
  const ranked = childrenOf(first).flatMap((child, index) => {
    if (isContainer(child)) return [];
    const key = first.key(index);
    const distinct = new Set(records.map((record) => memberOf<ViewNode>(record, key)?.text())).size;
    return { key, worth: distinct + (/^[A-Za-z]/.test(child.text()) && child.type === 'string' ? 0.5 : 0) };
  });
  return ranked.sort((a, b) => b.worth - a.worth).at(0)?.key;
}
