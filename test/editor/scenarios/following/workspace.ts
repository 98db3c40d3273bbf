import { cli, commitAll, writeFiles } from '../../support/files';

const DENY_LIST = `{
  "fixtures": ["data/**/*.json", "data/*.snap"],
  // Reviewed by the team.
  "mask": ["took", "neverThere"]
}
`;

export default function prepare(folder: string): void {
  writeFiles(folder, {
    'fixture-guard.jsonc': DENY_LIST,
    'data/shop.json': { name: 'Fern', price: 12, took: 31 },
    'data/windows.json': '\ufeff{\r\n  "name": "Efeu 🌿", "requestId": "8d1f0c2e-3b4a-4c5d-8e6f-7a8b9c0d1e2f"\r\n}\r\n',
    'data/plain.snap': { name: 'Moss' },
    'data/old/ivy.json': { name: 'Ivy' },
  });
  cli(folder, 'accept');
  commitAll(folder);
}
