import { cassetteOf } from '../../../support/credentials';
import { cli, commitAll, writeFiles } from '../../support/files';

export default function prepare(folder: string): void {
  writeFiles(folder, { 'fixtures/me.json': cassetteOf(), 'fixtures/you.json': cassetteOf() });
  cli(folder, 'accept');
  commitAll(folder);
}
