import { cli, commitAll, writeFiles } from '../../support/files';
import { shop } from '../../support/recordings';

export default function prepare(folder: string): void {
  const files = (bodies: object[]) =>
    Object.fromEntries(
      ['fern', 'ivy', 'moss', 'palm'].map((name, at) => [`fixtures/${name}.json`, shop(1, name, bodies[at])]),
    );
  writeFiles(folder, files([]));
  cli(folder, 'accept');
  commitAll(folder);
  writeFiles(folder, files([{ stock: undefined }, { price: 14 }, { inStock: true, price: 15 }, { stock: 'many' }]));
}
