// A guess, for explanations and proposals. It never reaches a fingerprint.
import { appendTo } from '../../json/collections';
import { childrenOf, isContainer, memberOf } from '../../json/value';
import { exactly, pathShapeOf } from '../../text/path-shapes';
import { readTime } from '../../text/times';
import type { Effect } from '../rule';
import type { RuledNode } from '../ruled-node';
import { eventReader, isKeepAlive, isStreamFormat, type Slot, type StreamEvent } from './event';

/** Each value of each event is held at once, so this bounds memory. */
const MOST_EVENTS = 20_000;
const CHUNKS_NAME = /chunks|deltas|stream|events/i;
const CHUNK_MEMBERS = ['delta', 'choices', 'candidates', 'done'];
const PIECE_NAME =
  /^(?:(?:output_?|delta_?)?text|content|delta|token|arguments|partial_?json|input|thinking|reasoning\w*|response|completion|generation|transcript)$/i;
/** A name, or an event's kind, that tells pieces of an answer from messages that are whole. */
const SIGN_OF_PIECES = /delta|chunk|^token$|^model(?:_?version)?$|^candidates$|^choices$/i;
const COUNTER_NAME = /^(?:seq|sequence)(?:_?(?:number|num|no|id))?$/i;
const TOTAL_NAME = /tokens|token_?count/i;

/** The names under which a server pads each event, so that its length tells nothing. */
export const PADDING_NAME = /^(?:p|obfuscation)$/;

/** One recording of a stream. */
interface Reading {
  /** Where its keep-alive events stand. */
  readonly pauses: readonly number[];
  readonly events: readonly StreamEvent[];
  /** The scalars that no rule covers or names, by their selector. */
  readonly columns: ReadonlyMap<string, readonly Cell[]>;
}

interface Cell {
  readonly slot: Slot;
  /** Its event's index among `events`. */
  readonly at: number;
}

/** The `streams` effect that two lists call for, if they are one stream that was cut or kept alive in two ways. */
export function guessRecut(name: string, before: RuledNode, after: RuledNode): Effect | undefined {
  if (!mayBeStream(name, before) || !mayBeStream(name, after)) return undefined;
  const readings = [readingOf(before), readingOf(after)];
  const [old, fresh] = readings;
  const text: string[] = [];
  let isRecut = old.pauses.join() !== fresh.pauses.join();
  for (const selector of old.columns.keys()) {
    const [olds, news] = readings.map(({ columns }) => (columns.get(selector) ?? []).map(({ slot }) => slot.text));
    if (news.length === 0 || !readings.some((reading) => hasRun(reading, selector))) continue;
    const changed = olds.filter((piece, at) => piece !== news[at]).length;
    const cutsDiffer = olds.length !== news.length || changed > 1;
    const isSameText = olds.join('') === news.join('') && olds.some((piece) => piece !== '');
    if (!(isSameText && cutsDiffer) && !readings.every((reading) => isNamedAsPieces(reading, selector))) continue;
    text.push(selector);
    isRecut ||= cutsDiffer;
  }
  // A plain list may be a log, in which a heartbeat is data.
  if (!isRecut || (text.length === 0 && !isStreamFormat(after.format))) return undefined;
  const others = [...new Set(readings.flatMap(({ columns }) => [...columns.keys()]))].filter(
    (selector) => !text.includes(selector),
  );
  const filler = others.filter((selector) => readings.every((reading) => isFiller(reading, selector)));
  const running = others.filter(
    (selector) => !filler.includes(selector) && readings.some((reading) => isRunning(reading, selector, text)),
  );
  const named = Object.entries({ text, running, filler }).filter(([, selectors]) => selectors.length > 0);
  return { kind: 'streams', ...Object.fromEntries(named.map(([role, selectors]) => [role, selectors.sort()])) };
}

