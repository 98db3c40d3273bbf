import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { projectRoot } from '../project-root.mjs';

/** The folder that the build fills. */
export const distFolder = join(projectRoot, 'dist');

/** Replaces one file in dist/ in a single step, so a running test or another build never sees half of it. */
export async function writeToDist(name, contents, mode = 0o644) {
  const path = join(distFolder, name);
  await mkdir(dirname(path), { recursive: true });
  await writeFileAtomic(path, contents, { mode, fsync: false });
}
