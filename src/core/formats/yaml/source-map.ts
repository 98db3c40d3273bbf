import { EVENT_ID, SCALAR_STYLE, type ScalarEvent } from 'js-yaml';
import { lastAtMost } from '../../json/collections';
import type { SourceMap } from '../../json/document';
import { bomLength, type Span } from '../../json/input';
import { Ascii } from '../../json/tape';
import { YamlEvents } from './events';
import { JsonPieces, type NodeEvent, startOf } from './pieces';

// One character of a string each, with white space in the first group: folding moves only that.
const JSON_UNIT = /([ ]|\\[nrt])|\\u[\da-f]{4}|\\.|[^]/uy;
const DOUBLE_QUOTED_UNIT = /([ \t\r\n]|\\[ \t\r\nnrt])|\\x..|\\u....|\\U.{8}|\\.|[^]/uy;
const SINGLE_QUOTED_UNIT = /([ \t\r\n])|''|[^]/uy;
const BARE_UNIT = /([ \t\r\n])|[^]/uy;

/** Where each character that is not white space starts and ends, in bytes. */
interface Characters {
  readonly starts: number[];
  readonly ends: number[];
}

/** The way back from JSON to the YAML that it was made of. Few files are asked, so it reads the file again. */
export class YamlSourceMap implements SourceMap {
  private index: PieceIndex | undefined = undefined;

  constructor(
    readonly bytes: Buffer,
    private readonly isYaml11: boolean,
  ) {}

  spanOf(span: Span): Span {
    return this.inFile(this.pieces.spanOf(span));
  }

  spellingOf(span: Span): Span | undefined {
    const found = this.pieces.spellingOf(span);
    return found && this.inFile(found);
  }

  private get pieces(): PieceIndex {
    return (this.index ??= new PieceIndex(this.bytes.toString('utf8', bomLength(this.bytes)), this.isYaml11));
  }

  private inFile({ start, end }: Span): Span {
    const shift = bomLength(this.bytes);
    return { start: start + shift, end: Math.max(start, end) + shift };
  }
}

class PieceIndex {
  private readonly yaml: YamlEvents;
  private readonly json: JsonPieces;
  /** For each piece, where it starts in the JSON and which bytes of the YAML spell it. */
  private readonly offsets: number[] = [];
  private readonly spans: Span[] = [];
  private readonly aligned = new Map<number, readonly [json: Characters, yaml: Characters]>();

  constructor(text: string, isYaml11: boolean) {
    this.yaml = new YamlEvents(text, isYaml11);
    this.json = new JsonPieces(this.yaml);
    let offset = 0;
    let units = 0;
    let bytes = 0;
    const bytesUpTo = (padded: number): number => {
      const to = this.yaml.unpadded(padded);
      if (to > units) bytes += Buffer.byteLength(text.slice(units, to));
      units = Math.max(units, to);
      return bytes;
    };
    this.json.pieces.forEach((piece, index) => {
      const [start, end] = this.extentOf(this.json.nodes[index]);
      this.offsets.push(offset);
      this.spans.push({ start: bytesUpTo(start), end: bytesUpTo(end) });
      offset += Buffer.byteLength(piece);
    });
  }

  spanOf(span: Span): Span {
    const [first, last] = [lastAtMost(this.offsets, span.start), lastAtMost(this.offsets, span.end - 1)];
    return this.spellingOf(span) ?? { start: this.spans[first].start, end: this.spans[last].end };
  }

  spellingOf({ start, end }: Span): Span | undefined {
    const [first, last] = [lastAtMost(this.offsets, start), lastAtMost(this.offsets, end - 1)];
    const node = this.json.nodes[first];
    const isInside = first === last && start > this.offsets[first] && node?.type === EVENT_ID.SCALAR;
    return isInside ? this.within(first, node, start, end) : undefined;
  }

  /** The nth character of a string is the nth of its scalar. Bytes in base64 have no such match. */
  private within(index: number, scalar: ScalarEvent, start: number, end: number): Span | undefined {
    let sides = this.aligned.get(index);
    if (!sides) {
      const { original } = this.yaml;
      const written = original.slice(this.yaml.unpadded(scalar.valueStart), this.yaml.unpadded(scalar.valueEnd));
      const isDouble = scalar.style === SCALAR_STYLE.DOUBLE_QUOTED;
      const unit = isDouble ? DOUBLE_QUOTED_UNIT : isQuoted(scalar) ? SINGLE_QUOTED_UNIT : BARE_UNIT;
      const inner = isQuoted(scalar) ? written : written.trimStart();
      sides = [
        charactersOf(this.json.pieces[index].slice(1, -1), JSON_UNIT, this.offsets[index] + 1),
        charactersOf(inner, unit, this.spans[index].start + (isQuoted(scalar) ? 1 : 0)),
      ];
      this.aligned.set(index, sides);
    }
    const [json, yaml] = sides;
    if (json.starts.length !== yaml.starts.length || json.starts.length === 0) return undefined;
    return { start: yaml.starts[lastAtMost(json.starts, start)], end: yaml.ends[lastAtMost(json.starts, end - 1)] };
  }

  /** Punctuation and empty scalars have no extent, and so stand where the piece before them ends. */
  private extentOf(node: NodeEvent | undefined): readonly [start: number, end: number] {
    if (!node || startOf(node) < 0) return [0, 0];
    if (node.type !== EVENT_ID.SCALAR) return [startOf(node), node.type === EVENT_ID.ALIAS ? node.anchorEnd : 0];
    if (isQuoted(node)) return [node.valueStart - 1, node.valueEnd + 1];
    const written = this.yaml.text.slice(node.valueStart, node.valueEnd);
    return [node.valueEnd - written.trimStart().length, node.valueStart + written.trimEnd().length];
  }
}

function isQuoted({ style }: ScalarEvent): boolean {
  return style === SCALAR_STYLE.SINGLE_QUOTED || style === SCALAR_STYLE.DOUBLE_QUOTED;
}

function charactersOf(text: string, unit: RegExp, from: number): Characters {
  const characters: Characters = { starts: [], ends: [] };
  let offset = from;
  for (let at = 0; at < text.length;) {
    const start = offset;
    // Most characters stand for themselves in every style, and need no search.
    const code = text.charCodeAt(at);
    unit.lastIndex = at;
    const match =
      code > Ascii.Space && code !== Ascii.Apostrophe && code < 0x80 && code !== Ascii.Backslash
        ? null
        : unit.exec(text);
    at += match ? match[0].length : 1;
    offset += match ? Buffer.byteLength(match[0]) : 1;
    if (match?.at(1) !== undefined) continue;
    characters.starts.push(start);
    characters.ends.push(offset);
  }
  return characters;
}
