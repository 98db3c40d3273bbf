import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { writeDriver } from './driver';
import type { EditorHost } from './editor-host';
import { nodePath, projectRoot } from './paths';
import { runSteps } from './steps';
import { Profile } from './profile';
import type { Tally } from './suite';
import { temporaryFolder } from './temporary-folder';

const SCENARIOS = join(projectRoot, 'test/editor/scenarios');
const SCENARIO_TIMEOUT_MS = 5 * 60_000;

/** What a scenario's workspace.ts may return, to open something other than a trusted folder. */
export interface WorkspaceSetup {
  /** A .code-workspace file to open instead of the folder: absolute, or relative to the folder. */
  workspaceFile?: string;
  /** `false` opens the workspace in Restricted Mode. */
  trusted?: boolean;
  /** User settings. */
  settings?: Record<string, unknown>;
}

/** The default export of a scenario's workspace.ts. It fills an empty folder, before the editor starts. */
export type PrepareWorkspace = (folder: string) => WorkspaceSetup | void | Promise<WorkspaceSetup | void>;

/** The names of the folders in test/editor/scenarios. */
export function scenarioNames(): string[] {
  const entries = existsSync(SCENARIOS) ? readdirSync(SCENARIOS, { withFileTypes: true }) : [];
  return entries.flatMap((entry) => (entry.isDirectory() ? entry.name : [])).sort();
}

/** Runs one scenario in a fresh editor and workspace. It throws if the tests did not run to their end. */
export async function runScenario(name: string, host: EditorHost, vsix: string): Promise<Tally> {
  const scratch = temporaryFolder();
  const folder = join(scratch, name);
  const driverFolder = join(scratch, '.driver');
  const tallyFile = join(scratch, '.tally.json');
  const { workspaceFile = '.', trusted = true, settings } = await prepareWorkspace(name, folder);
  if (existsSync(join(SCENARIOS, name, 'steps.ts')))
    return runSteps(require(join(SCENARIOS, name, 'steps.ts')).default, folder, settings);
  const profile = new Profile(settings);
  let tally: Tally | undefined;
  try {
    await host.run({
      vsix,
      workspace: { path: resolve(folder, workspaceFile), trusted },
      profile,
      driverFolder,
      suiteFile: await writeDriver(driverFolder, testFilesOf(name), tallyFile),
      env: { ...process.env, FIXTURE_GUARD_ROOT: projectRoot, FIXTURE_GUARD_NODE: nodePath },
      signal: AbortSignal.timeout(SCENARIO_TIMEOUT_MS),
    });
    tally = readTally(tallyFile);
    return tally;
  } finally {
    if (tally?.failed !== 0) console.log(profile.logs());
  }
}

async function prepareWorkspace(name: string, folder: string): Promise<WorkspaceSetup> {
  const prepare: PrepareWorkspace = require(join(SCENARIOS, name, 'workspace.ts')).default;
  mkdirSync(folder);
  return (await prepare(folder)) ?? {};
}

function testFilesOf(name: string): string[] {
  const files = readdirSync(join(SCENARIOS, name)).filter((file) => file.endsWith('.test.ts'));
  return files.sort().map((file) => join(SCENARIOS, name, file));
}

function readTally(file: string): Tally {
  if (!existsSync(file)) throw new Error('The editor closed before the tests had finished.');
  const tally: Tally = JSON.parse(readFileSync(file, 'utf8'));
  if (tally.passed + tally.failed + tally.skipped === 0) throw new Error('It has no tests.');
  return tally;
}
