import { findSignedUrls } from '../rules/signed-urls';
import { literal } from '../text/patterns';
import { namedPiece, type Sign, type Signal } from './signal';

const SCRUBBED_SIGNATURE = /[?&;][\w-]*sig(?:nature)?=(?:redacted|sanitized|fake|\*|%3C)/i;
const LOCAL_ADDRESS = /(?<![\w.-])(localhost|127\.0\.0\.1|\[::1\]):(\d{5})\b/g;
/** Systems hand out free ports from here on. A lower one was chosen. */
const FIRST_FREE_PORT = 32_768;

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

/** The port that a test's own server happened to get. */
export const localPort: Signal = {
  kind: 'recorder',
  summary: "a local server's port",
  detectPieces({ text }, recording) {
    if (!text.includes('localhost:') && !text.includes('1:') && !text.includes('1]:')) return [];
    return [...text.matchAll(LOCAL_ADDRESS)].flatMap(({ index, 0: whole, 1: host, 2: port }) => {
      if (Number(port) < FIRST_FREE_PORT || !recording.isRecorded) return [];
      const end = index + whole.length;
      const regex = `(?<=${literal(host)}:)[3-6]\\d{4}\\b`;
      return namedPiece('it holds the port that a local server happened to get', regex, end - port.length, end);
    });
  },
};
