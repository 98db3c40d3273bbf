import assert from 'node:assert/strict';
import { streamPadding, streamPieces } from '../../../src/core/signals/stream';
import { awsEvent } from '../../support/event-stream';
import { learn } from '../diff/sides';
import { describeSignal, recorded } from './examples';

const cut = (text: string, take: number) => text.match(new RegExp(`.{1,${3 + 2 * take}}`, 'g')) ?? [];
const events = (list: any[]) => ({ body: list.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('') });
const TEXT = 'There are four boxes';
const reworded = ({ take }) =>
  events(cut(take ? 'I count five boxes' : TEXT, take).map((text) => ({ delta: { text } })));

describeSignal(streamPieces, {
  confirmed: {
    'pieces under any name': ({ take }) => events(cut(TEXT, take).map((said) => ({ said }))),
    'a ping that moves': ({ take }) => events([{ a: 1 }, { b: 2 }].toSpliced(take, 0, { type: 'ping' } as any)),
    'numbered events': ({ take }) =>
      events(
        [...cut(TEXT, take).map((delta) => ({ delta })), { type: 'done' }].map((event, seq) => ({ ...event, seq })),
      ),
    "a tool call's arguments": ({ take }) =>
      events(
        cut('{"width":3,"height":4}', take).map((piece, at) => ({
          calls: [{ index: 0, function: { arguments: piece, ...(at === 0 && { name: 'area' }) } }],
        })),
      ),
    'lines with a running total': ({ take }) => ({
      body: cut(TEXT, take)
        .map((text, at, all) => JSON.stringify({ text, tokens: all.slice(0, at + 1).join('').length }))
        .join('\n'),
    }),
    'bare pieces, one of which reads as JSON': ({ take }) => ({
      body: [
        ['see', '[1]', 'here'],
        ['see[1]', 'here'],
        ['s', 'ee', '[1]here'],
      ][take]
        .map((piece) => `data: ${piece}\n\n`)
        .join(''),
    }),
    'a list of chunks': ({ take }) => ({ body: cut(TEXT, take).map((text) => ({ delta: { text } })) }),
  },
  data: {
    'other wording': reworded,
    'one more message': ({ take }) => events(['one', 'two', 'three'].slice(0, 2 + take).map((text) => ({ text }))),
  },
});

describeSignal(streamPadding, {
  detected: {
    "AWS's padding and latency": ({ take }) => ({
      body: Buffer.concat([
        awsEvent('start', { p: 'abcdefghijklmnopqrstuvwxyz'.slice(0, 20 + take) }),
        awsEvent('metadata', { metrics: { latencyMs: 311 + 57 * take } }),
      ]).toString('base64'),
    }),
    obfuscation: ({ take, token }) => events([{ text: 'Hi', obfuscation: token.slice(0, 4 + take) }]),
  },
  data: { 'another member of that name': ({ take }) => events([{ p: 'abc'.slice(take) }]) },
});

describe('learning from a stream with other wording', () => {
  it('still proposes the rule, with what opens the way', () => {
    const { proposals } = learn([[recorded(reworded, 0), recorded(reworded, 1)]]);
    const rules = proposals.map(({ rule }) => rule);
    assert.ok(rules.some(({ kind }) => kind === 'decode'));
    assert.deepEqual(rules.find(({ kind }) => kind === 'streams')?.text, ['$.data.delta.text']);
  });
});
