// `npm run bench -- [all | SECTION…]`. Times are ratios to peers in the same run; see docs/performance.md.
import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';

const QUICK = [
  'warm',
  'cold',
  'deny',
  'yaml',
  'diff',
  'pretty',
  'check',
  'suite',
  'scaling',
  'adoption',
  'contract',
  'large',
];
const SLOW = ['huge', 'rows', 'editor', 'review'];
const BUNDLES = '.cache/bench';

const node = (...words: string[]) => execFileSync(process.execPath, words, { stdio: 'inherit' });

async function main(asked: string[]): Promise<void> {
  const sections = asked.length === 0 ? QUICK : asked.includes('all') ? [...QUICK, ...SLOW] : asked;
  const unknown = sections.find((name) => ![...QUICK, ...SLOW].includes(name));
  if (unknown)
    throw new Error(`There is no section "${unknown}". The sections are: ${[...QUICK, ...SLOW].join(', ')}.`);

  node('scripts/build.mjs');
  // Bundled as the product is, since a loader's module wrappers would be measured too.
  await build({
    entryPoints: ['bench/section.ts', 'bench/hash-files.ts'],
    outdir: BUNDLES,
    ...(await import('../scripts/build/bundle.mjs')).BUNDLING,
  });
  console.log(`Node ${process.version}, ${process.platform} ${process.arch}, ${cpus().length} cores\n`);
  for (const name of sections) {
    if (name === 'rows') for (const count of [4e6, 40e6]) await (await import('./rows')).benchRows(count);
    else if (name === 'editor') await (await import('./editor')).benchEditor();
    else if (name === 'review') await (await import('./review')).benchReview();
    else node(join(BUNDLES, 'section.js'), name);
  }
  if (asked.length === 0) console.log(`\n"npm run bench -- all" adds the slow sections: ${SLOW.join(', ')}.`);
}

main(process.argv.slice(2)).catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
