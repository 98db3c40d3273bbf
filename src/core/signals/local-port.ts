import { literal } from '../text/patterns';
import { namedPiece, type Signal } from './signal';

const LOCAL_ADDRESS = /(?<![\w.-])(localhost|127\.0\.0\.1|\[::1\]):(\d{5})\b/g;
/** Systems hand out free ports from here on. A lower one was chosen. */
const FIRST_FREE_PORT = 32_768;

/** The port that a test's own server happened to get. */
export const localPort: Signal = {
  kind: 'recorder',
  summary: "a local server's port",
  detectPieces({ text }, recording) {
    if (!text.includes('localhost:') && !text.includes('1:') && !text.includes('1]:')) return [];
    return [...text.matchAll(LOCAL_ADDRESS)].flatMap(({ index, 0: whole, 1: host, 2: port }) => {
      if (Number(port) < FIRST_FREE_PORT || !recording.isRecorded) return [];
      const end = index + whole.length;
      return namedPiece(
        'it holds the port that a local server happened to get',
        `(?<=${literal(host)}:)[3-6]\\d{4}\\b`,
        end - port.length,
        end,
      );
    });
  },
};
