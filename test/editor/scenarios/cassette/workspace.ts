import { writeFiles } from '../../support/files';
import { cassette } from '../../support/recordings';

export default function prepare(folder: string): void {
  writeFiles(folder, {
    'spec/cassettes/plant.yml': cassette(1),
    'spec/fixtures/users.yml': 'sam:\n  requestId: req_8f3a2b1c\n',
  });
}
