import { builtString } from '../../json/built-value';
import { InputError, LimitError } from '../../json/input-error';
import { MAX_DECODED_BYTES } from '../../json/limits';
import { readEmbedded } from '../../json/read';
import { isContainer, type Origin, rootOf, type Value } from '../../json/value';
import { tooLarge } from './limits';

/** The strict JSON that a string spells, `depth` containers deep in its file; `undefined` for any other text. */
export function readJson(host: Value, text: string, depth: number): Value | undefined {
  const bytes = Buffer.from(text);
  if (bytes.length > MAX_DECODED_BYTES) throw tooLarge();
  try {
    return rootOf(readEmbedded(host, bytes, depth));
  } catch (error) {
    if (error instanceof InputError && !(error instanceof LimitError)) return undefined;
    throw error;
  }
}

/** The object or array that one stretch of a string spells. */
export function readJsonPart(text: string, origin: Origin, depth: number): Value | undefined {
  const value = readJson(builtString(text, origin), text, depth);
  return value && isContainer(value) ? value : undefined;
}
