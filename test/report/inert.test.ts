import assert from 'node:assert/strict';
import { inert } from '../../src/report/safe-text';

describe("users' text in a notification, lens or menu", () => {
  it('spells no link and no icon, and reads the same', () => {
    const text = '[run](command:workbench.action.quit) $(trash) f(x)';
    assert.doesNotMatch(inert(text), /\]\(|\$\(/);
    assert.equal(inert(text).replaceAll('\u200b', ''), text);
  });

  it('stays on one line, the right way round', () => assert.equal(inert('a\nb\u202e'), 'a\\u000ab\\u202e'));
});
