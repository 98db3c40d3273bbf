import { mkdir, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { projectRoot } from '../project-root.mjs';

/** The folder that the build fills. */
export const distFolder = join(projectRoot, 'dist');

/** Replaces one file in dist/ in a single step, so a running test or another build never sees half of it. */
export async function writeToDist(name, contents, mode = 0o644) {
  const path = join(distFolder, name);
  const draft = `${path}.${process.pid}.tmp`;
  await mkdir(dirname(path), { recursive: true });
  await writeFile(draft, contents, { mode });
  await rename(draft, path);
}
