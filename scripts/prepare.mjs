// Builds the named entries, or all of them, in a clone where nothing may be installed. The action's clone is one.
// So is npm's own for `npm install --global git+URL`, since it hands `--global` on to the install that should fill it.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { installBuildPackages } from './build/packages.mjs';
import { projectRoot } from './project-root.mjs';
import { runNode } from './run.mjs';

const isInstalled = existsSync(join(projectRoot, 'node_modules/esbuild')) || installBuildPackages();
process.exitCode = isInstalled && runNode(['scripts/build.mjs', ...process.argv.slice(2)]) ? 0 : 1;
