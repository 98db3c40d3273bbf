import { Script } from 'node:vm';
import { RE2JS } from 're2js';
import { compareText } from '../json/key-order';
import { limitErrorAt } from '../json/spans';
import type { Value } from '../json/value';
import { type Part, rewriteText } from './parts';
import type { Rule } from './rule';

const WATCHED_FROM_LENGTH = 2000;
const TIME_LIMIT_SECONDS = 5;

const compiledPatterns = new Map<string, RE2JS>();
let callTask: Script | undefined;

/** Compiles a project's regex for an engine that never backtracks. Throws if it cannot. */
export function compilePattern(regex: string): RE2JS {
  let compiled = compiledPatterns.get(regex);
  if (compiled) return compiled;
  try {
    compiled = RE2JS.compile(RE2JS.translateRegExp(regex), /\(\?<[=!]/.test(regex) ? RE2JS.LOOKBEHINDS : 0);
  } catch (error) {
    const unsupported = /\(\?[=!]|\\[1-9k]/.test(regex) ? '; lookahead and backreferences are not supported' : '';
    throw new Error(`bad regex: ${(error as Error).message.replace('error parsing regexp: ', '')}${unsupported}`, { cause: error });
  }
  compiledPatterns.set(regex, compiled);
  return compiled;
}

/** Hides what the patterns among `rules` match in `value`'s parts. Their order in the deny-list does not matter. */
export function hidePatterns(parts: readonly Part[], rules: readonly Rule[], value: Value): readonly Part[] {
  const regexes = rules.flatMap(({ regex }) => regex ?? []).sort(compareText);
  return regexes.reduce((rest, regex) => rewriteText(rest, (text) => hideWatched(text, regex, value)), parts);
}

/** One search is linear, but a search from each match onwards can add up on a long string. */
function hideWatched(text: string, regex: string, value: Value): Part[] | undefined {
  if (text.length < WATCHED_FROM_LENGTH) return hideMatches(text, regex);
  const shared = globalThis as { fixtureGuardTask?: () => Part[] | undefined };
  shared.fixtureGuardTask = (): Part[] | undefined => hideMatches(text, regex);
  try {
    callTask ??= new Script('fixtureGuardTask()');
    return callTask.runInThisContext({ timeout: TIME_LIMIT_SECONDS * 1000 }) as Part[] | undefined;
  } catch (error) {
    if ((error as { code?: string }).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    compiledPatterns.delete(regex);
    throw limitErrorAt(value, `the pattern /${regex}/ is past the limit of ${TIME_LIMIT_SECONDS} s on this string`);
  } finally {
    delete shared.fixtureGuardTask;
  }
}

function hideMatches(text: string, regex: string): Part[] | undefined {
  const matcher = compilePattern(regex).matcher(text);
  const parts: Part[] = [];
  let done = 0;
  while (matcher.find()) {
    const start = matcher.start();
    const end = matcher.end();
    if (start === end) continue;
    parts.push(text.slice(done, start), { kind: 'pattern', label: regex, original: text.slice(start, end) });
    done = end;
  }
  return done === 0 ? undefined : [...parts, text.slice(done)];
}
