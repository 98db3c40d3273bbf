import assert from 'node:assert/strict';
import { timeInId } from '../../../src/core/text/id-forms';
import { readTime } from '../../../src/core/text/times';

const MOMENT = Date.UTC(2024, 4, 21, 14, 7, 9);

describe('reading times', () => {
  for (const text of [
    '2024-05-21T14:07:09Z',
    '2024-05-21T14:07:09.1234567Z',
    '2024-05-21T16:07:09+02:00',
    '2024-05-21T07:07:09.000-0700',
    '2024-05-21T14:07:09',
    '2024-05-21 14:07:09 UTC',
    '2024-05-21 16:07:09.5 +0200 CEST',
    '2024/05/21 14:07:09 +0000',
    'Tue, 21 May 2024 14:07:09 GMT',
    'Tue, 21 May 2024 19:37:09 +0530',
    'Tuesday, 21-May-24 14:07:09 GMT',
    'Tue May 21 14:07:09 +0000 2024',
    'Tue May 21 2024 16:07:09 GMT+0200 (Central European Summer Time)',
    'May 21, 2024 2:07:09 PM',
    '5/21/2024 2:07:09 PM',
    '21/05/2024 14:07:09',
    '21-05-2024, 14:07:09',
    '20240521T140709Z',
    '20240521140709123',
    '1716300429',
    '1716300429.000200',
    '1716300429123',
    '1716300429123456789',
    '/Date(1716300429000+0200)/',
  ]) {
    it(`reads ${text}`, () => assert.equal(readTime(text), MOMENT));
  }

  it('takes no frozen, endless or malformed time for one', () => {
    const texts = [
      '1970-01-01T00:00:00Z',
      '2000-01-01T00:00:00Z',
      '9999-12-31T23:59:59Z',
      '2024-13-41 10:00',
      '12:30 lunch',
      '',
    ];
    assert.deepEqual(
      texts.filter((text) => readTime(text) !== undefined),
      [],
    );
  });

  it('reads the time inside an id', () => {
    const february = Date.UTC(2022, 1, 22, 19, 22, 22);
    assert.equal(Math.round(timeInId('c232ab00-9414-11ec-b3c8-9f6bdeced846')! / 1000) * 1000, february);
    assert.equal(timeInId('ord_017f22e279b07cc398c4dc0c0c07398f'), february);
    assert.equal(timeInId('664caa8d9f1b2c3d4e5f6a7b'), MOMENT);
    assert.equal(timeInId('919108f7-52d1-4320-9bac-f847db4148a8'), undefined);
  });
});
