import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build, transform } from 'esbuild';
import { projectRoot } from '../project-root.mjs';
import { distFolder, writeToDist } from './dist.mjs';
import { licenseNotices } from './license-notices.mjs';

/** Node 20 gives each `{ ...spread, more }` a hidden class of its own, which makes the YAML parser five times slower. */
const lowerSpreadInYamlParser = {
  name: 'lower-spread',
  setup: ({ onLoad }) =>
    onLoad({ filter: /js-yaml/ }, async ({ path }) => ({
      contents: (await transform(readFileSync(path), { supported: { 'object-rest-spread': false } })).code,
    })),
};

/** How any of our code is bundled, the benchmark's too. */
export const BUNDLING = {
  bundle: true,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  // jsonc-parser's `main` is a UMD file whose requires cannot be bundled.
  mainFields: ['module', 'main'],
  plugins: [lowerSpreadInYamlParser],
  // Less text to parse at each start. Names stay, for stack traces.
  minifyWhitespace: true,
};

/** Bundles a source file into dist/NAME.js, with its source map and the notices of the packages inside it. */
export async function bundle(source, name, { executable = false } = {}) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: projectRoot,
    entryPoints: [source],
    outfile: join(distFolder, `${name}.js`),
    ...BUNDLING,
    // The command starts anew for each run, and prints no stack trace.
    minifyIdentifiers: executable,
    external: ['vscode', '@duckdb/node-api'],
    banner: { js: executable ? shebangFor(source) : '' },
    sourcemap: true,
    sourcesContent: false,
    metafile: true,
    write: false,
    logLevel: 'warning',
  });
  for (const { path, text } of outputFiles) {
    await writeToDist(basename(path), text, executable && path.endsWith('.js') ? 0o755 : 0o644);
  }
  await writeToDist(`licenses/${name}.txt`, licenseNotices(`${name}.js`, metafile));
}

// esbuild keeps a shebang that the source has, and a second one would be a syntax error.
function shebangFor(source) {
  return readFileSync(join(projectRoot, source), 'utf8').startsWith('#!') ? '' : '#!/usr/bin/env node';
}
