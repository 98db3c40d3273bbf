import { join } from 'node:path';
import { require as requireTypeScript } from 'tsx/cjs/api';
import { projectRoot } from '../project-root.mjs';
import { writeToDist } from './dist.mjs';

/** Writes the deny-list's JSON Schema, from the same source that validates it. */
export async function writeSchema(source) {
  const { denyListJsonSchema } = requireTypeScript(join(projectRoot, source), import.meta.url);
  await writeToDist('fixture-guard.schema.json', `${JSON.stringify(denyListJsonSchema(), null, 2)}\n`);
  await writeToDist('fixture-guard.completion.json', `${JSON.stringify(denyListJsonSchema(), forCompletion, 2)}\n`);
}

/** The extension lists a deny-list's errors itself, so the schema that it brings only completes and describes. */
function forCompletion(key, value) {
  if (['required', 'minItems', 'minLength', 'minimum'].includes(key)) return undefined;
  if (key === 'additionalProperties' && value === false) return undefined;
  if (typeof value !== 'object' || Array.isArray(value)) return value;
  const { enum: examples, type, ...rest } = value;
  const defaultSnippets = type === 'array' ? [{ bodyText: '[$1]' }] : undefined;
  return { ...rest, examples, defaultSnippets };
}
