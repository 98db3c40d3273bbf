import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { outcomes, rowFolder } from './row-folder';

describe('reconciling NDJSON', () => {
  const { ndjson, compare, path } = rowFolder();
  const lines = (left, right, options?) => compare(ndjson(left), ndjson(right), options);
  const places = ({ quarantined }) => quarantined.map(({ side, line }) => `${side}:${line}`);
  const many = (count, row) => Array.from({ length: count }, (_, id) => row(id));

  it('counts and lists equal, changed and lone rows, in any order', async () => {
    const result = await lines(
      ['{"id":1,"n":100.0}', '{"id":2,"n":5,"a":[1,2]}', '{"id":3}'],
      ['{"id":4}', '{"n":1e2,"id":1}', '', '{"id":2,"n":6,"a":[3,4]}'],
    );
    assert.deepEqual(result.summary, {
      ...{ left: 3, right: 3, equal: 1, changed: 1, onlyLeft: 1, onlyRight: 1, quarantined: 0 },
      ...{ mismatched: 1, cleared: 0 },
    });
    assert.deepEqual(result.onlyLeft, [{ key: { id: '3' }, line: 3 }]);
    assert.deepEqual(result.onlyRight, [{ key: { id: '4' }, line: 1 }]);
    assert.deepEqual(
      result.columns.map(({ column, rows }) => [column, rows]),
      [
        ['a', 1],
        ['n', 1],
      ],
    );
    assert.deepEqual(result.columns[1].samples, [
      { key: { id: '2' }, leftLine: 2, rightLine: 4, op: 'changed', path: ['n'], old: '5', new: '6' },
    ]);
    assert.equal(result.truncated, false);
  });

  it('rounds no number, and tells null from absent and one spelling of a time from another', async () => {
    const result = await lines(
      ['{"id":1,"v":9007199254740993}', '{"id":2,"v":0.1}', '{"id":3,"v":null}', '{"id":4,"v":"2024-01-01T00:00:00Z"}'],
      [
        '{"id":1,"v":9007199254740992}',
        '{"id":2,"v":0.10000000000000001}',
        '{"id":3}',
        '{"id":4,"v":"2024-01-01T00:00:00.0Z"}',
      ],
    );
    assert.deepEqual(outcomes(result), { changed: 4 });
  });

  it('matches keys by their canonical value', async () => {
    const rows = (...keys) => keys.map((key) => `{"id":${key}}`);
    const same = await lines(
      rows('1', '"é"', '{"a":1,"b":2}', 'false'),
      rows('1.0', '"\\u00e9"', '{"b":2,"a":1}', 'false'),
    );
    assert.deepEqual(outcomes(same), { equal: 4 });
    const long = `"${'k'.repeat(100_000)}`;
    const other = await lines(
      rows('1', '9007199254740993', '12345678901234567', `${long}a"`, `"a${long.slice(1)}"`),
      rows('"1"', '9007199254740992', '1234567890123456', `${long}b"`, `"b${long.slice(1)}"`),
    );
    assert.deepEqual(outcomes(other), { onlyLeft: 5, onlyRight: 5 });
  });

  it('keeps the parts of a composite key apart', async () => {
    const result = await lines(['{"a":1,"b":23}', '{"a":1,"b":2}'], ['{"a":12,"b":3}', '{"b":2,"a":1}'], {
      keys: ['a', 'b'],
    });
    assert.deepEqual(outcomes(result), { equal: 1, onlyLeft: 1, onlyRight: 1 });
    assert.deepEqual(result.onlyLeft[0].key, { a: '1', b: '23' });
  });

  for (const kind of ['deny', 'mask', 'ids']) {
    it(`matches by a key that ${kind} hides`, async () => {
      const result = await lines(['{"id":1,"v":1}', '{"id":2,"v":2}'], ['{"id":2,"v":2}', '{"id":3,"v":1}'], {
        rules: { [kind]: ['id'] },
      });
      assert.deepEqual(outcomes(result), { equal: 1, onlyLeft: 1, onlyRight: 1 });
    });
  }

  it('applies the rules to each row as to a document', async () => {
    const rules = { deny: ['$.at'], unordered: ['tags'], decode: ['body'], tolerance: { score: 0.01 } };
    const result = await lines(
      ['{"id":1,"at":1,"tags":[1,2],"body":"{\\"a\\":1,\\"b\\":2}"}', '{"id":2,"score":100}', '{"id":3,"score":100}'],
      ['{"id":1,"tags":[2,1],"body":"{\\"b\\":2,\\"a\\":1}"}', '{"id":2,"score":100.5}', '{"id":3,"score":102}'],
      { rules },
    );
    assert.deepEqual(outcomes(result), { equal: 2, changed: 1, cleared: 1 });
    assert.equal(result.clearedShare, 0.5);
  });

  it('numbers ids within each row, whatever its neighbours hold', async () => {
    const result = await lines(
      ['{"id":1,"run":"run-111","url":"/run-111"}', '{"id":2,"run":"run-222","url":"/run-111"}'],
      ['{"id":2,"run":"run-444","url":"/run-333"}', '{"id":1,"run":"run-333","url":"/run-333"}'],
      { rules: { ids: ['run'] } },
    );
    assert.deepEqual(outcomes(result), { equal: 1, changed: 1 });
    assert.deepEqual(result.columns[0].samples[0].key, { id: '2' });
  });

  it('quarantines each bad row with its line and cause, and goes on', async () => {
    const bad = ['{"id":1,', '{"v":1}', '{"id":null}', '[1]', '{"id":5,"id":6}', '{"id":"\xff"}', '{"id":7}{"id":8}'];
    const result = await lines(Buffer.from([...bad, '{"id":9}'].join('\n'), 'latin1'), ['{"id":9}']);
    assert.deepEqual(outcomes(result), { equal: 1, quarantined: 7 });
    assert.equal(result.summary.left, 8);
    const causes = [
      /cut off/,
      /"id" is missing/,
      /or null/,
      /not an object/,
      /duplicate key/,
      /not UTF-8/,
      /holds one row/,
    ];
    causes.forEach((cause, index) => {
      assert.equal(result.quarantined[index].line, index + 1);
      assert.match(result.quarantined[index].reason, cause);
    });
    assert.equal(result.quarantined[0].column, 9);
  });

  it('quarantines every row of a repeated key, and leaves the row on the other side alone', async () => {
    const result = await lines(
      ['{"id":1}', '{"id":2}', '{"id":1.0}', '{"id":3}', '{"id":3}', '{"id":4}'],
      ['{"id":1}', '{"id":2}', '{"id":3}', '{"id":3}', '{"id":5}', '{"id":5}', '{"id":4}', '{"id":4}'],
    );
    assert.deepEqual(outcomes(result), { equal: 1, onlyLeft: 1, onlyRight: 1, quarantined: 10 });
    assert.equal(
      places(result).join(' '),
      'left:1 left:3 left:4 left:5 right:3 right:4 right:7 right:8 right:5 right:6',
    );
    assert.deepEqual(result.quarantined[0].key, { id: '1' });
    assert.deepEqual([result.onlyLeft[0].line, result.onlyRight[0].line], [6, 1]);
  });

  for (const [name, end] of Object.entries({ LF: '\n', CRLF: '\r\n', CR: '\r' })) {
    it(`names the right lines far into a file with a BOM, comments, blank lines and ${name}`, async () => {
      const rows = many(30_000, (id) => `{"id":${id},"pad":"${'é'.repeat(id % 20)}"}`);
      const messy = ['\ufeff// export', '', ...rows.map((row) => ` ${row} /* ok */`), 'oops', '{"id":-1}'].join(end);
      const result = await lines(messy, rows.toReversed());
      assert.deepEqual(outcomes(result), { equal: 30_000, onlyLeft: 1, quarantined: 1 });
      assert.deepEqual([result.quarantined[0].line, result.onlyLeft[0].line], [30_003, 30_004]);
    });
  }

  it('sees a change at either end of a very long row', async () => {
    const row = (id, a, z) => `{"id":${id},"a":${a},"m":"${'m'.repeat(700_000)}","z":${z}}`;
    const result = await lines([row(1, 0, 0), row(2, 0, 0), row(3, 0, 0)], [row(3, 0, 0), row(2, 1, 0), row(1, 0, 1)]);
    assert.deepEqual(outcomes(result), { equal: 1, changed: 2 });
  });

  it('counts everything and lists a bounded number when every row differs', async () => {
    const left = [...many(12_000, (id) => `{"id":${id},"v":1,"c${id}":1}`), ...many(9, () => 'bad')];
    const result = await lines(
      left,
      many(12_020, (id) => `{"id":${id},"v":2}`),
      { listLimit: 3 },
    );
    assert.deepEqual(outcomes(result), { changed: 12_000, onlyRight: 20, quarantined: 9 });
    assert.deepEqual([result.columns.length, result.onlyRight.length, result.quarantined.length], [3, 3, 3]);
    assert.deepEqual([result.columns[0].column, result.columns[0].rows], ['v', 12_000]);
    assert.deepEqual(
      result.columns[0].samples.map(({ leftLine }) => leftLine),
      [1, 2, 3, 4, 5],
    );
    assert.equal(result.truncated, true);
  });

  it('takes its samples from the top of the left file, however many rows differ', async () => {
    const result = await lines(
      many(130_000, (id) => `{"id":${id},"v":1}`),
      many(130_000, (id) => `{"id":${id},"v":2}`),
    );
    assert.deepEqual(
      result.columns[0].samples.map(({ leftLine }) => leftLine),
      [1, 2, 3, 4, 5],
    );
  });

  it('shortens a secret key and a secret value', async () => {
    const secret = (letter) => `${letter}9f8e7d6c5b4a39281706f5e4d3c2b1a0`;
    const row = (key, value) => JSON.stringify({ access_token: secret(key), password: secret(value) });
    const result = await lines([row('a', 'b'), row('d', 'b')], [row('a', 'c')], { keys: ['access_token'] });
    assert.deepEqual(outcomes(result), { changed: 1, onlyLeft: 1 });
    assert.doesNotMatch(JSON.stringify(result), /8e7d6c5b4a39281706f5e4/);
  });

  it('takes an empty file as a set of no rows', async () => {
    assert.deepEqual(outcomes(await lines('', ['{"id":1}'])), { onlyRight: 1 });
  });

  it('names the cause where a file cannot be read at all', async () => {
    const good = ndjson(['{"id":1}']);
    await assert.rejects(compare(path('absent.ndjson'), good), /absent\.ndjson: there is no such file/);
    await assert.rejects(compare(good, path('.')), /is a folder/);
    await assert.rejects(compare(good, ndjson(gzipSync('{"id":1}'))), /gzip/);
    await assert.rejects(compare(good, ndjson(Buffer.from('\ufeff{"id":1}', 'utf16le'))), /UTF-16/);
  });

  it('refuses a file that is still being written', async () => {
    const growing = ndjson(['{"id":1}']);
    const progress = (activity) => void (activity === 'Matching keys' && appendFileSync(growing, '{"id":2}\n'));
    await assert.rejects(compare(growing, ndjson(['{"id":1}']), { progress }), /changed while it was read/);
  });
});
