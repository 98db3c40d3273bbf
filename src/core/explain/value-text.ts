import { childrenOf, isContainer, type Path, scalarText } from '../json/value';
import { reveal } from '../rules/opening';
import { partsText } from '../rules/parts';
import type { ViewNode } from '../rules/view-node';
import { describeBinary } from '../text/binary-text';
import { shownPath } from '../text/path-shapes';
import { isSecretName, secrecyOf, tellingName } from '../text/secret-names';
import { shortenString } from '../text/secrets';

const LONGEST_VALUE = 4000;
const SHORTEST_CUT = 200;
const SMALL_RECORD = 16;
const LABEL_KEY = /^@?(?:\w*(?:name|key)|id|field|label|param(?:eter)?|variable|path|header)$/i;
const VALUE_KEY = /^(?:@?\w*values?|#text|val|data|content|default)$/i;

/** Writes a value for a report: canonical JSON with headers and bodies opened, and secrets and great length cut. */
export class ValueText {
  readonly text: string;
  /** Whether anything was shortened. */
  shortened = false;
  private room = LONGEST_VALUE;

  /** `names` lead to the value, and say what it is; see `tellingName`. */
  constructor(node: ViewNode, names: Path) {
    this.text = this.write(node, names);
  }

  private write(given: ViewNode, names: Path): string {
    const opened = reveal(String(names.at(-1) ?? ''), given);
    // A URL and a token read better as they are written.
    const node = opened && opened.effect.as !== 'url' && opened.effect.as !== 'jwt' ? opened.node : given;
    const binary = binaryTextOf(node);
    if (binary !== undefined && secrecyOf(tellingName(names)) === undefined) return this.spend(JSON.stringify(binary));
    if (!isContainer(node)) return this.spend(this.scalar(node, tellingName(names)));
    const pieces: string[] = [];
    const keyed = node.type === 'object';
    this.room -= 2;
    for (let index = 0, { size } = node; index < size; index++) {
      if (this.room <= 0) {
        this.shortened = true;
        pieces.push(keyed ? `"…":"${size - index} more"` : `"… ${size - index} more"`);
        break;
      }
      const key = keyed ? this.spend(`${this.key(partsText(node.keyParts(index) ?? [node.key(index)]), names)}:`) : '';
      const name = labelOf(node, index) ?? (keyed ? node.key(index) : undefined);
      pieces.push(
        key + this.write(node.child(index), name === undefined ? names : [...names.slice(-SMALL_RECORD), name]),
      );
    }
    return keyed ? `{${pieces.join()}}` : `[${pieces.join()}]`;
  }

  private key(name: string, names: Path): string {
    const shown = String(shownPath([names.at(-1) ?? '', name])[1]);
    this.shortened ||= shown !== name;
    return this.string('', shown);
  }

  private scalar(node: ViewNode, name: string): string {
    const parts = node.parts();
    if (node.type === 'string' || typeof parts[0] !== 'string') return this.string(name, partsText(parts));
    const secret =
      node.type === 'number' && (secrecyOf(name) === 'password' || (isSecretName(name) && parts[0].length >= 6));
    if (!secret) return parts[0].length > LONGEST_VALUE ? this.string('', parts[0]) : parts[0];
    this.shortened = true;
    return '"…"';
  }

  private string(name: string, text: string): string {
    const safe = shortenString(name, text.slice(0, 4 * LONGEST_VALUE));
    const room = Math.max(this.room, SHORTEST_CUT);
    const shown =
      safe.length > room || text.length > 4 * LONGEST_VALUE ? `${safe.slice(0, room).toWellFormed()}…` : safe;
    this.shortened ||= shown !== text;
    return JSON.stringify(shown);
  }

  private spend(text: string): string {
    this.room -= text.length + 1;
    return text;
  }
}

/** A string or a list of chunks by its type and size, if it holds bytes that are no text. */
export function binaryTextOf(node: ViewNode): string | undefined {
  if (node.type === 'string') return describeBinary([node.text()]);
  const mayBeChunks =
    node.type === 'array' &&
    node.size > 0 &&
    node.child(0).type === 'string' &&
    /^[\da-f]{16,}$/.test(node.child(0).text());
  const chunks = mayBeChunks ? childrenOf(node).map(scalarText) : [];
  // A list of hashes has items of one length.
  return chunks.length === 1 || chunks.some(({ length }) => length > 128) ? describeBinary(chunks) : undefined;
}

/** The name of a secret that is written beside its value, as in `{ Name, Value }` or `[name, value]`. */
export function labelOf(parent: ViewNode, index: number): string | undefined {
  const secretNameAt = (at: number): string | undefined => {
    const node = parent.child(at);
    const name = node.type === 'string' ? node.value.text() : '';
    return /^[\w ./:[\]-]{1,200}$/.test(name) && isSecretName(name) ? name : undefined;
  };
  if (parent.type === 'array')
    return index > 0 && (index % 2 === 1 || scalarText(parent.child(index - 1).value).startsWith('--'))
      ? secretNameAt(index - 1)
      : undefined;
  if (!VALUE_KEY.test(parent.key(index))) return undefined;
  for (let at = 0; at < Math.min(parent.size, SMALL_RECORD); at++) {
    const isSecure =
      /^type$/i.test(parent.key(at)) &&
      /^(?:secure ?string|secret|password)$/i.test(scalarText(parent.child(at).value));
    const label = isSecure ? 'password' : LABEL_KEY.test(parent.key(at)) ? secretNameAt(at) : undefined;
    if (label !== undefined) return label;
  }
  return undefined;
}
