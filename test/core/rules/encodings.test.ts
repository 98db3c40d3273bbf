import assert from 'node:assert/strict';
import { assertDifferent, assertRefused, assertSame, formOf } from '../../support/core';
import { explain } from '../diff/sides';

const as = (encoding: string, more = {}) => ({ decode: [{ at: 'body', as: encoding }], ...more });
const base64url = (value: object) => Buffer.from(JSON.stringify(value)).toString('base64url');
const jwt = (claims: object, signature: string) => `${base64url({ alg: 'HS256' })}.${base64url(claims)}.${signature}`;
const part = (boundary: string, at: string, value: string) =>
  `--${boundary}\r\nContent-Disposition: form-data; name="v"\r\n\r\n${value}\r\n--${boundary}\r\nContent-Disposition: form-data; name="at"\r\n\r\n${at}\r\n--${boundary}--\r\n`;

/** A zstd frame with one block that is stored as it is. */
function zstd(text: string) {
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, text.length, 0, 0, 0]);
  header.writeUIntLE((text.length << 3) | 1, 6, 3);
  return Buffer.concat([header, Buffer.from(text)]).toString('base64');
}

describe('encodings', () => {
  const bodies: Record<string, (at: string, value: string) => string> = {
    ndjson: (at, value) => `{"at":"${at}"}\n{"v":"${value}"}\n`,
    jsonp: (at, value) => `show({"at":"${at}","v":"${value}"});`,
    xml: (at, value) => `<r><at>${at}</at><v>${value}</v></r>`,
    multipart: (at, value) => part(`edge${at}`, at, value),
    jwt: (at, value) => jwt({ at, v: value }, 'c2lnbmF0dXJl'),
    url: (at, value) => (at === '1' ? `/a?at=${at}&v=${value}` : `/a?v=${value}&at=${at}`),
  };
  for (const [encoding, body] of Object.entries(bodies)) {
    it(`${encoding}: a rule reaches one field inside, and only where it names the format`, () => {
      const rules = as(encoding, { mask: ['at'] });
      assertSame(rules, { body: body('1', 'x') }, { body: body('2', 'x') });
      assertDifferent(rules, { body: body('1', 'x') }, { body: body('1', 'y') });
      assert.equal(
        formOf({ body: body('1', 'x') }, { decode: ['body'], mask: ['at'] }),
        formOf({ body: body('1', 'x') }),
      );
    });

    it(`${encoding}: a change is shown at its field, with no rule`, () =>
      assert.deepEqual(
        explain([[{ body: body('1', 'x') }, { body: body('1', 'y') }]]).groups.map(({ changes }) => changes[0].new),
        ['"y"'],
      ));
  }

  it('zstd is opened by a plain rule', () =>
    assertSame({ decode: ['body'] }, { body: zstd('{"a": 1}') }, { body: '{"a":1}' }));

  it('every zstd frame has its window limited, behind any other frame', () => {
    const [first, skippable] = [Buffer.from(zstd('a'), 'base64'), Buffer.from('502a4d180100000000', 'hex')];
    const body = (...frames) => ({ body: Buffer.concat([first, ...frames]).toString('base64') });
    assertSame({ decode: ['body'] }, body(skippable, first), { body: 'aa' });
    for (const huge of ['28b52ffd00a009000061', '28b52ffda1070000004009000061', '28b52ffde0000000000100000009000061'])
      assertRefused(() => formOf(body(skippable, Buffer.from(huge, 'hex')), { decode: ['body'] }), /64 MiB/);
  });

  it('XML keeps a space between two elements, but not its indentation', () => {
    const compact = { body: '<r><p><b>no</b><i>table</i></p></r>' };
    assertSame(as('xml'), compact, { body: '<r>\n <p>\n  <b>no</b>\n  <i>table</i>\n </p>\n</r>\n' });
    for (const gap of [' ', '\n'])
      assertDifferent(as('xml'), compact, { body: `<r><p><b>no</b>${gap}<i>table</i></p></r>` });
  });

  it("a header's list may come in any order", () => {
    const rules = as('list', { unordered: ['body'] });
    assertSame(rules, { body: 'GET, POST' }, { body: 'POST,GET' });
    assertDifferent(rules, { body: 'GET, POST' }, { body: 'GET, PUT' });
  });

  it("XML keeps its elements' order, its attributes and its text", () => {
    for (const other of ['<r><b/><a x="1">t</a></r>', '<r><a x="2">t</a><b/></r>', '<r><a x="1">u</a><b/></r>'])
      assertDifferent(as('xml'), { body: '<r><a x="1">t</a><b/></r>' }, { body: other });
  });

  it('XML entities are neither fetched nor expanded', () => {
    const body = (target: string) => ({
      body: `<!DOCTYPE r [<!ENTITY e SYSTEM "${target}"><!ENTITY f "&e;&e;">]><r>&f;</r>`,
    });
    assert.equal(formOf(body('a.txt'), as('xml')), formOf(body('a.txt')));
    assertDifferent(as('xml'), body('a.txt'), body('b.txt'));
  });

  it('XML is held to the limit on depth', () =>
    assertRefused(() => formOf({ body: '<a>'.repeat(5000) + '</a>'.repeat(5000) }, as('xml')), /limit|deep/));

  it("multipart's binary parts count, byte for byte", () => {
    const body = (byte: number) => ({
      body: Buffer.from(part(`e${byte}`, '1', `\xff\xfe${String.fromCharCode(byte)}`), 'latin1').toString('base64'),
    });
    const other = { body: Buffer.from(part('other', '1', '\xff\xfe\x01'), 'latin1').toString('base64') };
    assertSame(as('multipart'), body(1), other);
    assertDifferent(as('multipart'), body(1), body(2));
  });

  it("a JWT's signature is never printed", () => {
    const [old, fresh] = ['Qx7Lm2Vt9Rk4Zp8Wn3Hs6Jd1', 'Bf5Yc0Gu7Ne2Ka9Tq4Xw8Mv3'].map((signature, scope) => ({
      body: jwt({ scope }, signature),
    }));
    for (const rules of [{}, as('jwt')])
      assert.doesNotMatch(
        JSON.stringify(
          explain(
            [
              [old, fresh],
              [{}, fresh],
            ],
            rules,
          ),
        ),
        /Vt9Rk4|Gu7Ne2/,
      );
  });

  it('what cannot be opened is reported by type and size', () => {
    const png = (size: number) => ({
      response: [Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), Buffer.alloc(size, 0xfe)]).toString('hex')],
    });
    const [change] = explain([[png(200), png(300)]]).groups[0].changes;
    assert.match(`${change.old} ${change.new}`, /PNG.*208.*PNG.*308/i);
  });
});
