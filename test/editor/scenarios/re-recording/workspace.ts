import { cli, commitAll, writeFiles } from '../../support/files';
import { shop } from '../../support/recordings';

export default function prepare(folder: string): void {
  const files = (take: number, bodies: object[]) =>
    Object.fromEntries(
      ['fern', 'ivy', 'moss', 'palm'].map((name, at) => [
        `fixtures/${name}/response.json`,
        shop(take, name, bodies[at]),
      ]),
    );
  writeFiles(folder, files(1, []));
  cli(folder, 'init', '--yes');
  commitAll(folder);
  writeFiles(folder, files(2, [{ stock: undefined }, { price: 14 }, { inStock: true }]));
}
