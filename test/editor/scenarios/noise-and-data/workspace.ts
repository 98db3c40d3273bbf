import { cli, commitAll, writeFiles } from '../../support/files';
import { cassette, exchange, EXCHANGE_RULES } from '../../support/recordings';

export default function prepare(folder: string): void {
  writeFiles(folder, {
    'fixture-guard.jsonc': { ...EXCHANGE_RULES, overrides: [{ files: ['fixtures/old/count.json'], mask: ['count'] }] },
    'fixtures/plant.json': exchange(1),
    'fixtures/plant.yaml': cassette(1),
    'fixtures/stock.json': { stock: 3 },
    'fixtures/mixed.json': [{ requestId: '8d1f0c2e-3b4a-4c5d-8e6f-7a8b9c0d1e2f' }, { requestId: 'Request ID' }],
    'fixtures/old/count.json': { count: 1 },
  });
  cli(folder, 'accept');
  commitAll(folder);
  writeFiles(folder, { 'fixtures/plant.yaml': cassette(1, 13), 'fixtures/stock.json': { stock: 4 } });
}
