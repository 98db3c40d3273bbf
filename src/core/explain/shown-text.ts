import { InputError } from '../json/input-error';
import { readDocument } from '../json/read';
import type { Path } from '../json/value';
import { NO_RULES } from '../rules/rule-set';
import { View } from '../rules/view';
import { tellingName } from '../text/secret-names';
import { shortenString } from '../text/secrets';
import { ValueText } from './value-text';

/** The text of the value at `path`, with tokens, cookies, passwords and signatures shortened. JSON stays JSON. */
export function shortenSecrets(path: Path, text: string): string {
  const name = tellingName(path);
  if (!/^(?:["[{]|-?\d+$|true$|false$|null$)/.test(text)) return shortenString(name, text);
  try {
    const shown = new ValueText(new View(readDocument(text), NO_RULES).root, path);
    return shown.shortened ? shown.text : text;
  } catch (error) {
    if (error instanceof InputError) return shortenString(name, text);
    throw error;
  }
}
