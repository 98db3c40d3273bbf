import { Script } from 'node:vm';
import { RE2JS } from 're2js';
import { compareText } from '../json/key-order';
import { limitErrorAt } from '../json/spans';
import type { Value } from '../json/value';
import { type Part, rewriteText } from './parts';
import type { Effect } from './rule';

/** Watching costs more than searching a shorter text. */
const WATCHED_FROM_LENGTH = 2000;
/** Far more than one linear search takes, and less than a person waits before calling it a hang. */
const TIME_LIMIT_SECONDS = 5;

interface Match {
  readonly regex: string;
  readonly start: number;
  readonly end: number;
}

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
    throw new Error(`bad regex: ${(error as Error).message.replace('error parsing regexp: ', '')}${unsupported}`, {
      cause: error,
    });
  }
  compiledPatterns.set(regex, compiled);
  return compiled;
}

/**
 * Hides what the patterns among `rules` match in `value`'s parts. All search the same text, and matches that overlap
 * become one, so neither their order nor a new pattern can uncover anything.
 */
export function hidePatterns(parts: readonly Part[], rules: readonly Effect[], value: Value): readonly Part[] {
  const regexes = rules.flatMap(({ regex }) => regex ?? []).sort(compareText);
  const matchesIn = (text: string): Match[] => regexes.flatMap((regex) => findWatched(text, regex, value));
  return rewriteText(parts, (text) => hideMatches(text, matchesIn(text)));
}

function hideMatches(text: string, matches: Match[]): Part[] | undefined {
  if (matches.length === 0) return undefined;
  matches.sort((a, b) => a.start - b.start || b.end - a.end);
  const parts: Part[] = [];
  let done = 0;
  for (let index = 0; index < matches.length;) {
    const { start, regex } = matches[index];
    let { end } = matches[index];
    for (; index < matches.length && matches[index].start < end; index++) end = Math.max(end, matches[index].end);
    parts.push(text.slice(done, start), { kind: 'pattern', label: regex, original: text.slice(start, end) });
    done = end;
  }
  return [...parts, text.slice(done)];
}

/** One search is linear, but a search from each match onwards can add up on a long string. */
function findWatched(text: string, regex: string, value: Value): Match[] {
  if (text.length < WATCHED_FROM_LENGTH) return findMatches(text, regex);
  const shared = globalThis as { fixtureGuardTask?: () => Match[] };
  shared.fixtureGuardTask = (): Match[] => findMatches(text, regex);
  try {
    callTask ??= new Script('fixtureGuardTask()');
    return callTask.runInThisContext({ timeout: TIME_LIMIT_SECONDS * 1000 }) as Match[];
  } catch (error) {
    if ((error as { code?: string }).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    compiledPatterns.delete(regex);
    throw limitErrorAt(value, `the pattern /${regex}/ is past the limit of ${TIME_LIMIT_SECONDS} s on this string`);
  } finally {
    delete shared.fixtureGuardTask;
  }
}

function findMatches(text: string, regex: string): Match[] {
  const matcher = compilePattern(regex).matcher(text);
  const matches: Match[] = [];
  while (matcher.find()) {
    if (matcher.end() > matcher.start()) matches.push({ regex, start: matcher.start(), end: matcher.end() });
  }
  return matches;
}
