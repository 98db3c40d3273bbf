import { memberOf, scalarText } from '../json/value';
import type { Field } from '../recording/field';
import { isExchange } from '../recording/surroundings';
import { masked, type Signal } from './signal';

const REASON = 'it is made from a URL in which something moves';

/** The name that WireMock makes of a stub's URL, and which so repeats any id in it, in lower case. */
export const stubName: Signal = {
  kind: 'recorder',
  summary: 'made from the URL, which is guarded',
  parts: ['label'],
  isBlank: spellsItsUrl,
  detect: (field) => (spellsItsUrl(field) ? { ...masked(REASON), followsRequest: REASON } : undefined),
};

function spellsItsUrl({ owner, text }: Field): boolean {
  const request = isExchange(owner) ? owner?.member('request') : undefined;
  const letters = (words: string): string => words.toLowerCase().replace(/[^a-z\d]/g, '');
  return request !== undefined && letters(text) === letters(scalarText(memberOf(request, 'url')).split('?')[0]);
}
