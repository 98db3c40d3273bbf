import type { FileFormat } from '../formats/file-format';
import { appendTo } from '../json/collections';
import type { JsonDocument } from '../json/document';
import { InputError } from '../json/input';
import { fileBytesOf } from '../json/spans';
import { binaryIn, childrenOf, isContainer, scalarText } from '../json/value';
import type { ExchangePart } from '../recorders/table';
import type { Field } from '../recording/field';
import { DecodingLimit } from '../rules/encodings/limits';
import { packedBytes } from '../rules/encodings/packing';
import { View } from '../rules/view';
import { edited } from '../secrets/edits';
import { isMatchedOn } from '../secrets/filters';
import { isAllowed, valuesOf } from '../secrets/find';
import { Occurrences } from '../secrets/occurrences';
import { contentOf, Rewriter, Unwritable } from '../secrets/rewriter';
import { isSize, sizeEdits } from '../secrets/sizes';
import { wordsOf } from '../text/tokens';
import { Judge } from './judge';

/** A file with its secrets taken out. */
export interface Scrubbed {
  readonly bytes: Buffer;
  /** The side files that changed, by path. */
  readonly sideFiles: ReadonlyMap<string, Buffer>;
  /** The secrets that were in it. */
  readonly secrets: ReadonlySet<string>;
  /** The parts of its requests that changed, and that its recorder may compare with what a test sends. */
  readonly matchedParts: ReadonlySet<ExchangePart>;
}

/** A longer name is cut, so that a placeholder stays shorter than most keys. */
const LONGEST_LABEL = 30;

/** One placeholder for each secret of some files. */
export class Placeholders {
  private readonly labels = new Map<string, string>();
  private readonly outer = new Set<string>();
  /** For each secret, the secrets of each file that it is in. */
  private readonly neighbours = new Map<string, ReadonlySet<string>[]>();

  /** Takes the secrets of one file, but for those that are allowed. */
  add(view: View): void {
    const secrets = Judge.of(view).secrets.filter((secret) => !isAllowed(secret));
    const inFile = new Set(secrets.flatMap(valuesOf));
    for (const value of inFile) appendTo(this.neighbours, value, inFile);
    for (const secret of secrets) {
      this.outer.add(secret.value);
      const words = wordsOf(secret.isLasting ? secret.kind.toLowerCase() : (secret.name ?? secret.kind.toLowerCase()));
      const label = words.slice(0, LONGEST_LABEL).trim().toUpperCase().replaceAll(' ', '_');
      for (const value of valuesOf(secret)) if (!this.labels.has(value)) this.labels.set(value, `REDACTED_${label}`);
    }
  }

  /** Whether a secret is known only as the password inside Basic credentials, and so is not counted again. */
  isInner(value: string): boolean {
    return !this.outer.has(value);
  }

  /**
   * The placeholders by secret. Two in one file differ by a number. They owe nothing to a secret's value, so they give
   * none away, and a new recording gets the same ones.
   */
  finish(): Map<string, string> {
    const placeholders = new Map<string, string>();
    for (const [value, label] of this.labels) {
      const others = (this.neighbours.get(value) ?? []).flatMap((inFile) => [...inFile]);
      const taken = new Set(others.map((other) => placeholders.get(other)));
      let placeholder = label;
      for (let number = 2; taken.has(placeholder); number++) placeholder = `${label}_${number}`;
      placeholders.set(value, placeholder);
    }
    return placeholders;
  }
}

/** Takes some secrets out of files, wherever they recur. */
export class Scrubber {
  private readonly occurrences: Occurrences;

  constructor(private readonly placeholders: ReadonlyMap<string, string>) {
    this.occurrences = new Occurrences([...placeholders.keys()]);
  }

