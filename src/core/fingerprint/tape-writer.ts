import type { JsonDocument } from '../json/document';
import { canonicalNumber, endWithoutPadding } from '../json/numbers';
import { Ascii, opensContainer, Slot, Width } from '../json/tape';
import { KIND_BITS, type RuleState } from '../rules/rule-set';
import { type ByteSink, copyWords } from './byte-sink';

const DENY = KIND_BITS.deny;
/** A shorter value is copied with its key, after one check for room. */
const SHORT_TOKEN = 256;

/** Writes a value on which a rule other than `deny` takes effect; `depth` counts from where the tape writer began. */
export type Delegate = (document: JsonDocument, token: number, state: RuleState, depth: number) => void;

/** Writes canonical bytes straight from a tape, mostly as copied slices. Of the rules it applies `deny` alone. */
export class TapeWriter {
  constructor(
    private readonly sink: ByteSink,
    private readonly delegate: Delegate,
  ) {}

  /** Writes a value. `state` is absent where no rule reaches. */
  write(document: JsonDocument, token: number, state: RuleState | undefined, depth: number): void {
    const { bytes, tape } = document;
    const first = bytes[tape[token]];
    if (!opensContainer(first)) this.writeScalar(document, token);
    else if (tape[token + Slot.End] < 0) this.write(document.unfold(token), 0, state, depth);
    else if (first === Ascii.OpenBrace) this.writeObject(document, token, state, depth + 1);
    else this.writeArray(document, token, state, depth + 1);
  }

  private writeObject(document: JsonDocument, object: number, state: RuleState | undefined, depth: number): void {
    const { sink } = this;
    const { bytes, words, tape } = document;
    const lastSafeEnd = bytes.length - 8;
    let punctuation: number = Ascii.OpenBrace;
    for (let key = tape[object + Slot.FirstKey]; key !== 0; key = tape[key + Slot.NextKey]) {
      let inner = state?.memberAt(document, key);
      if (inner !== undefined) {
        if (inner.effects & DENY) continue;
        if (inner.reach === 0) inner = undefined;
      }
      const value = key + Width.Key;
      const keyStart = tape[key];
      const keyEnd = tape[key + Slot.End];
      const start = tape[value];
      const end = tape[value + Slot.End];
      const ruled = inner !== undefined && inner.effects !== 0;
      const whole = end >= 0 && end - start < SHORT_TOKEN && !ruled && !opensContainer(bytes[start]);
      const keyLength = keyEnd - keyStart;
      let size = sink.size;

      if (keyEnd >= 0 && size + keyLength + SHORT_TOKEN < sink.limit && (whole ? end : keyEnd) <= lastSafeEnd) {
        const { bytes: out, words: outWords } = sink;
        out[size++] = punctuation;
        punctuation = Ascii.Comma;
        copyWords(words, keyStart, keyEnd, outWords, size);
        size += keyLength;
        out[size++] = Ascii.Colon;
        if (whole) {
          copyWords(words, start, end, outWords, size);
          sink.size = size + end - start;
          continue;
        }
        sink.size = size;
      } else {
        sink.byte(punctuation);
        punctuation = Ascii.Comma;
        this.writeScalar(document, key);
        sink.byte(Ascii.Colon);
      }
      if (inner !== undefined && ruled) this.delegate(document, value, inner, depth);
      else this.write(document, value, inner, depth);
    }
    if (punctuation !== Ascii.Comma) sink.byte(Ascii.OpenBrace);
    sink.byte(Ascii.CloseBrace);
  }

  private writeArray(document: JsonDocument, array: number, state: RuleState | undefined, depth: number): void {
    const { sink } = this;
    const { bytes, tape } = document;
    const length = tape[array + Slot.Length];
    let punctuation: number = Ascii.OpenBracket;
    for (let index = 0, token = array + Width.Container; index < length; index++) {
      const inner = state?.item(index, length);
      const container = opensContainer(bytes[tape[token]]);
      const effects = inner === undefined ? 0 : inner.effects;
      if ((effects & DENY) === 0) {
        sink.byte(punctuation);
        punctuation = Ascii.Comma;
        if (inner !== undefined && effects !== 0) this.delegate(document, token, inner, depth);
        else if (container) this.write(document, token, inner?.reach ? inner : undefined, depth);
        else {
          // Scalars that stand comma to comma are already canonical as a run, and are copied as one.
          const start = tape[token];
          let end = tape[token + Slot.End];
          while (!state?.hasIndices && index + 1 < length && end >= 0) {
            const next = token + Width.Scalar;
            if (tape[next] !== end + 1 || tape[next + Slot.End] < 0 || opensContainer(bytes[end + 1])) break;
            end = tape[next + Slot.End];
            token = next;
            index++;
          }
          if (end >= 0) sink.copy(document, start, end);
          else this.writeScalar(document, token);
        }
      }
      token = container ? tape[token + Slot.After] : token + Width.Scalar;
    }
    if (punctuation !== Ascii.Comma) sink.byte(Ascii.OpenBracket);
    sink.byte(Ascii.CloseBracket);
  }

  private writeScalar(document: JsonDocument, token: number): void {
    const start = document.tape[token];
    const end = document.tape[token + Slot.End];
    if (end >= 0) this.sink.copy(document, start, end);
    else if (document.bytes[start] === Ascii.Quote) this.sink.copyRespelt(document, start, ~end);
    else {
      const trimmed = endWithoutPadding(document.bytes, start, ~end);
      if (trimmed > 0) this.sink.copy(document, start, trimmed);
      else this.sink.text(canonicalNumber(document.bytes.toString('latin1', start, ~end)), 'latin1');
    }
  }
}
