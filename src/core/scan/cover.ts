import { childrenOf, isContainer } from '../json/value';
import type { Field } from '../recording/field';
import type { Part } from '../rules/parts';
import type { Rule } from '../rules/rule';
import { KIND_BITS } from '../rules/rule-set';
import type { View } from '../rules/view';
import { ViewNode } from '../rules/view-node';
import type { Piece, Sign } from '../signals/signal';

const WHOLE_BITS = KIND_BITS.mask | KIND_BITS.shape;

/** What the real fingerprint hides. A rule that would match inside an unopened body hides nothing. */
export class Cover {
  private readonly headerNodes = new WeakMap<Field, Map<number, ViewNode>>();
  private last: { readonly node: ViewNode; readonly hidden: HiddenText | undefined } | undefined = undefined;

  constructor(private readonly view: View) {}

  /** Whether someone has said that this field is data. */
  keeps(field: Field): boolean {
    if (field.state.has('keep')) return true;
    return field.unopenedAbove?.unopened?.kind === 'headers' && (this.nodeOf(field)?.state.has('keep') ?? false);
  }

  /** The rules that say so. */
  keepers(field: Field): Set<Rule> {
    const states = this.keeps(field) ? [field.state, this.nodeOf(field)?.state] : [];
    return new Set(states.flatMap((state) => state?.rules.filter(({ kind }) => kind === 'keep') ?? []));
  }

  /** Whether nothing of a value is left in the fingerprint. */
  hidesAll(field: Field): boolean {
    if (this.view.rules.start.reach === 0) return false;
    const node = this.nodeOf(field);
    return !node || (node.state.effects & WHOLE_BITS) !== 0 || this.hiddenText(node)?.isAll === true;
  }

  /** Whether the fingerprint holds still when a value, or the piece of it that a sign names, moves. */
  hides(field: Field, sign?: Pick<Sign, 'piece' | 'effect'>): boolean {
    if (this.hidesAll(field)) return true;
    const node = this.view.rules.start.reach === 0 ? null : this.nodeOf(field);
    const hidden = node && this.hiddenText(node);
    if (!hidden) return false;
    if (sign?.effect.kind === 'signedUrls') return hidden.hasSignature;
    const { piece } = sign ?? {};
    if (node.value.text() === field.text)
      return piece ? hidden.overlaps(piece) : sign !== undefined && hidden.leavesNoNumber;
    return hidden.holds(piece ? field.text.slice(piece.start, piece.end) : field.text);
  }

  /** Whether a value is an id that a rule selects here, and that is followed from here. */
  leadsId(field: Field): boolean {
    const node = this.view.ids.has(field.text) && !field.unopenedAbove ? this.nodeOf(field) : undefined;
    return node?.datedBy !== undefined || (node?.state.has('ids') ?? false);
  }

  /** Whether a rule that makes this field an id would take effect: `deny`, `mask` and `patterns` come first. */
  canNumber(field: Field): boolean {
    if (this.view.rules.start.reach === 0) return true;
    const node = this.nodeOf(field);
    if (!node || node.state.effects & WHOLE_BITS || isDenied(field) || (field.unopenedAbove && node.state.has('ids')))
      return false;
    const isWhole = (part: Part): boolean =>
      typeof part === 'string' || (part.kind === 'id' && (part.original === field.text || !field.state.has('ids')));
    return this.partsOnceOpened(field).every(isWhole);
  }

  /** Whether rules that do not reach a field now would hide it once the headers or body that hold it are opened. */
  hidesOnceOpened(field: Field): boolean {
    return isDenied(field) || this.partsOnceOpened(field).some((part) => typeof part !== 'string');
  }

  private partsOnceOpened({ value, state, nesting }: Field): readonly Part[] {
    const node = new ViewNode(this.view, value, state, nesting);
    return isContainer(node) ? [] : node.parts();
  }

