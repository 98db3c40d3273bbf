import { getLanguageService, TextDocument } from 'vscode-json-languageservice';
import { checkedPrettyText } from '../src/core/fingerprint/other-forms';
import { FILE_FORMATS } from '../src/core/formats/file-format';
import { MB, records } from './data';
import { ms, race, times } from './timing';

export function benchPretty(): void {
  // Indenting makes this about 2 MB.
  const text = JSON.stringify({ items: records('API-shaped', 1.42 * MB) }, undefined, 2);
  const { ours } = race({ ours: () => checkedPrettyText(text, FILE_FORMATS.json) }, 5, 0);
  const sort = () =>
    getLanguageService({}).sort(TextDocument.create('file:///data.json', 'json', 1, text), {
      tabSize: 2,
      insertSpaces: true,
    });
  const { theirs } = race({ theirs: sort }, 1, 0);
  const size = (text.length / MB).toFixed(1);
  console.log(
    `Canonicalize JSON, ${size} MB: ${ms(ours)}, ${times(theirs / ours)} Sort Document's engine at ${ms(theirs)}`,
  );
}
