import { formatOf } from '../diff/content-form';
import { type Cause, type Difference, isPair, type Pair, type Place } from '../diff/place';
import { spanOf } from '../json/spans';
import { isContainer, type Path } from '../json/value';
import { NO_RULES } from '../rules/rule-set';
import { View, ViewNode } from '../rules/view';
import { shortenString, tellingName } from '../text/secrets';
import type { Change } from './change';
import { labelOf, ValueText } from './value-text';
import { wordRuns } from './word-runs';

const LONG_STRING = 60;
const SHORT_NAME = 12;
const BINARY = /^(?=.{0,255}\d)[\w+/=-]{256}/;
const SMALL_RECORD = 16;

type Detail = Pick<Change, 'words' | 'note'>;

const NOTES: Readonly<Record<Exclude<Cause, 'format'>, string>> = {
  encoding: 'only the encoding differs; what is inside is the same',
  reference: 'it refers to another id than before',
  order: 'the order of its items changed',
  limit: 'past the limit of a full comparison; the fingerprint says that it differs',
  fingerprint: 'the fingerprints differ, in which ids refer to which or in what the rules select',
};

const FORMAT_WORDS: Readonly<Record<string, string>> = {
  '': 'JSON',
  lines: 'JSON Lines',
  form: 'a form',
  events: 'events',
  'unfinished-events': 'unfinished events',
};

/** A difference as reports show it. It holds on to nothing of its documents. */
export function showChange(file: string, { path, place, cause }: Difference): Change {
  const name = secretLabel(place) ?? tellingName(path);
  const [old, fresh] = [place.before, place.after].map((node) => node && show(node, name, cause));
  const { words, note }: Detail = !isPair(place)
    ? {}
    : cause
      ? { note: noteOn(place, cause) }
      : detailOf(place, name, old === fresh);
  const nearest = place.after ?? place.parent?.after;
  return {
    file,
    path: shownPath(path),
    ...(old !== undefined && { old }),
    ...(fresh !== undefined && { new: fresh }),
    ...(words && { words }),
    ...(note !== undefined && { note }),
    ...(nearest && { span: spanOf(nearest) }),
  };
}

/** A path with any secret in its names shortened. */
export function shownPath(path: Path): Path {
  return path.map((step) =>
    typeof step === 'string' && step.length > SHORT_NAME ? copyOf(shortenString('', step)) : step,
  );
}

/** A slice of a document's text would keep all of that text in memory. */
function copyOf(text: string): string {
  return text.length > SHORT_NAME ? structuredClone(text) : text;
}

function show(node: ViewNode, name: string, cause: Cause | undefined): string {
  // Under the rules both sides of a broken reference read `<id>`, so the ids themselves are shown.
  const shown =
    cause === 'reference' && !isContainer(node)
      ? new ViewNode(new View(node.view.document, NO_RULES), node.value, NO_RULES.start, node.nesting)
      : node;
  return copyOf(new ValueText(shown, name).text);
}

function detailOf({ before, after }: Pair, name: string, lookAlike: boolean): Detail {
  if (before.type === 'string' && after.type === 'string') {
    const [old, fresh] = [before, after].map((node) => shortenString(name, node.text()));
    if (BINARY.test(old) && BINARY.test(fresh)) return { note: 'packed content that could not be opened differs' };
    if (old !== fresh && Math.max(old.length, fresh.length) >= LONG_STRING) return { words: wordRuns(old, fresh) };
  }
  return lookAlike ? { note: 'the difference is in a part that is shortened here' } : {};
}

function noteOn({ before, after, opened }: Pair, cause: Cause): string {
  if (cause === 'format') return `was ${FORMAT_WORDS[formatOf(before)]}, is ${FORMAT_WORDS[formatOf(after)]}`;
  return cause === 'encoding' && opened === 'headers'
    ? 'only the order, case or layout of the headers differs'
    : NOTES[cause];
}

function secretLabel({ parent, step, after }: Place): string | undefined {
  const holder = after ? parent?.after : parent?.before;
  if (!parent || !holder) return undefined;
  if (step === undefined) return secretLabel(parent);
  if (typeof step === 'number') return step < holder.size ? labelOf(holder, step) : undefined;
  for (let index = 0; index < Math.min(holder.size, SMALL_RECORD); index++)
    if (holder.key(index) === step) return labelOf(holder, index);
  return undefined;
}
