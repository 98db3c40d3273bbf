import { copyFileSync, cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { projectRoot } from '../project-root.mjs';
import { runNpm } from '../run.mjs';

const IMPORTED_PACKAGE = /(?:from |import\()'(?:(node):|((?:@[\w.-]+\/)?[\w.-]+))/g;

/** Installs the locked versions of just the packages that a build needs, and says whether that succeeded. */
export function installBuildPackages() {
  const { name, devDependencies, peerDependencies } = JSON.parse(
    readFileSync(join(projectRoot, 'package.json'), 'utf8'),
  );
  const imported = new Set(['src', 'scripts/build'].flatMap(packagesImportedIn));
  // A peer is left out of the bundles. The library's declarations need the types of the others.
  const needed = Object.entries(devDependencies).filter(
    ([each]) => imported.has(each.replace('@types/', '')) && !(each in peerDependencies),
  );
  // npm installs a whole manifest or nothing, so it gets a shorter one in a folder of its own.
  const folder = mkdtempSync(join(tmpdir(), 'fixture-guard-build-'));
  try {
    writeFileSync(join(folder, 'package.json'), JSON.stringify({ name, dependencies: Object.fromEntries(needed) }));
    copyFileSync(join(projectRoot, 'package-lock.json'), join(folder, 'package-lock.json'));
    const command = 'ci --global=false --prefix . --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error';
    if (!runNpm(command, { cwd: folder })) return false;
    cpSync(join(folder, 'node_modules'), join(projectRoot, 'node_modules'), {
      recursive: true,
      verbatimSymlinks: true,
    });
    return true;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function packagesImportedIn(folder) {
  return readdirSync(join(projectRoot, folder), { recursive: true })
    .filter((path) => /\.(?:ts|mjs)$/.test(path))
    .flatMap((path) => [...readFileSync(join(projectRoot, folder, path), 'utf8').matchAll(IMPORTED_PACKAGE)])
    .map(([, node, name]) => node ?? name);
}