function mayBeStream(name: string, list: RuledNode): boolean {
  if (list.type !== 'array' || list.isShape || list.unordered || list.size === 0 || list.size > MOST_EVENTS)
    return false;
  if (isStreamFormat(list.format) || CHUNKS_NAME.test(name)) return true;
  // A stream often opens and ends with events of other kinds.
  const middle = list.value.child(list.value.size >> 1);
  return CHUNK_MEMBERS.some((member) => memberOf(middle, member));
}

function readingOf(list: RuledNode): Reading {
  const read = eventReader(list.state.rules, list.format);
  const pauses: number[] = [];
  const events: StreamEvent[] = [];
  const selectors = new Map<string, string>();
  const columns = new Map<string, Cell[]>();
  for (const event of childrenOf(list).map(read)) {
    if (isKeepAlive(event, list.format)) {
      pauses.push(events.length);
      continue;
    }
    for (const [key, slot] of event) {
      const { node, role, path } = slot;
      const isCovered = !isContainer(node) && node.ownParts().some((part) => typeof part !== 'string');
      if (role || isCovered || !(slot.isText || node.type === 'number')) continue;
      const selector = selectors.get(key) ?? exactly(pathShapeOf(path));
      selectors.set(key, selector);
      appendTo(columns, selector, { slot, at: events.length });
    }
    events.push(event);
  }
  return { pauses, events, columns };
}

/** The cells of a column that have one in the event before, each with that one. */
function neighboursIn({ columns }: Reading, selector: string): (readonly [Cell, Cell])[] {
  const cells = columns.get(selector) ?? [];
  return cells
    .slice(1)
    .flatMap((cell, index) => (cells[index].at === cell.at - 1 ? [[cells[index], cell] as const] : []));
}

function hasRun(reading: Reading, selector: string): boolean {
  return neighboursIn(reading, selector).some(([, { slot }]) => slot.isText);
}

/** With other wording, only names can tell that a stream's texts are pieces. */
function isNamedAsPieces({ columns, events }: Reading, selector: string): boolean {
  const first = columns.get(selector)?.at(0);
  if (!first || !PIECE_NAME.test(nameOf(first.slot))) return false;
  return [...events[first.at].values()].some(
    (slot) => SIGN_OF_PIECES.test(nameOf(slot)) || (isKind(slot) && SIGN_OF_PIECES.test(slot.text)),
  );
}

function isKind(slot: Slot): boolean {
  return !isContainer(slot.node) && /^(?:event|type|object)$/.test(nameOf(slot));
}

function nameOf({ path }: Slot): string {
  return String(path.at(-1) ?? '');
}

/** Padding, or a number that only counts the events. A keep-alive event may take a number too. */
function isFiller({ columns, events }: Reading, selector: string): boolean {
  const cells = columns.get(selector) ?? [];
  if (cells.length === 0) return false;
  const name = nameOf(cells[0].slot);
  if (PADDING_NAME.test(name))
    return cells.every(({ slot }) => slot.node.type === 'string' && /^[A-Za-z\d]*$/.test(slot.text));
  const isEventId = selector === '$.id' && events[cells[0].at].has('["data"]');
  const first = Number(cells[0].slot.text);
  return (
    (COUNTER_NAME.test(name) || isEventId) &&
    cells.every(({ slot }, index) => index === 0 || Number(slot.text) > Number(cells[index - 1].slot.text)) &&
    first <= 1
  );
}

/** A time or a count of tokens that grows from one piece of a text to the next. */
function isRunning(reading: Reading, selector: string, text: readonly string[]): boolean {
  const withText = new Set(text.flatMap((each) => reading.columns.get(each) ?? []).map(({ at }) => at));
  const amountOf = ({ slot }: Cell): number =>
    TOTAL_NAME.test(nameOf(slot)) ? Number(slot.text) : (readTime(slot.text) ?? NaN);
  const steps = neighboursIn(reading, selector)
    .filter((cells) => cells.every(({ at }) => withText.has(at)))
    .map(([earlier, later]) => amountOf(later) - amountOf(earlier));
  return steps.some((step) => step > 0) && steps.every((step) => step >= 0);
}
