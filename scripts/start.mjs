// From a fresh clone to a packaged extension and a checked example. It runs before anything is installed.
import { join } from 'node:path';
import { projectRoot } from './project-root.mjs';
import { ensureDependencies, runNode } from './run.mjs';

function checkExamples() {
  console.log('\nexamples$ fixture-guard check');
  return runNode([join(projectRoot, 'dist/cli.js'), 'check'], { cwd: join(projectRoot, 'examples') });
}

const succeeded =
  ensureDependencies() && runNode(['scripts/build.mjs']) && runNode(['scripts/package.mjs']) && checkExamples();
process.exitCode = succeeded ? 0 : 1;
