import { named } from '../recording/names';
import { runsOf } from '../text/runs';
import { isScrubbed, looksGenerated, looksRandom, wordPattern } from '../text/tokens';
import { masked, type Signal } from './signal';

const NAMES_ONE = wordPattern(
  '\\b(served by|(server|node|host|backend|instance|pod|upstream)( (name|id))?|pop|proxied|via)$',
);
const ROUTING = /\b(?:cache|edge|hits|upstream|backend)\b/;
const CACHE_RESULT = /^(?:(?:TCP_\w*)?(?:hit|miss|expired|revalidated|stale)(?: from \w+)?(?:, )?)+$/i;
const REASON = 'it names the machine that happened to answer';

const isRouting = named(undefined, new RegExp(`${NAMES_ONE.source}|${ROUTING.source}`));

/** Which of many machines or caches answered. */
export const server: Signal = {
  kind: 'server',
  summary: 'which server answered',
  names: (name) => isRouting(name) && !/^host$|forwarded|control/.test(name.plain),
  detect({ name, text }) {
    if (!NAMES_ONE.test(name.words) || isScrubbed(text)) return undefined;
    const namesOne = name.plain === 'via' || name.plain === 'server' ? looksRandom(text) : /\d/.test(text);
    return namesOne ? masked(REASON) : undefined;
  },
  confirm({ after, texts: [old, fresh] }) {
    if (CACHE_RESULT.test(old) && CACHE_RESULT.test(fresh)) return masked('it says whether a cache happened to answer');
    // The numbers in a `Server` header are a version.
    if (after.name.plain === 'server') return undefined;
    const isNumbered = (text: string): boolean => /\d/.test(text) || looksGenerated(text);
    const areNumbered = runsOf(old, fresh).every((run) => isNumbered(run.before) && isNumbered(run.after));
    return areNumbered ? masked(REASON) : undefined;
  },
};
