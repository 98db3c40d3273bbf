import { type Cause, type Difference, formatOf, isPair, type Pair, type Place } from '../diff/place';
import { spanOf } from '../json/spans';
import { childrenOf, isContainer, memberOf, type Path } from '../json/value';
import { NO_RULES } from '../rules/rule-set';
import { viewOf } from '../rules/view';
import { ViewNode } from '../rules/view-node';
import { shortenIn } from '../scan/samples';
import { shownPath } from '../text/path-shapes';
import { tellingName } from '../text/secret-names';
import { binaryTextOf } from './binary-text';
import type { Change } from './change';
import { labelOf, ValueText } from './value-text';
import { wordRuns } from './word-runs';

/** The note on a change that its group's cause explains. */
export const FOLLOWS = 'it follows from that change';

/** The note on a change whose two values are shortened to one text. */
export const LOOKS_ALIKE = 'the difference is in a part that is shortened here';
/** The note on a change that has no earlier self. */
export const AGAINST_CONTRACT = 'against the accepted records of its endpoint';
/** Two shorter texts fit on a line, and are compared at a glance. */
const LONG_STRING = 60;

const NOTES: Readonly<Record<Exclude<Cause, 'format' | 'order'>, string>> = {
  layout: 'only the way in which the recorder keeps it differs',
  encoding: 'only the encoding differs; what is inside is the same',
  reference: 'it refers to another id than before',
  key: 'only its name differs',
  limit: 'past the limit of a full comparison; the fingerprint says that it differs',
  fingerprint: 'the fingerprints differ, in which ids refer to which or in what the rules select',
};

const FORMAT_WORDS: Readonly<Record<string, string | undefined>> = {
  '': 'JSON',
  lines: 'JSON Lines',
  form: 'a form',
  'unfinished-events': 'unfinished events',
  either: 'of several types',
};

/** A difference as reports show it. It holds on to nothing of its documents. */
export function showChange(file: string, { path, place, cause }: Difference): Change {
  const names = namesOf(place);
  const asValues = showsValues({ place, cause });
  const [old, fresh] =
    cause === 'key'
      ? [place.oldStep, place.step].map((key) => JSON.stringify(shownPath([place.parent?.name ?? '', key ?? ''])[1]))
      : [place.before, place.after].map((node) => node && show(node, names, asValues));
  const detail = cause ? { note: noteOn(place, cause, names) } : detailOf(place, names, old === fresh);
  const nearest = place.after ?? place.parent?.after;
  return {
    file,
    path: shownPath(path),
    ...(old !== undefined && { old }),
    ...(fresh !== undefined && { new: fresh }),
    ...detail,
    ...(nearest && { span: spanOf(nearest) }),
  };
}

/** An id or a time that lost its form reads `<id>` on both sides, so the values themselves are shown. */
export function showsValues({ place, cause }: Pick<Difference, 'place' | 'cause'>): boolean {
  return cause === 'reference' || (isPair(place) && [place.before, place.after].some(isOnePlaceholder));
}

function isOnePlaceholder(node: ViewNode): boolean {
  const [part, ...rest] = isContainer(node) ? [] : node.parts();
  return rest.length === 0 && typeof part === 'object' && (part.kind === 'id' || part.kind === 'time');
}

function show(node: ViewNode, names: Path, showsValue: boolean): string {
  const isSample = showsValue && !isContainer(node);
  const shown = isSample ? new ViewNode(node.view.under(NO_RULES), node.value, NO_RULES.start, node.nesting) : node;
  // A slice of a document's text would keep all of that text in memory.
  return Buffer.from(new ValueText(shown, names, viewOf(node)).text).toString();
}

function detailOf({ before, after }: Place, names: Path, lookAlike: boolean): Pick<Change, 'words' | 'note'> {
  if (!before || !after) return {};
  if (before.type === 'string' && after.type === 'string' && !isOnePlaceholder(before) && !isOnePlaceholder(after)) {
    if (binaryTextOf(before) !== undefined || binaryTextOf(after) !== undefined) return {};
    const [old, fresh] = [before, after].map((node) => shortenIn(viewOf(node), tellingName(names), node.text()));
    if (old !== fresh && Math.max(old.length, fresh.length) >= LONG_STRING) return { words: wordRuns(old, fresh) };
  }
  return lookAlike ? { note: LOOKS_ALIKE } : {};
}

