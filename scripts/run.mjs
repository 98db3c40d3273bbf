import { spawnSync } from 'node:child_process';
import { projectRoot } from './project-root.mjs';

/** Runs Node on the terminal and says whether it succeeded. */
export function runNode(args, options = {}) {
  return spawnSync(process.execPath, args, { cwd: projectRoot, stdio: 'inherit', ...options }).status === 0;
}

/** Runs npm on the terminal and says whether it succeeded. */
export function runNpm(command, options = {}) {
  return spawnSync(`npm ${command}`, { cwd: projectRoot, stdio: 'inherit', shell: true, ...options }).status === 0;
}

/** Installs the locked dependencies unless they are all there, and says whether they now are. */
export function ensureDependencies() {
  return (
    runNpm('ls --include=dev', { stdio: 'ignore' }) ||
    runNpm('install --no-save --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error')
  );
}
