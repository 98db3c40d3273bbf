import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, sep } from 'node:path';

// The names are short because VS Code puts sockets in here, and a socket's path has a low limit.
const root = realpathSync(mkdtempSync(join(tmpdir(), 'fg-')));
process.on('exit', () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));

/** A new empty folder, by its real path, that is removed when this process ends. */
export function temporaryFolder(): string {
  return mkdtempSync(root + sep);
}
