import { rootOf, type TapeValue } from '../../json/document';
import { InputError } from '../../json/input';
import { readDocument } from '../../json/read';
import { childrenOf } from '../../json/value';

/**
 * The members that the value of a merge key brings, each name and value as JSON. In a list of mappings the first has
 * the say. It gives `undefined` for a value that cannot be merged.
 */
export function mergedMembers(json: string): Map<string, string> | undefined {
  const value = valueOf(json);
  const mappings = value?.type === 'array' ? childrenOf(value) : value && [value];
  if (!mappings?.every(({ type }) => type === 'object')) return undefined;
  const members = new Map<string, string>();
  for (const mapping of mappings.toReversed())
    childrenOf(mapping).forEach(({ document, token }, index) =>
      members.set(JSON.stringify(mapping.key(index)), document.spelling(token)),
    );
  return members;
}

/** A fault in the value is reported when the whole document is read, which knows where it is. */
function valueOf(json: string): TapeValue | undefined {
  try {
    return rootOf(readDocument(json));
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
