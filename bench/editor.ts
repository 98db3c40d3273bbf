import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chooseHost } from '../test/editor/host/choose-host';
import { writeDriver } from '../test/editor/host/driver';
import type { EditorHost } from '../test/editor/host/editor-host';
import { nodePath, projectRoot } from '../test/editor/host/paths';
import { Profile } from '../test/editor/host/profile';
import { temporaryFolder } from '../test/editor/host/temporary-folder';
import { obtainVsix } from '../test/editor/host/vsix';
import { writeFiles } from '../test/editor/support/files';
import { KB, MB, records } from './data';
import type { Stall } from './editor-stalls/stalls';
import { ms } from './timing';

const FIXTURES = 5000;
const TIMEOUT_MS = 15 * 60_000;

/** Measures, in a real VS Code, the longest time for which the extension host's thread is held up. */
export async function benchEditor(): Promise<void> {
  const vsix = await obtainVsix(temporaryFolder());
  const host = await chooseHost();
  console.log(`Longest block of the extension host, in ${host.description}`);
  for (const [suite, prepare] of Object.entries({
    'large-fixture': writeLargeFixture,
    'many-fixtures': writeManyFixtures,
  })) {
    for (const { work, blocked, wall, isControl } of await measure(host, vsix, suite, prepare)) {
      const verdict = isControl ? "(the editor's own)" : '';
      console.log(`  ${work}: ${ms(blocked)}, or ${ms(wall)} with waits for a core ${verdict}`);
    }
  }
}

/** Each has a request id, so that each has a warning to list. */
function fixtureOf(size: number, index: number): object {
  const requestId = `${(0x8d1f0c2e + index).toString(16)}-3b4a-4c5d-8e6f-7a8b9c0d1e2f`;
  return { page: 1, requestId, items: records('API-shaped', size, index * 50) };
}

function writeLargeFixture(folder: string): void {
  const { items, ...head } = fixtureOf(20 * MB, 0) as { items: object[] };
  const text = `${JSON.stringify(head).slice(0, -1)},"items":[\n${items.map((item) => JSON.stringify(item)).join(',\n')}\n]}\n`;
  writeFiles(folder, { 'fixtures/large.json': text, 'other/large.json': text });
}

function writeManyFixtures(folder: string): void {
  for (let index = 0; index < FIXTURES; index++) {
    writeFiles(folder, { [`fixtures/${index % 50}/${index}.json`]: JSON.stringify(fixtureOf(20 * KB, index)) });
  }
}

/** Runs one file of editor-stalls/ in a real editor, on a folder that `prepare` fills. */
export async function measure(
  host: EditorHost,
  vsix: string,
  suite: string,
  prepare: (folder: string) => void,
): Promise<Stall[]> {
  const scratch = temporaryFolder();
  const [folder, driverFolder, tally, stalls] = ['project', 'driver', 'tally', 'stalls'].map((name) =>
    join(scratch, name),
  );
  mkdirSync(folder);
  prepare(folder);
  await host.run({
    vsix,
    workspace: { path: folder, trusted: true },
    profile: new Profile(),
    driverFolder,
    suiteFile: await writeDriver(driverFolder, [join(projectRoot, `bench/editor-stalls/${suite}.ts`)], tally),
    env: {
      ...process.env,
      FIXTURE_GUARD_ROOT: projectRoot,
      FIXTURE_GUARD_NODE: nodePath,
      FIXTURE_GUARD_STALLS: stalls,
    },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (JSON.parse(readFileSync(tally, 'utf8')).failed > 0)
    throw new Error('The editor did not do the work to be measured.');
  return readFileSync(stalls, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}
