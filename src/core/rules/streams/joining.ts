// What a `streams` rule does. It enters fingerprints, so changing it takes a new lock version.
import {
  builtArray,
  builtObject,
  builtScalar,
  builtString,
  childrenOf,
  type Format,
  type Path,
  somewhereIn,
  type Value,
  withFormat,
} from '../../json/value';
import type { Effect } from '../rule';
import type { RuledNode } from '../ruled-node';
import { COMMENTS, eventReader, isKeepAlive, isServerSent, type Slot, type StreamEvent } from './event';

/** What only the first piece of a text tells: who speaks, or which tool is called. */
const OPENS = /^(?:role|name|id|type)$/;
/** What only its last piece tells. */
const CLOSES = /^(?:finish|stop|done)_?reason$/i;

/** An event that stays. */
interface Kept {
  readonly index: number;
  readonly item: RuledNode;
  readonly event: StreamEvent;
}

/** Events that follow each other and carry one text. */
interface Run {
  /** The first event, and each that tells more than the one before it. */
  readonly kept: Kept[];
  /** By a slot's key: its pieces joined, and the latest of its running values. */
  readonly texts: Map<string, string>;
  readonly latest: Map<string, Value>;
}

/**
 * The events that are left of a stream, by their indices in it. The first of each run has the run's whole text. A later
 * one stays, with no text, only if it differs from the one before it in something else.
 */
export function joinStream(
  items: ReadonlyMap<number, RuledNode>,
  effects: readonly Effect[],
  format: Format | undefined,
): Map<number, Value> {
  const read = eventReader(effects, format);
  const runs: Run[] = [];
  for (const [index, item] of items) {
    const event = read(item);
    if (isKeepAlive(event, format)) continue;
    let run = runs.at(-1);
    if (!run || !continues(run, event)) runs.push((run = { kept: [], texts: new Map(), latest: new Map() }));
    const previous = run.kept.at(-1)?.event;
    if (!previous || !areAlike(previous, event)) run.kept.push({ index, item, event });
    for (const [key, { role, text, node }] of event) {
      if (role === 'text') run.texts.set(key, (run.texts.get(key) ?? '') + text);
      if (role === 'running') run.latest.set(key, node.value);
    }
  }
  return new Map(runs.flatMap((run) => run.kept.map((kept) => [kept.index, rewritten(kept, run, format)] as const)));
}

function areAlike(a: StreamEvent, b: StreamEvent): boolean {
  return a.size === b.size && [...a].every(([key, { form }]) => b.get(key)?.form === form);
}

/** Whether an event carries on a run's text, and not that of another speaker, block or call. */
function continues({ kept, texts }: Run, event: StreamEvent): boolean {
  const previous = kept[kept.length - 1].event;
  const pieces = [...event].filter(([, { role }]) => role === 'text');
  if (pieces.length === 0 || pieces.length !== texts.size || pieces.some(([key]) => !texts.has(key))) return false;
  // Where an event has room for two texts, such as reasoning and an answer, their turns count.
  const takesTurn = pieces.some(([key, { text }]) => text !== '' && texts.get(key) === '');
  if (takesTurn && [...texts.values()].some((text) => text !== '')) return false;

  const [gone, come] = [onlyIn(previous, event), onlyIn(event, previous)];
  const nameOf = ({ path }: Slot): string => String(path.at(-1));
  const isClosing = come.some(([, slot]) => CLOSES.test(nameOf(slot)));
  return (
    gone.every(([key, slot]) => OPENS.test(nameOf(slot)) && (event.get(key)?.node.type ?? 'null') === 'null') &&
    come.every(([, { parentKey }]) => isClosing && pieces.every(([, piece]) => piece.parentKey !== parentKey))
  );
}

/** The values that one event has and another lacks, or has otherwise. A null says no more than a gap. */
function onlyIn(event: StreamEvent, other: StreamEvent): [key: string, slot: Slot][] {
  return [...event].filter(
    ([key, { node, role, form }]) =>
      node.type !== 'null' && role !== 'running' && role !== 'filler' && other.get(key)?.form !== form,
  );
}

/** A value to put at a path, or none to take a member out. */
type Edit = readonly [path: Path, value: Value | undefined];

function rewritten(kept: Kept, run: Run, format: Format | undefined): Value {
  const edits = [...kept.event].flatMap(([key, { path, role, node }]): Edit[] => {
    const origin = somewhereIn(node.source);
    if (role === 'text') return [[path, builtString(kept === run.kept[0] ? (run.texts.get(key) ?? '') : '', origin)]];
    if (role === 'filler') return [[path, builtScalar(node.type, node.type === 'number' ? '0' : '', origin)]];
    return role === 'running' ? [[path, run.latest.get(key)]] : [];
  });
  if (isServerSent(format)) edits.push([[COMMENTS], undefined]);
  return edited(kept.item, edits, 0) ?? kept.item.source;
}

function edited(node: RuledNode, edits: readonly Edit[], depth: number): Value | undefined {
  if (edits.length === 0 || node.isShape) return node.source;
  if (edits[0][0].length === depth) return edits[0][1];
  const { value } = node;
  const nodes = new Map(childrenOf(node).map((child, index) => [node.step(index), child]));
  const members = childrenOf(value).flatMap((source, index) => {
    const step = value.type === 'object' ? value.key(index) : index;
    const child = nodes.get(step);
    const own = edits.filter(([path]) => path[depth] === step);
    const result = child ? edited(child, own, depth + 1) : source;
    return result ? [[String(step), result] as const] : [];
  });
  const items = members.map(([, item]) => item);
  const built = value.type === 'object' ? builtObject(members, value) : builtArray(items, value);
  return withFormat(built, value.format, value.wrapping);
}
