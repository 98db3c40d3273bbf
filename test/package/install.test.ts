import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { version } from '../../package.json';
import { copyProject, lendDependencies, PACKAGING_TIMEOUT_MS, projectRoot, run, scratchFolder } from './project-copy';

const HASH = createHash('sha256').update('{"a":2,"b":1}').digest('hex');
const NODE_TYPES = { types: ['node'], typeRoots: [join(projectRoot, 'node_modules/@types')] };
const PRINT_HASH = 'process.stdout.write(fingerprint({ b: 1, a: 2 }));';
const TYPED_USE = `import { fingerprint } from 'fixture-guard';
export const hash: string = fingerprint({ b: 1, a: 2 }, { deny: ['fetchedAt'] });
// @ts-expect-error If the types were lost, this would be accepted.
export const wrong: number = fingerprint({});
`;

const SOURCES = {
  'the packed tarball'(copy) {
    lendDependencies(copy);
    run('npm pack', copy);
    return join(copy, `fixture-guard-${version}.tgz`);
  },
  'a git URL'(copy) {
    const settings = '-c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false';
    run(`git init -q && git add -A && git ${settings} commit -q --no-verify -m Snapshot`, copy);
    return `git+${pathToFileURL(copy)}`;
  },
};

for (const [source, publish] of Object.entries(SOURCES)) {
  describe(`installed from ${source}`, function () {
    this.timeout(PACKAGING_TIMEOUT_MS);
    let scratch, consumer, installed;
    const write = (name, text) => writeFileSync(join(consumer, name), text);
    const command = (args) => run(`${join('node_modules', '.bin', 'fixture-guard')} ${args}`, consumer);

    before(() => {
      scratch = scratchFolder();
      consumer = join(scratch, 'consumer');
      installed = join(consumer, 'node_modules/fixture-guard');
      mkdirSync(consumer);
      write('package.json', '{ "private": true }');
      const copy = copyProject(scratch);
      run(`npm install --save-dev --prefer-offline --no-audit "${publish(copy)}"`, consumer);
      rmSync(copy, { recursive: true });
    });

    after(() => rmSync(scratch, { recursive: true, force: true }));

    it('the command gives the version of the package', () => {
      assert.equal(command('--version').trim(), version);
    });

    it('the command fingerprints a file', () => {
      write('data.json', '{ "b": 1, "a": 2 }\n');
      assert.equal(command('fingerprint data.json'), `${HASH}  data.json\n`);
    });

    it('the library can be imported', () => {
      write('use.mjs', `import { fingerprint } from 'fixture-guard'; ${PRINT_HASH}`);
      assert.equal(run('node use.mjs', consumer), HASH);
    });

    it('the library can be required', () => {
      write('use.cjs', `const { fingerprint } = require('fixture-guard'); ${PRINT_HASH}`);
      assert.equal(run('node use.cjs', consumer), HASH);
    });

    for (const [moduleResolution, module] of Object.entries({ node16: 'node16', bundler: 'preserve' })) {
      it(`ESM and CommonJS users get types under moduleResolution ${moduleResolution}`, () => {
        const files = ['typed.mts', 'typed.cts'];
        for (const file of files) write(file, TYPED_USE);
        const compilerOptions = { module, moduleResolution, strict: true, noEmit: true, ...NODE_TYPES };
        write('tsconfig.json', JSON.stringify({ compilerOptions, files }));
        assert.equal(run(`node "${join(projectRoot, 'node_modules/typescript/bin/tsc')}"`, consumer), '');
      });
    }

    it('no other package comes with it', () => {
      const packages = readdirSync(join(consumer, 'node_modules')).filter((name) => !name.startsWith('.'));
      assert.deepEqual(packages, ['fixture-guard']);
    });

    it('it holds the built files and their licences, and no source or tests', () => {
      assert.deepEqual(
        readdirSync(installed).filter((name) => /^(?:src|test|scripts|bench|\..*)$/.test(name)),
        [],
      );
      assert.ok(readdirSync(join(installed, 'dist')).includes('rows-worker.js'));
      assert.match(readFileSync(join(installed, 'dist/licenses/cli.txt'), 'utf8'), /commander .*Permission is hereby/s);
    });
  });
}
