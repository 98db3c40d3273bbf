import { join, resolve } from 'node:path';

/** The folder that holds package.json. Inside the editor this code is bundled elsewhere, so the launcher says where. */
export const projectRoot = process.env.FIXTURE_GUARD_ROOT ?? resolve(__dirname, '../../..');

/** The built command line. */
export const cliPath = join(projectRoot, 'dist/cli.js');

/** A plain Node binary. In desktop VS Code, `process.execPath` is the editor itself. */
export const nodePath = process.env.FIXTURE_GUARD_NODE ?? process.execPath;

/** Where downloaded editors are kept between runs. */
export const cacheFolder = resolve(process.env.FIXTURE_GUARD_CACHE ?? join(projectRoot, '.cache'));
