// One contender in a fresh process: `hash-files NAME FILE_OR_FOLDER` prints its milliseconds and its last hash.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { CONTENDERS } from './contenders';

const [name, path] = process.argv.slice(2);
const files = statSync(path).isDirectory() ? readdirSync(path).map((file) => join(path, file)) : [path];
let time = 0;
let hash = '';
for (const file of files) {
  const bytes = readFileSync(file);
  const started = performance.now();
  hash = CONTENDERS[name](bytes);
  time += performance.now() - started;
}
console.log(JSON.stringify({ time, hash }));
