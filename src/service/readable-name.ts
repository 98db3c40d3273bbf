import { basename } from 'node:path';

/** The name of a tab that holds a file's readable form. Its ending gives it its language. */
export function readableName(file: string): string {
  return `${basename(file)} (recording)`;
}