  /**
   * A file without them, proved by reading it again; `undefined` if it holds none. `readSide` gives a side file's bytes
   * as they are on disk. Throws an `Unwritable`.
   */
  scrub(view: View, format: FileFormat, readSide: (path: string) => Buffer): Scrubbed | undefined {
    const secrets = this.secretsIn(view);
    if (secrets.size === 0) return undefined;
    const rewriter = new Rewriter(new Map([...secrets].map((secret) => [secret, this.placeholders.get(secret) ?? ''])));
    try {
      const sideFiles = new Map<string, Buffer>();
      for (const { path } of view.sideFiles.found) {
        const bytes = rewriter.content(readSide(path));
        if (!bytes.equals(readSide(path))) sideFiles.set(path, bytes);
      }
      const reread = (bytes: Buffer): Judge => Judge.of(viewWith(view, format.read(bytes), sideFiles));
      const old = Judge.of(view).fields;
      const resized = reread(rewriter.file(view.document));
      const bytes = edited(fileBytesOf(resized.view.document), sizeEdits(old, resized.fields));
      const fresh = reread(bytes);
      const matchedParts = new Set<ExchangePart>();
      const note = ({ column: { part } }: Field): unknown =>
        part && isMatchedOn(part, view.document) && matchedParts.add(part);
      const isClean =
        fresh.secrets.every(isAllowed) && [...this.secretsIn(fresh.view)].every((left) => !secrets.has(left));
      if (!isClean || !differsOnlyBy(rewriter, old.root, fresh.fields.root, note)) throw new Unwritable(NOT_AS_IT_WAS);
      return { bytes, sideFiles, secrets, matchedParts };
    } catch (error) {
      throw error instanceof InputError || error instanceof DecodingLimit ? new Unwritable(NOT_AS_IT_WAS) : error;
    }
  }

  /** Those that a file holds anywhere. One that it allows stays, unless it also stands where it is not allowed. */
  private secretsIn(view: View): Set<string> {
    const { fields, secrets } = Judge.of(view);
    const found = new Set<string>();
    fields.forAll(({ source, value, column }) => {
      const texts = [column.key ?? '', scalarText(source), value === source ? '' : scalarText(value)];
      for (const text of texts) for (const { secret } of this.occurrences.in(text)) found.add(secret);
    });
    for (const value of secrets.filter(isAllowed).flatMap(valuesOf)) found.delete(value);
    for (const value of secrets.filter((secret) => !isAllowed(secret)).flatMap(valuesOf))
      if (this.placeholders.has(value)) found.add(value);
    return found;
  }
}

const NOT_AS_IT_WAS = 'what holds a secret cannot be written again as it was';

function viewWith({ rules, sideFiles }: View, document: JsonDocument, contents: ReadonlyMap<string, Buffer>): View {
  return new View(document, rules, {
    sideFiles(name) {
      const side = sideFiles.reader?.(name);
      return side && 'path' in side ? { ...side, bytes: contents.get(side.path) ?? side.bytes } : side;
    },
  });
}

/** Whether two fields are equal but for placeholders and sizes. `note` is shown each that differs. */
function differsOnlyBy(
  rewriter: Rewriter,
  old: Field,
  fresh: Field | undefined,
  note: (field: Field) => void,
): boolean {
  const rewritten = (text: string): Buffer => rewriter.content(binaryIn(text) ?? Buffer.from(text));
  if (!fresh) return false;
  if (isContainer(old.value) && old.value.type === fresh.value.type && old.value.size === fresh.value.size) {
    const children = childrenOf({ size: old.value.size, child: (index) => old.child(index) });
    const partnerOf = ({ step }: Field): Field | undefined =>
      fresh.at(step) ?? (typeof step === 'string' ? fresh.at(rewritten(step).toString()) : undefined);
    if (children.every((child) => differsOnlyBy(rewriter, child, partnerOf(child), note))) return true;
    // Chunks that no rule joins were rewritten as one.
    const [before, after] = [old, fresh].map(({ value }) => packedBytes(childrenOf(value).map(scalarText)));
    return old.value.type === 'array' && !!before?.length && after?.equals(rewriter.content(before)) === true;
  }
  // A token that was opened is now one word.
  const [before, after] = isContainer(old.value) ? [old.source, fresh.source] : [old.value, fresh.value];
  if (before.type !== after.type || isContainer(before)) return false;
  if (before.text() === after.text() || isSize(old)) return true;
  note(old);
  return rewritten(before.text()).equals(contentOf(after));
}
