import type { Profile } from './profile';

/** The VS Code release that both hosts run: the last whose server runs on Node 20. */
export const VSCODE_VERSION = '1.100.3';

/** What the editor opens. */
export interface Workspace {
  /** A folder, or a .code-workspace file. */
  path: string;
  /** `false` opens it in Restricted Mode. */
  trusted: boolean;
}

/** One run of a suite, in a fresh editor that has the VSIX installed. */
export interface SuiteRun {
  vsix: string;
  workspace: Workspace;
  profile: Profile;
  /** The empty extension under development, which VS Code needs before it will run tests. */
  driverFolder: string;
  /** The file that exports `run()`. */
  suiteFile: string;
  env: NodeJS.ProcessEnv;
  /** Aborts when the run has taken too long. */
  signal: AbortSignal;
}

/** A real VS Code that can run a suite. */
export interface EditorHost {
  description: string;
  /** Settles once the editor has gone. The suite leaves its own result in a file. */
  run(suiteRun: SuiteRun): Promise<void>;
}
