// Builds the named entries, or all of them, into dist/: `npm run build -- cli library`.
import { bundle } from './build/bundle.mjs';
import { writeLibraryFacades } from './build/library-facades.mjs';
import { writeSchema } from './build/schema.mjs';

const entries = {
  cli: () => bundle('src/cli/main.ts', 'cli', { executable: true }),
  library: () => bundle('src/index.ts', 'index').then(() => writeLibraryFacades('src/index.ts')),
  extension: () => bundle('src/extension/main.ts', 'extension'),
  'extension-worker': () => bundle('src/extension/worker.ts', 'extension-worker'),
  'reading-worker': () => bundle('src/node/reading-worker.ts', 'reading-worker'),
  rows: () => bundle('src/rows/index.ts', 'rows'),
  'rows-worker': () => bundle('src/rows/worker.ts', 'rows-worker'),
  schema: () => writeSchema('src/core/rules/deny-list-schema.ts'),
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(entries);
const unknown = names.find((name) => !Object.hasOwn(entries, name));
if (unknown !== undefined) {
  console.error(`There is no entry "${unknown}". The entries are: ${Object.keys(entries).join(', ')}.`);
  process.exit(2);
}

for (const name of names) {
  try {
    await entries[name]();
  } catch (error) {
    console.error(`Could not build ${name}: ${error.message}`);
    process.exitCode = 1;
  }
}
