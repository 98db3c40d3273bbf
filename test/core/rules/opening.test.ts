import assert from 'node:assert/strict';
import { reveal } from '../../../src/core/rules/opening';
import { viewOf } from '../../support/core';

const opening = (name, value, options?) => reveal(name, viewOf([value], {}, options).root.child(0))?.effect.kind;

describe('opening a value that no rule opens', () => {
  it('takes HTTP headers and encoded bodies', () => {
    assert.equal(opening('rawHeaders', ['Content-Type', 'text/plain']), 'headers');
    assert.equal(opening('headers', { Date: 'Tue, 01 Jan 2030 00:00:00 GMT' }), 'headers');
    assert.equal(opening('anything', '{"a":1}'), 'decode');
  });

  it("leaves a table's column titles, a record under a long name, and a base64 id", () => {
    assert.equal(opening('headers', ['Date', 'Amount']), undefined);
    assert.equal(opening('tests/api.py::test_that_it_sends_a_header', { 'recorded-date': 'x' }), undefined);
    assert.equal(opening('node_id', Buffer.from('04:User1234567').toString('base64')), undefined);
  });

  it('copes with a member called date that is no string', () =>
    assert.equal(opening('headers', { a: 'x'.repeat(40), Date: {} }, { foldBelow: 30 }), undefined));
});
