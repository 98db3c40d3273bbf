import { type Format, isContainer, type Path, type Value, wrappingKey } from '../../json/value';
import { readTime } from '../../text/times';
import type { Effect, Rule } from '../rule';
import { RuleState } from '../rule-set';
import { type RuledNode, stateBelow } from '../ruled-node';

/** The options of a `streams` rule. Where two name one value, the first has the say. */
const ROLES = ['text', 'running', 'filler'] as const;
const KEEP_ALIVE = /^(?:ping|keep[-_]?alive|heartbeat)$/i;
const KIND_NAME = /^(?:event|type|kind|event_?type)$/i;

/** The member under which an event has its comments. */
export const COMMENTS = ':';

/** One value in an event, which may be a container. */
export interface Slot {
  readonly path: Path;
  /** The key of the slot that holds it. */
  readonly parentKey: string;
  readonly node: RuledNode;
  readonly role: (typeof ROLES)[number] | undefined;
  /** Equal for values that are equal under the rules, children aside. Of one with a role it has only the type. */
  readonly form: string;
  /** A scalar's text, as it was sent. */
  readonly text: string;
  /** Whether it was sent as text, whatever that decodes to. */
  readonly isText: boolean;
}

/** All the values of one event but its comments, by a key that stands for their path. */
export type StreamEvent = ReadonlyMap<string, Slot>;

/** Whether a format is that of a list whose items were sent one after another. */
export function isStreamFormat(format: Format | undefined): boolean {
  return isServerSent(format) || format === 'eventstream' || format === 'ndjson';
}

/** Whether a format is that of server-sent events. */
export function isServerSent(format: Format | undefined): boolean {
  return format === 'events' || format === 'unfinished-events';
}

/** Reads the items of a list in some format as events, with the roles that the `streams` among some effects give. */
export function eventReader(effects: readonly Effect[], format: Format | undefined): (item: RuledNode) => StreamEvent {
  const roles = new Map<Rule, Slot['role']>();
  for (const role of ROLES)
    for (const selector of effects.flatMap((effect) => effect[role] ?? []))
      roles.set({ kind: 'streams', selector }, role);
  const start = RuleState.start([...roles.keys()]);
  const isSent = isServerSent(format);
  return (item) => {
    const slots = new Map<string, Slot>();
    const visit = (node: RuledNode, state: RuleState, path: Path, parentKey: string): void => {
      const key = JSON.stringify(path);
      const named = node.isShape || state.rules.length === 0 ? undefined : roles.get(state.rules[0]);
      const piece = pieceIn(node.source, isSent && path.length === 1);
      if (named === 'text' && piece !== undefined) {
        const form = `text ${node.state.effects}`;
        slots.set(key, { path, parentKey, node, role: 'text', form, text: piece, isText: true });
        return;
      }
      const isValue = node.type === 'string' || node.type === 'number';
      const role = isValue && named !== 'text' ? named : undefined;
      const text = piece ?? (isContainer(node) ? '' : node.value.text());
      slots.set(key, {
        path,
        parentKey,
        node,
        role,
        form: role ? node.type : formOf(node),
        text,
        isText: piece !== undefined,
      });
      for (let index = 0, { size } = node; index < size; index++) {
        const step = node.step(index);
        if (isSent && node === item && step === COMMENTS) continue;
        visit(node.child(index), stateBelow(state, node, step), [...path, step], key);
      }
    };
    visit(item, start, [], '');
    return slots;
  };
}

/** An event's data is decoded wherever it can be, but a piece such as `[1]` is text all the same. */
function pieceIn(source: Value, isData: boolean): string | undefined {
  if (source.type === 'string') return source.text();
  const { type, wrapping, host } = source;
  const isPlainJson = isData && type === 'array' && wrapping?.extraStrings === 0 && !wrapping.packing && !source.format;
  return isPlainJson ? host?.text() : undefined;
}

function formOf(node: RuledNode): string {
  if (isContainer(node))
    return `${node.type} ${node.format ?? ''} ${wrappingKey(node)} ${node.type === 'array' ? node.size : ''}`;
  const parts = node
    .ownParts()
    .map((part) => (typeof part === 'string' || part.kind === 'id' ? part : [part.kind, part.label]));
  return node.type + JSON.stringify(parts);
}

/** Whether an event only keeps the connection open: it is a comment, or a ping that tells nothing but the time. */
export function isKeepAlive(event: StreamEvent, format: Format | undefined): boolean {
  if (event.size === 1) return isServerSent(format);
  const scalars = [...event.values()].filter(({ node, role }) => role !== undefined || !isContainer(node));
  const saysSo = ({ path, text }: Slot): boolean =>
    path.length <= 2 && KIND_NAME.test(String(path.at(-1))) && KEEP_ALIVE.test(text);
  const saysNothing = ({ role, text }: Slot): boolean =>
    text === '' || (role !== 'text' && (role === 'filler' || KEEP_ALIVE.test(text) || readTime(text) !== undefined));
  return scalars.some(saysSo) && scalars.every(saysNothing);
}
