import assert from 'node:assert/strict';
import { contentBytes } from '../../../src/core/fingerprint/fingerprint';
import { awsEvent, awsMessage } from '../../support/event-stream';
import { differences, sides } from '../diff/sides';

const RULES = { decode: [{ at: 'body', as: 'eventstream' }] };
const formOf = (body: unknown) => contentBytes(sides({ body }, {}, RULES)[0]).toString();
const opened = (...messages: Buffer[]) =>
  JSON.parse(formOf(Buffer.concat(messages).toString('base64')).replace('\x01eventstream\x02', '')).body;

describe("AWS's event stream", () => {
  const hello = awsEvent('delta', { text: 'Hello' });

  it('reads as events, and an exception says that it is one', () => {
    const refusal = awsMessage({ ':exception-type': 'throttlingException', ':message-type': 'exception' }, { n: 1 });
    const error = awsMessage({ ':error-code': 'Internal', ':message-type': 'error' }, Buffer.alloc(0));
    assert.deepEqual(opened(hello, refusal, error), [
      { ':message-type': 'event', event: 'delta', data: { text: 'Hello' } },
      { ':message-type': 'exception', event: 'throttlingException', data: { n: 1 } },
      { ':message-type': 'error', event: 'Internal', data: '' },
    ]);
  });

  it('loses no header and no byte of a payload', () => {
    assert.deepEqual(opened(awsEvent('audio', Buffer.of(255, 0), { last: [0], part: [3, 1, 2], ':error-code': 'x' })), [
      {
        ':error-code': 'x',
        ':message-type': 'event',
        event: 'audio',
        data: '\0bytes:/wA=',
        last: { true: '' },
        part: { short: '0102' },
      },
    ]);
  });

  it('stays shut if any byte is wrong, missing or spare, or a header would be lost', () => {
    const broken = [...hello.keys()].flatMap((at) => [
      Buffer.from(hello.map((byte, index) => (index === at ? byte ^ 1 : byte))),
      hello.subarray(0, at),
    ]);
    const odd = [{ data: 'x' }, { event: 'x' }, { n: [10] }, { n: [4, 1] }, { n: [7, 0] }];
    for (const bytes of [
      ...broken,
      Buffer.concat([hello, Buffer.of(0)]),
      ...odd.map((more) => awsEvent('a', {}, more)),
    ])
      assert.equal(typeof opened(bytes), 'string');
  });

  it('is the same however a recorder packed it', () => {
    const hex = hello.toString('hex');
    for (const body of [[hex.slice(0, 10), hex.slice(10)], `\0bytes:${hello.toString('base64')}`])
      assert.equal(formOf(body), formOf(hello.toString('base64')));
  });

  it('is opened to explain a change, with no rule', () => {
    const [before, after] = [hello, awsEvent('delta', { text: 'Bye' })].map((bytes) => ({
      body: bytes.toString('base64'),
    }));
    assert.deepEqual(differences(before, after), ['changed $.body[0].data.text']);
  });
});
