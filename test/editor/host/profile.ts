import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { temporaryFolder } from './temporary-folder';

const DEFAULT_SETTINGS = {
  // A browser has auto-save on, which would hide an edit that the extension forgot to save.
  'files.autoSave': 'off',
  'files.hotExit': 'off',
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'git.openRepositoryInParentFolders': 'never',
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'typescript.disableAutomaticTypeAcquisition': true,
  'workbench.startupEditor': 'none',
};

const LOG_TAIL_LINES = 40;
const ROUTINE = /\[info\] (?:Creating extension host|Extension host|Lock|.*Extension vscode\.)|resource scoped/;

/** A throwaway home for one editor's settings, extensions and logs. */
export class Profile {
  readonly folder = temporaryFolder();
  readonly userData = join(this.folder, 'data');
  readonly extensions = join(this.folder, 'extensions');

  constructor(settings: Record<string, unknown> = {}) {
    mkdirSync(join(this.userData, 'User'), { recursive: true });
    writeFileSync(join(this.userData, 'User/settings.json'), JSON.stringify({ ...DEFAULT_SETTINGS, ...settings }));
  }

  /** The arguments that make either host use this profile. */
  get args(): string[] {
    return ['--user-data-dir', this.userData, '--extensions-dir', this.extensions];
  }

  /** The last lines of the extension's log and of the extension host's. */
  logs(): string {
    return readdirSync(this.userData, { recursive: true, encoding: 'utf8' })
      .filter((path) => /(?:exthost|fixture-guard.*)\.log$/.test(path))
      .map((path) => {
        const lines = readFileSync(join(this.userData, path), 'utf8').split('\n');
        const events = lines.filter((line) => !ROUTINE.test(line));
        return [`--- ${basename(path)}`, ...events.slice(-LOG_TAIL_LINES)].join('\n');
      })
      .join('\n');
  }
}
