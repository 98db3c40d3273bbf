import { cli, commitAll, git, writeFiles } from '../../support/files';
import { exchange, EXCHANGE_RULES } from '../../support/recordings';

export default function prepare(folder: string): void {
  writeFiles(folder, {
    'fixture-guard.jsonc': EXCHANGE_RULES,
    'fixtures/fern.json': exchange(1),
    'fixtures/ivy.json': exchange(2),
    'fixtures/moss.json': exchange(3),
  });
  cli(folder, 'accept');
  commitAll(folder);
  git(folder, 'switch', '--create', 'record-again');
  writeFiles(folder, {
    'fixtures/fern.json': exchange(4, { price: 14, inStock: true, traceId: '4bf92f3577b34da6a3ce929d0e0e4736' }),
    'fixtures/ivy.json': exchange(5, { inStock: false }),
    'fixtures/moss.json': exchange(6),
  });
}
