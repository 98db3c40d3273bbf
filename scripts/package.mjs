// Builds the extension and packages it, as fixture-guard.vsix or as the file given.
import { join, resolve } from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { projectRoot } from './project-root.mjs';
import { runNode } from './run.mjs';

const packagePath = resolve(process.argv[2] ?? join(projectRoot, 'fixture-guard.vsix'));

if (!runNode(['scripts/build.mjs', 'extension', 'extension-worker', 'schema'])) process.exit(1);
await createVSIX({
  cwd: projectRoot,
  packagePath,
  dependencies: false,
  allowMissingRepository: true,
  // There is no repository to point the README's links at; the files they name are in the package.
  rewriteRelativeLinks: false,
});
