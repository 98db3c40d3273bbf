import { InputError } from '../json/input';
import { readDocument } from '../json/read';
import { isContainer, type Path, scalarText } from '../json/value';
import { reveal } from '../rules/opening';
import { partsText } from '../rules/parts';
import { NO_RULES } from '../rules/rule-set';
import { View, viewOf } from '../rules/view';
import type { ViewNode } from '../rules/view-node';
import { shortenIn } from '../scan/samples';
import { shownPath } from '../text/path-shapes';
import { asLabel, isSecretName, isValueKey, labelIn, secrecyOf, tellingName } from '../text/secret-names';
import { shortenString } from '../text/secrets';
import { binaryTextOf } from './binary-text';

/** A report is for reading, so a value gets about one screen of it. */
const LONGEST_VALUE = 4000;
/** Where the room has run out, a text still shows enough to be known by. */
const SHORTEST_CUT = 200;
/** Secrets are looked for past the room, since a text gets shorter as they are taken out. */
const LONGEST_READ = 4 * LONGEST_VALUE;
/** A shorter number under a name such as `token` is a count. A one-time code has six digits. */
const SHORTEST_SECRET_NUMBER = 6;

/** Writes a value for a report: canonical JSON with headers and bodies opened, and secrets and great length cut. */
export class ValueText {
  readonly text: string;
  /** Whether anything was shortened. */
  shortened = false;
  private room = LONGEST_VALUE;

  /** `names` lead to the value, and say what it is; see `tellingName`. */
  constructor(
    node: ViewNode,
    names: Path,
    private readonly view = viewOf(node),
  ) {
    this.text = this.write(node, namesThatTell(names));
  }

  private write(given: ViewNode, names: Path): string {
    const node = openedForReading(String(names.at(-1) ?? ''), given);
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
      const name = nameOfChild(node, index);
      pieces.push(key + this.write(node.child(index), name === undefined ? names : namesThatTell([...names, name])));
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
    if (node.type !== 'number' || !isSecretNumber(name, parts[0]))
      return parts[0].length > LONGEST_VALUE ? this.string('', parts[0]) : parts[0];
    this.shortened = true;
    return '"…"';
  }

  private string(name: string, text: string): string {
    const safe = shortenIn(this.view, name, text.slice(0, LONGEST_READ));
    const room = Math.max(this.room, SHORTEST_CUT);
    const shown = safe.length > room || text.length > LONGEST_READ ? `${safe.slice(0, room).toWellFormed()}…` : safe;
    this.shortened ||= shown !== text;
    return JSON.stringify(shown);
  }

  private spend(text: string): string {
    this.room -= text.length + 1;
    return text;
  }
}

/** A node with its headers or body opened. A URL and a token read better as they are written. */
export function openedForReading(name: string, node: ViewNode): ViewNode {
  const opened = reveal(name, node);
  return opened && opened.effect.as !== 'url' && opened.effect.as !== 'jwt' ? opened.node : node;
}

/** Whether a number under a telling name is a PIN or a one-time code. */
export function isSecretNumber(name: string, digits: string): boolean {
  return secrecyOf(name) === 'password' || (digits.length >= SHORTEST_SECRET_NUMBER && isSecretName(name));
}

/** The name that says what a child is: its own, or a secret's that is written beside it. */
export function nameOfChild(node: ViewNode, index: number): string | undefined {
  return node.type === 'object' ? (labelOf(node, node.key(index)) ?? node.key(index)) : labelOf(node, index);
}

/** The name of a secret that is written beside its value, as in `{ Name, Value }` or `[name, value]`. */
export function labelOf(parent: ViewNode, step: string | number): string | undefined {
  if (typeof step === 'string') return isValueKey(step) ? labelIn(parent.value) : undefined;
  const mayFollowName = step % 2 === 1 || (step > 0 && scalarText(parent.child(step - 1).value).startsWith('--'));
  return mayFollowName ? asLabel(parent.child(step - 1).value) : undefined;
}

/** All that `tellingName` needs of a path of any depth: its last two names, and above them the nearest of a secret. */
export function namesThatTell(path: Path): Path {
  const names = path.filter((step) => typeof step === 'string');
  const holder = names.slice(0, -2).findLast((name) => tellingName([name, '']) !== '');
  const index = path.slice(-1).filter((step) => typeof step === 'number');
  return [...(holder === undefined ? [] : [holder]), ...names.slice(-2), ...index];
}

/** The text of the value at `path`, with tokens, cookies, passwords and signatures shortened. JSON stays JSON. */
export function shortenSecrets(path: Path, text: string): string {
  const name = tellingName(path);
  if (!/^(?:["[{]|-?\d+$|true$|false$|null$)/.test(text)) return shortenString(name, text);
  try {
    const shown = new ValueText(new View(readDocument(text), NO_RULES).root, path);
    return shown.shortened ? shown.text : text;
  } catch (error) {
    if (error instanceof InputError) return shortenString(name, text);
    throw error;
  }
}
