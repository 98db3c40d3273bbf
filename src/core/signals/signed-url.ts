import { findSignedUrls } from '../rules/signed-urls';
import type { Sign, Signal } from './signal';

const SCRUBBED_SIGNATURE = /[?&;][\w-]*sig(?:nature)?=(?:redacted|sanitized|fake|\*|%3C)/i;

/** A URL that is signed by a known scheme. */
export const signedUrl: Signal = {
  kind: 'signed-url',
  summary: 'signature that expires',
  provesRecording: true,
  detectPieces: ({ text }, recording) =>
    findSignedUrls(text, recording.schemes).flatMap(({ scheme, start, end }): Sign | [] => {
      if (SCRUBBED_SIGNATURE.test(text.slice(start, end))) return [];
      const reason = `it holds a URL signed for ${scheme}, and the signature expires`;
      return { reason, effect: { kind: 'signedUrls' }, piece: { start, end }, byName: true };
    }),
};
