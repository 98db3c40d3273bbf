import { spanOf } from '../json/spans';
import { isContainer } from '../json/value';
import { NO_RULES } from '../rules/rule-set';
import { View, ViewNode } from '../rules/view';
import type { Change } from './change';
import { formatOf } from './content-form';
import { type Cause, type Difference, isPair, type Pair, type Place } from './place';
import { shortenString, tellingName } from './secret-text';
import { labelOf, ValueText } from './value-text';
import { wordRuns } from './words';

const LONG_STRING = 60;
const SMALL_RECORD = 16;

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
  const words = !cause && isPair(place) ? wordsOf(place, name) : undefined;
  const hidden = old === fresh && !words ? 'the difference is in a part that is shortened here' : undefined;
  const note = cause && isPair(place) ? noteOn(place, cause) : hidden;
  const nearest = place.after ?? place.parent?.after;
  return {
    file,
    path: path.map((step) => (typeof step === 'string' ? structuredClone(shortenString('', step)) : step)),
    ...(old !== undefined && { old }),
    ...(fresh !== undefined && { new: fresh }),
    ...(words && { words }),
    ...(note !== undefined && { note }),
    ...(nearest && { span: spanOf(nearest) }),
  };
}

function show(node: ViewNode, name: string, cause: Cause | undefined): string {
  // Under the rules both sides of a broken reference read `<id>`, so the ids themselves are shown.
  const shown = cause === 'reference' && !isContainer(node) ? new ViewNode(new View(node.view.document, NO_RULES), node.value, NO_RULES.start, node.nesting) : node;
  return structuredClone(new ValueText(shown, name).text);
}

function wordsOf({ before, after }: Pair, name: string): Change['words'] {
  if (before.type !== 'string' || after.type !== 'string') return undefined;
  const [old, fresh] = [before, after].map((node) => shortenString(name, node.text()));
  return old !== fresh && Math.max(old.length, fresh.length) >= LONG_STRING ? wordRuns(old, fresh) : undefined;
}

function noteOn({ before, after, opened }: Pair, cause: Cause): string {
  if (cause === 'format') return `was ${FORMAT_WORDS[formatOf(before)]}, is ${FORMAT_WORDS[formatOf(after)]}`;
  return cause === 'encoding' && opened === 'headers' ? 'only the order, case or layout of the headers differs' : NOTES[cause];
}

function secretLabel({ parent, step, after }: Place): string | undefined {
  const holder = after ? parent?.after : parent?.before;
  if (!holder) return undefined;
  if (typeof step === 'number') return step < holder.size ? labelOf(holder, step) : undefined;
  for (let index = 0; index < Math.min(holder.size, SMALL_RECORD); index++) if (holder.key(index) === step) return labelOf(holder, index);
  return undefined;
}
