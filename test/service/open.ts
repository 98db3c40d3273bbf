import { diskHost } from '../../src/node/disk-host';
import { acceptSelection } from '../../src/project/check/accept';
import { selectFixtures } from '../../src/project/fixtures/selection';
import { OpenFolders } from '../../src/service/open-folders';
import { Sandbox } from '../support/sandbox';

export const REQUEST_ID = '8d1f0c2e-3b4a-4c5d-8e6f-7a8b9c0d1e2f';

/** A sandbox as an editor has it open, with these unsaved texts. */
export function opened(sandbox: Sandbox, drafts: Record<string, string> = {}): OpenFolders {
  const texts = new Map(Object.entries(drafts).map(([path, text]) => [sandbox.path(path), text]));
  return new OpenFolders(diskHost(), [sandbox.folder], texts);
}

/** A repository in which these files are accepted and committed. */
export function accepted(files: Record<string, unknown>): Sandbox {
  const sandbox = new Sandbox(files);
  const workspace = opened(sandbox).workspaceOf(sandbox.folder);
  acceptSelection(workspace, selectFixtures(workspace));
  sandbox.git('init', '--initial-branch=main');
  return sandbox.commit();
}

/** The text of a one-line range. */
export function textAt(text: string, { start, end }): string {
  return text.split(/\r?\n/)[start.line - 1].slice(start.column - 1, end.column - 1);
}
