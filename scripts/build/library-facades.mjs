import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { projectRoot } from '../project-root.mjs';
import { writeToDist } from './dist.mjs';

// `import` and `require` share one copy of the code, so `instanceof` holds across the two.
const REEXPORT = "export * from './index.js';\n";

/** Writes the library's declarations and its ES module entry beside dist/index.js. */
export async function writeLibraryFacades(source) {
  await writeToDist('index.mjs', REEXPORT);
  await writeToDist('index.d.mts', REEXPORT);
  await writeToDist('index.d.ts', await declarationsOf(source));
}

// One file with the bundled packages' types inlined, because users do not have those packages.
async function declarationsOf(source) {
  // Loaded here so that the other entries do not wait for the compiler to start.
  const [{ rollup }, { dts }] = await Promise.all([import('rollup'), import('rollup-plugin-dts')]);
  const graph = await rollup({
    input: join(projectRoot, source),
    external: (id) => isBuiltin(id),
    treeshake: { moduleSideEffects: false },
    plugins: [dts({ respectExternal: true, tsconfig: join(projectRoot, 'tsconfig.json') })],
  });
  const { output } = await graph.generate({ format: 'es' });
  return output[0].code;
}