  /** The fingerprint's node for a field, or for the unopened text that holds it; `null` where it is denied. */
  private nodeOf(field: Field): ViewNode | null {
    if (field.node !== undefined) return field.node;
    const { parent, unopenedAbove } = field;
    const above = parent ? this.nodeOf(parent) : undefined;
    if (above === undefined) return (field.node = this.view.root);
    if (!above || above.state.effects & WHOLE_BITS || !isContainer(above)) return (field.node = above);
    if (!unopenedAbove) return (field.node = field.state.has('deny') ? null : above.datedChild(field.index));
    if (unopenedAbove.unopened?.kind !== 'headers' || isContainer(field.source)) return (field.node = above);
    // Rules see unopened headers as they are written, so a header is found by where it starts.
    let nodes = this.headerNodes.get(unopenedAbove);
    if (!nodes) this.headerNodes.set(unopenedAbove, (nodes = scalarsByOffset(above, new Map())));
    return (field.node = nodes.get(field.source.start) ?? null);
  }

  /** Fields come in order, so the findings in one string or body follow each other. */
  private hiddenText(node: ViewNode): HiddenText | undefined {
    if (this.last?.node === node) return this.last.hidden;
    const parts = isContainer(node) ? [] : node.parts();
    const hidden = parts.some((part) => typeof part !== 'string')
      ? new HiddenText(parts, node.value.text())
      : undefined;
    this.last = { node, hidden };
    return hidden;
  }
}

function isDenied(field: Field | undefined): boolean {
  for (let at = field; at; at = at.parent) if (at.state.has('deny')) return true;
  return false;
}

function scalarsByOffset(node: ViewNode, nodes: Map<number, ViewNode>): Map<number, ViewNode> {
  if (!isContainer(node.source)) nodes.set(node.source.start, node);
  else for (const child of childrenOf(node)) scalarsByOffset(child, nodes);
  return nodes;
}

const WORD = /[A-Za-z\d]+/g;

/** A string of which the rules hide some parts. */
class HiddenText {
  readonly hasSignature: boolean;
  private mask: Uint8Array | undefined = undefined;
  private words: { readonly hidden: Set<string>; readonly shown: Set<string> } | undefined = undefined;

  constructor(
    private readonly parts: readonly Part[],
    private readonly text: string,
  ) {
    this.hasSignature = parts.some((part) => typeof part !== 'string' && part.kind === 'signature');
  }

  /** Whether nothing of it is left. */
  get isAll(): boolean {
    return this.parts.every((part) => typeof part !== 'string');
  }

  /** Whether what is left is too plain to move, like the `req_` of an id. */
  get leavesNoNumber(): boolean {
    return this.parts.every((part) => typeof part !== 'string' || !/\d\d/.test(part));
  }

  /** Whether a rule hides this stretch of the string, or some of it. */
  overlaps({ start, end }: Piece): boolean {
    // A signature is cut from the middle of its query, so offsets after it are lost.
    if (this.hasSignature) return this.holds(this.text.slice(start, end));
    if (!this.mask) {
      this.mask = new Uint8Array(this.text.length);
      let at = 0;
      for (const part of this.parts) {
        const { length } = typeof part === 'string' ? part : part.original;
        if (typeof part !== 'string') this.mask.fill(1, at, at + length);
        at += length;
      }
    }
    return this.mask.subarray(start, end).includes(1);
  }

  /** Whether a value that stands somewhere in the string is hidden: a word of it is, and shows nowhere. */
  holds(value: string): boolean {
    const { hidden, shown } = (this.words ??= {
      hidden: new Set(
        this.parts.flatMap((part) => (typeof part === 'string' ? [] : (part.original.match(WORD) ?? []))),
      ),
      shown: new Set(this.parts.flatMap((part) => (typeof part === 'string' ? (part.match(WORD) ?? []) : []))),
    });
    return (value.match(WORD) ?? []).some((word) => hidden.has(word) && !shown.has(word));
  }
}
