import { writeFiles } from '../../support/files';
import { exchange } from '../../support/recordings';

export default function prepare(folder: string): void {
  writeFiles(folder, {
    'test/fixtures/plant.json': exchange(1),
    'test/fixtures/unopened.json': exchange(2),
    'test/fixtures/calm.json': { title: 'Ferns', createdAt: '2009-05-01T08:00:00Z' },
    'config/plant.json': exchange(1),
  });
}
