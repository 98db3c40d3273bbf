import type { Difference } from '../diff/place';
import type { Rule } from '../rules/rule';

/** Why a change looks like noise. */
export type NoiseKind =
  | 'time'
  | 'measure'
  | 'size'
  | 'request'
  | 'warned'
  | 'signature'
  | 'encoding'
  | 'id'
  | 'generated'
  | 'followed'
  | 'renamed';

/** The evidence that one change is noise. */
export interface Noise {
  readonly kind: NoiseKind;
  /** For a text in which only some parts moved: the regexes of those parts. */
  readonly regexes?: readonly string[];
  /** The rules that a warning about the field proposes. */
  readonly rules?: readonly Rule[];
  /** Whether the same replacement explains other changes too. */
  readonly spreads?: boolean;
  /** For a text that follows a replaced id: the change to that id. */
  readonly source?: Difference;
}

/** Each kind of noise in a few words. */
export const NOISE_WORDS: Readonly<Record<NoiseKind, string>> = {
  time: 'a time that moves with the recording',
  measure: 'a duration or a counter',
  size: 'the size of a message',
  request: 'a value made for each request',
  warned: 'a field that is expected to move',
  signature: 'a signed URL',
  encoding: 'only its encoding moves',
  id: 'a generated id',
  generated: 'a generated part of a text',
  followed: 'follows a replaced id',
  renamed: 'follows a change that is listed',
};
