import assert from 'node:assert/strict';
import { isWords } from '../../../src/core/text/words';

describe('words', () => {
  const limits = {
    'any three letters are a code': ['XQZ', 'XQZK'],
    'ten letters may hold one rare pair': ['backfitted', 'backfired'],
    'a word has up to twenty letters': ['internationalization', 'internationalizations'],
    'a state is a word behind any prefix': ['txn_failed', 'txn_kqzhwx'],
    'camel case is made of words': ['isReady', 'qXwTzk'],
  };
  for (const [limit, texts] of Object.entries(limits))
    it(limit, () =>
      assert.deepEqual(
        texts.map((text) => isWords(text)),
        [true, false],
      ),
    );
});