function noteOn(place: Place, cause: Cause, names: Path): string {
  const [old, fresh] = [place.before, place.after].map((node) =>
    node ? (FORMAT_WORDS[formatOf(node)] ?? formatOf(node)) : '',
  );
  if (cause === 'format') return `was ${old}, is ${fresh}`;
  if (cause === 'order') return isPair(place) ? describeReorder(place, names) : '';
  if (cause === 'encoding' && place.opened?.kind === 'streams') return 'it is cut into other pieces';
  return cause === 'encoding' && place.opened?.kind === 'headers'
    ? 'only the order, case or layout of the headers differs'
    : NOTES[cause];
}

/** The names that lead to a place, where a value goes by the label beside it. */
export function namesOf(place: Place): Path {
  const names: string[] = [];
  for (let at = place; at.parent; at = at.parent) {
    const name = labelAt(at) ?? at.step;
    if (typeof name === 'string') names.push(name);
  }
  return names.reverse();
}

function labelAt({ parent, step, after }: Place): string | undefined {
  const holder = after ? parent?.after : parent?.before;
  if (!holder || step === undefined) return undefined;
  if (typeof step === 'number') {
    const isScalarItem = holder.type === 'array' && step < holder.size && !isContainer(holder.child(step));
    return isScalarItem ? labelOf(holder, step) : undefined;
  }
  return labelOf(holder, step);
}

/** A new order is told in one line, so by a few items, each cut short. */
const MOST_SHOWN = 6;
const LONGEST_NAME = 24;
/** Each item is written out to find the first that moved, which a longer list is spared. */
const MOST_READ = 1000;

/** How a list's order changed, from the first item that moved, with each record by one value that tells it apart. */
function describeReorder({ before, after }: Pair, names: Path): string {
  const sides = [before, after].map((list) => (list.size > MOST_READ ? [] : childrenOf(list)));
  const key = tellingKey(sides[1]);
  const [olds, news] = sides.map((items) =>
    items.map((item) => {
      const member = key === undefined ? item : (memberOf<ViewNode>(item, key) ?? item);
      const { text } = new ValueText(member, key === undefined ? names : [...names, labelOf(item, key) ?? key]);
      return text.length > LONGEST_NAME ? `${text.slice(0, LONGEST_NAME).toWellFormed()}…` : text;
    }),
  );
  const from = olds.findIndex((name, at) => name !== news[at]);
  if (from < 0) return 'the order of its items changed';
  const end = from + MOST_SHOWN;
  const gap = (isCut: boolean): string[] => (isCut ? ['…'] : []);
  const [old, fresh] = [olds, news].map((all) =>
    [...gap(from > 0), ...all.slice(from, end), ...gap(all.length > end)].join(', '),
  );
  return `its order${key === undefined ? '' : ` by ${String(shownPath([key])[0])}`} was ${old} and is ${fresh}`;
}

/** The member whose text differs most among some records. Of two that differ as much, a word reads better. */
function tellingKey(records: readonly ViewNode[]): string | undefined {
  const first = records.at(0);
  if (first?.type !== 'object') return undefined;
  const members = childrenOf(first).flatMap((child, index) => {
    if (isContainer(child)) return [];
    const key = first.key(index);
    const distinct = new Set(records.map((record) => memberOf<ViewNode>(record, key)?.text())).size;
    return { key, distinct, isWord: child.type === 'string' && /^[A-Za-z]/.test(child.text()) };
  });
  const most = members.reduce((highest, { distinct }) => Math.max(highest, distinct), 0);
  const best = members.filter(({ distinct }) => distinct === most);
  return (best.find(({ isWord }) => isWord) ?? best.at(0))?.key;
}
