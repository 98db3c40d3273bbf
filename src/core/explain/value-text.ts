import { isContainer, type Path } from '../json/value';
import { reveal } from '../rules/opening';
import { partsText } from '../rules/parts';
import type { ViewNode } from '../rules/view';
import { isPasswordName, isSecretName, shortenString, tellingName } from '../text/secrets';

const LONGEST_VALUE = 4000;
const SHORTEST_CUT = 200;

/** Writes a value for a report: canonical JSON with headers and bodies opened, and secrets and great length cut. */
export class ValueText {
  readonly text: string;
  /** Whether anything was shortened. */
  shortened = false;
  private room = LONGEST_VALUE;

  /** `name` says what the value is; see `tellingName`. */
  constructor(node: ViewNode, name: string) {
    this.text = this.write(node, [name]);
  }

  private write(given: ViewNode, names: Path): string {
    const node = reveal(String(names.at(-1)), given)?.node ?? given;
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
      const key = keyed ? this.spend(`${this.string('', partsText(node.keyParts(index) ?? [node.key(index)]))}:`) : '';
      const name = labelOf(node, index) ?? (keyed ? node.key(index) : undefined);
      pieces.push(key + this.write(node.child(index), name === undefined ? names : [...names.slice(-1), name]));
    }
    return keyed ? `{${pieces.join()}}` : `[${pieces.join()}]`;
  }

  private scalar(node: ViewNode, name: string): string {
    const parts = node.parts();
    if (node.type === 'string' || typeof parts[0] !== 'string') return this.string(name, partsText(parts));
    const secret = node.type === 'number' && (isPasswordName(name) || (isSecretName(name) && parts[0].length >= 6));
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

/** The name of a secret that is written beside its value, as in `{ name, value }` or `[name, value]`. */
export function labelOf(parent: ViewNode, index: number): string | undefined {
  const secretNameAt = (at: number): string | undefined => {
    const node = parent.child(at);
    return node.type === 'string' && /^[\w.-]{1,60}$/.test(node.text()) && isSecretName(node.text())
      ? node.text()
      : undefined;
  };
  if (parent.type === 'array') return index % 2 === 1 && parent.size % 2 === 0 ? secretNameAt(index - 1) : undefined;
  if (!/^values?$/i.test(parent.key(index))) return undefined;
  for (let at = 0; at < index; at++) if (/^(?:name|key)$/i.test(parent.key(at))) return secretNameAt(at);
  return undefined;
}
