import { bytesOf } from '../fingerprint/byte-sink';
import { ViewWriter } from '../fingerprint/view-writer';
import type { JsonDocument } from '../json/document';
import { childrenOf, isContainer } from '../json/value';
import { NO_RULES } from '../rules/rule-set';
import { View } from '../rules/view';
import type { ViewNode } from '../rules/view-node';
import { align } from './align/align';
import { type Items, Pairing, sliceOf } from './align/pairing';
import { members } from './children';
import { Likeness, sameScalar } from './likeness';
import { DEFAULT_LIMITS, isPair } from './place';

/** An RFC 6902 patch that turns one document into the other, rules aside, with exact numbers and nothing shortened. */
export function jsonPatchText(before: JsonDocument, after: JsonDocument): string {
  const [old, fresh] = [new View(before, NO_RULES), new View(after, NO_RULES)];
  const patch = new Patch(new Likeness(fresh));
  patch.compare('', old.root, fresh.root);
  return patch.operations.length === 0 ? '[]\n' : `[\n  ${patch.operations.join(',\n  ')}\n]\n`;
}

class Patch {
  readonly operations: string[] = [];

  constructor(private readonly likeness: Likeness) {}

  compare(pointer: string, before: ViewNode, after: ViewNode): void {
    if (this.likeness.identical(before, after)) return;
    if (before.type !== after.type || (!isContainer(after) && !sameScalar(before, after)))
      this.write('replace', pointer, after);
    else if (after.type === 'array') this.compareItems(pointer, before, after);
    else if (after.type === 'object') {
      for (const place of members({ parent: undefined, step: undefined, name: '', before, after })) {
        const inner = `${pointer}/${String(place.step).replaceAll('~', '~0').replaceAll('/', '~1')}`;
        if (isPair(place)) this.compare(inner, place.before, place.after);
        else this.write(place.after ? 'add' : 'remove', inner, place.after);
      }
    }
  }

  /** Goes from left to right, so that all before `to` is final. An item that moved is removed and added. */
  private compareItems(pointer: string, before: ViewNode, after: ViewNode): void {
    let start = 0;
    const shortest = Math.min(before.size, after.size);
    while (start < shortest && this.likeness.identical(before.child(start), after.child(start))) start++;
    const pairing = this.pair(sliceOf(before, start, before.size - start), sliceOf(after, start, after.size - start));
    let [from, to] = [start, start];
    const advance = (oldEnd: number, newEnd: number): void => {
      for (; from < oldEnd; from++) this.write('remove', `${pointer}/${to}`);
      for (; to < newEnd; to++) this.write('add', `${pointer}/${to}`, after.child(to));
    };
    for (const kept of pairing.longestInOrder()) {
      advance(start + kept, start + pairing.forward[kept]);
      this.compare(`${pointer}/${to}`, before.child(from++), after.child(to++));
    }
    advance(before.size, after.size);
  }

  private pair(before: Items, after: Items): Pairing {
    const size = Math.max(before.size, after.size);
    return size > 1 && size <= DEFAULT_LIMITS.alignedItems
      ? align(before, after, this.likeness).pairing
      : Pairing.byPosition(before, after);
  }

  private write(op: string, pointer: string, value?: ViewNode): void {
    this.operations.push(`{"op":"${op}","path":${JSON.stringify(pointer)}${value ? `,"value":${jsonOf(value)}` : ''}}`);
  }
}

/** A node's canonical JSON text, where no rule is in play. JSON Lines is an array. */
export function jsonOf(node: ViewNode): string {
  if (node.format === 'lines') return `[${childrenOf(node).map(jsonOf).join()}]`;
  return bytesOf((sink) => new ViewWriter(sink, node.view, undefined).write(node)).toString();
}
