import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { projectRoot } from '../project-root.mjs';
import { distFolder, writeToDist } from './dist.mjs';
import { licenseNotices } from './license-notices.mjs';

/** Bundles a source file into dist/NAME.js, with its source map and the notices of the packages inside it. */
export async function bundle(source, name, { executable = false } = {}) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: projectRoot,
    entryPoints: [source],
    outfile: join(distFolder, `${name}.js`),
    bundle: true,
    platform: 'node',
    format: 'cjs',
    target: 'node20',
    external: ['vscode', '@duckdb/node-api'],
    // jsonc-parser's `main` is a UMD file whose requires cannot be bundled.
    mainFields: ['module', 'main'],
    sourcemap: true,
    sourcesContent: false,
    metafile: true,
    write: false,
    logLevel: 'warning',
  });
  for (const { path, text } of outputFiles) {
    if (executable && path.endsWith('.js')) await writeToDist(basename(path), withShebang(text), 0o755);
    else await writeToDist(basename(path), text);
  }
  await writeToDist(`licenses/${name}.txt`, licenseNotices(`${name}.js`, metafile));
}

function withShebang(code) {
  return code.startsWith('#!') ? code : `#!/usr/bin/env node\n${code}`;
}
