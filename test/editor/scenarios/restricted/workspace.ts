import type { WorkspaceSetup } from '../../host/scenario';
import { cli, commitAll, writeFiles } from '../../support/files';
import { exchange } from '../../support/recordings';

export default function prepare(folder: string): WorkspaceSetup {
  writeFiles(folder, { 'fixtures/fern.json': exchange(1) });
  cli(folder, 'accept');
  commitAll(folder);
  writeFiles(folder, { 'fixtures/fern.json': exchange(1, { price: 14 }) });
  return { trusted: false };
}
