import { named, Role, UNIT_WORDS as UNIT } from '../recording/names';
import { wordPattern } from '../text/words';
import { isAmount } from './duration';
import { masked, type Signal } from './signal';

/** How long an answer has been in a cache. A header that says 0 comes from the origin, and will again. */
export const cacheAge: Signal = {
  kind: 'cache-age',
  summary: 'time spent in a cache',
  names: named(
    wordPattern(`^cache age( ${UNIT})?$|^age ${UNIT}$|^up time( ${UNIT})?$`),
    wordPattern('^(x )?(cache )?age$'),
  ),
  isBlank: ({ text }) => text === '0' || text === '-1',
  detect(field) {
    const counts = isAmount(field.text) || (field.text === '0' && !field.is(Role.Header));
    return counts ? masked('it counts the time since the answer was made') : undefined;
  },
};
