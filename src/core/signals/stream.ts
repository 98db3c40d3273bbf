import type { Field } from '../recording/field';
import { isStreamFormat } from '../rules/streams/event';
import { PADDING_NAME } from '../rules/streams/recut';
import type { Signal } from './signal';

/** AWS pads with as much of the alphabet as it takes. */
const ALPHABET = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789';

/** A stream whose text comes in other pieces, or whose keep-alive events come at other times. */
export const streamPieces: Signal = {
  kind: 'encoding',
  summary: 'a stream that is cut anew each time',
  confirmRearrangement: ({ kind, opened }) =>
    kind === 'encoding' && opened?.kind === 'streams'
      ? { reason: 'its pieces or keep-alive events fall otherwise', effect: opened }
      : undefined,
};

/** What a server adds to each event, so that its length tells nothing of its text. */
export const streamPadding: Signal = {
  kind: 'nonce',
  summary: 'pads each event of a stream',
  names: ({ plain }) => PADDING_NAME.test(plain),
  provesRecording: true,
  // With a target, padding that is one letter longer is not taken for a slip of the hand.
  detect: (field) =>
    isPadding(field) ? { reason: 'it pads an event of a stream', effect: { kind: 'mask' }, target: field } : undefined,
};

function isPadding({ parent, name, value, text }: Field): boolean {
  const format = parent?.parent?.parent?.value.format;
  if (value.type !== 'string' || !isStreamFormat(format)) return false;
  return name.plain === 'obfuscation' ? /^\w*$/.test(text) : format === 'eventstream' && ALPHABET.startsWith(text);
}
