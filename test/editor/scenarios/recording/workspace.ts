import { cli, commitAll, writeFiles } from '../../support/files';
import { gzipped } from '../../support/recordings';

export default function prepare(folder: string): void {
  writeFiles(folder, {
    'fixture-guard.jsonc': {
      fixtures: ['fixtures/*.json', 'mappings/*.json'],
      sideFiles: [{ at: 'bodyFileName', in: '../__files' }],
    },
    'fixtures/orders.json': gzipped(12),
    'mappings/a.json': {
      uuid: 'a',
      request: { method: 'GET', url: '/a' },
      response: { status: 200, bodyFileName: 'a.json' },
    },
    '__files/a.json': { name: 'Fern' },
  });
  cli(folder, 'accept');
  commitAll(folder);
}
