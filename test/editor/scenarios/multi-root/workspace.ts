import type { WorkspaceSetup } from '../../host/scenario';
import { writeFiles } from '../../support/files';

const FIXTURE = { name: 'Fern', requestId: '8d1f0c2e-3b4a-4c5d-8e6f-7a8b9c0d1e2f' };

export default function prepare(folder: string): WorkspaceSetup {
  writeFiles(folder, {
    'both.code-workspace': { folders: [{ path: 'shop' }, { path: 'garden' }] },
    'shop/fixture-guard.jsonc': { mask: ['requestId'] },
    'shop/fixtures/a.json': FIXTURE,
    'shop/plugin/fixture-guard.jsonc': {},
    'shop/plugin/fixtures/a.json': FIXTURE,
    'garden/fixtures/a.json': FIXTURE,
    'outside/fixtures/a.json': FIXTURE,
  });
  return { workspaceFile: 'both.code-workspace' };
}
