import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

const MANIFEST = {
  name: 'test-driver',
  publisher: 'tests',
  version: '0.0.0',
  engines: { vscode: '^1.90.0' },
  main: './suite.js',
  activationEvents: [],
  extensionKind: ['workspace'],
  capabilities: { untrustedWorkspaces: { supported: true } },
};

/** Writes an extension that contributes nothing and holds the bundled tests, and returns the file that runs them. */
export async function writeDriver(folder: string, testFiles: string[], tallyFile: string): Promise<string> {
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), JSON.stringify(MANIFEST));
  const suiteFile = join(folder, MANIFEST.main);
  const requires = testFiles.map((file) => `require(${JSON.stringify(file)});`).join(' ');
  const contents = `import { runSuite } from './suite';
    export const run = () => runSuite(() => { ${requires} }, ${JSON.stringify(tallyFile)}, ${!!process.stdout.isTTY});`;
  await build({
    stdin: { contents, resolveDir: __dirname },
    outfile: suiteFile,
    bundle: true,
    platform: 'node',
    target: 'node20',
    mainFields: ['module', 'main'],
    // Mocha loads parts of itself by computed paths, so it stays where it is installed.
    alias: { mocha: require.resolve('mocha') },
    external: ['vscode', require.resolve('mocha')],
    logLevel: 'silent',
  });
  return suiteFile;
}
