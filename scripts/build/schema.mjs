import { join } from 'node:path';
import { require as requireTypeScript } from 'tsx/cjs/api';
import { projectRoot } from '../project-root.mjs';
import { writeToDist } from './dist.mjs';

/** Writes the deny-list's JSON Schema, from the same source that validates it. */
export async function writeSchema(source) {
  const { denyListJsonSchema } = requireTypeScript(join(projectRoot, source), import.meta.url);
  await writeToDist('fixture-guard.schema.json', `${JSON.stringify(denyListJsonSchema(), null, 2)}\n`);
}
