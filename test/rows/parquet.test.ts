import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { outcomes, rowFolder } from './row-folder';

const ABSENT = undefined;

// A value in SQL, the JSON texts that equal it, and some that do not.
const VALUES: [string, (string | undefined)[], (string | undefined)[]][] = [
  ['9223372036854775807::BIGINT', ['9223372036854775807'], ['9223372036854775806', '"9223372036854775807"']],
  ['18446744073709551615::UBIGINT', ['18446744073709551615'], ['18446744073709551616']],
  ['100.00::DECIMAL(9,2)', ['100.0', '100', '1e2'], ['100.001', '"100.00"']],
  ['-0.5::DECIMAL(2,2)', ['-0.5'], ['0.5']],
  [
    "'1234567890123456789012345678.0123456789'::DECIMAL(38,10)",
    ['1234567890123456789012345678.0123456789'],
    ['1234567890123456789012345678.0123456788'],
  ],
  ['0.1::DOUBLE', ['0.1'], ['0.10000000000000001']],
  ['pow(2, 81)', ['2.4178516392292583e24'], ['4.835703278458517e24']],
  ["'-0'::DOUBLE", ['0'], ['null']],
  ['0.1::FLOAT', ['0.1', '0.10000000149011612'], ['0.100000001', '0.10000001']],
  ['16777216::FLOAT', ['16777216'], ['16777217']],
  ["-'nan'::DOUBLE", ['"NaN"'], ['null', ABSENT, '0']],
  ["'-inf'::FLOAT", ['"-Infinity"'], ['"Infinity"', 'null', '-1e999']],
  ['true', ['true'], ['1', '"true"']],
  [`'a"\\,é😀' || chr(10) || chr(13) || chr(0)`, ['"a\\"\\\\,é😀\\n\\r\\u0000"'], ['"a"']],
  ["''", ['""'], ['null', ABSENT]],
  ["'2024-01-01T00:00:00Z'", ['"2024-01-01T00:00:00Z"'], ['"2024-01-01T01:00:00+01:00"']],
  [
    "TIMESTAMP '2024-03-01 00:30:00'",
    ['"2024-03-01T00:30:00.000Z"', '"2024-03-01 00:30:00"', '"2024-02-29T19:00-05:30"', '"2024-03-01 00:30:00 UTC"'],
    ['"2024-03-01T00:30:00+01:00"', '"2024-03-01T00:30:00.0000000001Z"', '"2024-02-30T01:30:00+01:00"', '1709253000'],
  ],
  ["TIMESTAMPTZ '2024-01-01 00:00:00.12+02'", ['"2023-12-31T22:00:00.120Z"'], ['"2024-01-01T00:00:00.12Z"']],
  ["TIMESTAMP_MS '1969-12-31 23:59:59.5'", ['"1970-01-01T00:59:59.500+0100"'], ['"1969-12-31T23:59:59Z"']],
  [
    "TIMESTAMP_NS '2024-01-01 00:00:00.123456789'",
    ['"2024-01-01T01:00:00.123456789+01"'],
    ['"2024-01-01T00:00:00.123456Z"'],
  ],
  [
    "'2024-01-01 00:00:00.123456789+02'::TIMESTAMPTZ_NS",
    ['"2023-12-31T22:00:00.123456789Z"'],
    ['"2023-12-31T22:00:00.123456788Z"'],
  ],
  ["TIMESTAMPTZ '0001-01-01 00:00:00+01'", ['"0001-01-01T00:00:00+01:00"'], ['"0001-12-31T23:00:00Z"']],
  ["TIMESTAMPTZ '9999-12-31 23:00:00-05'", ['"9999-12-31T23:00:00-05:00"'], ['"9999-12-31T23:00:00Z"']],
  ["TIMESTAMPTZ 'infinity'", ['"infinity"'], ['"-infinity"']],
  ["'-infinity'::TIMESTAMPTZ_NS", ['"-infinity"'], ['"infinity"']],
  ["'infinity'::TIMESTAMP_NS", ['"infinity"'], ['null']],
  ["DATE '0024-02-29'", ['"0024-02-29"'], ['"2024-02-29"']],
  ["TIME '01:02:00'", ['"01:02:00"', '"01:02:00.000"', '"01:02"'], ['"01:02:00.001"']],
  ["TIME_NS '01:02:03.000000001'", ['"01:02:03.000000001"'], ['"01:02:03"']],
  ["TIMETZ '01:02:03.5+02'", ['"01:02:03.50+02:00"', '"23:02:03.5Z"'], ['"01:02:03.5Z"']],
  [
    "UUID '0a000000-0000-4000-8000-00000000000f'",
    ['"0A000000-0000-4000-8000-00000000000F"'],
    ['"0a000000-0000-4000-8000-00000000000e"'],
  ],
  ["'\\xFF\\x00a'::BLOB", ['"/wBh"'], ['"/wBi"']],
  ['INTERVAL 3 DAY', ['"3 days"'], ['"2 days"']],
  [
    `('{"b":null,' || chr(10) || '"a":0.10000000000000001}')::JSON`,
    ['{"a":0.10000000000000001,"b":null}'],
    ['{"a":0.1,"b":null}', '{"a":0.10000000000000001}'],
  ],
  ['NULL::INTEGER', ['null', ABSENT], ['0', '"null"']],
  ['NULL', ['null', ABSENT], ['0']],
  ['NULL::INTEGER[]', ['null', ABSENT], ['[]']],
  ['[]::INTEGER[]', ['[]'], ['null']],
  ['[[1, NULL], NULL, []]', ['[[1,null],null,[]]'], ['[[1],[]]']],
  ['NULL::STRUCT(a INTEGER)', ['null', ABSENT], ['{}', '{"a":null}']],
  [
    "{'a': NULL::INTEGER, 'b': NULL::INTEGER}",
    ['{}', '{"a":null}', '{ "a":null , "b":null, }'],
    ['null', '{"c":null}'],
  ],
  ["[{'a': NULL::INTEGER, 'at': TIMESTAMP '2024-01-01'}]", ['[{"at":"2024-01-01T01:00:00+01:00","a":null}]'], ['[{}]']],
  [
    "{'date': DATE '2024-01-01', 'time': TIME_NS '01:00:00'}",
    ['{"date":"2024-01-01","time":"01:00:00"}'],
    ['"2024-01-01T01:00:00Z"'],
  ],
  [
    "MAP {'a': TIMESTAMP '2024-01-01', 'b': NULL}",
    ['{"b":null,"a":"2024-01-01 00:00:00"}'],
    ['{"a":"2024-01-01 00:00:00"}'],
  ],
  ['MAP {1: [2]}', ['{"1":[2]}'], ['{"2":[2]}']],
  ['MAP {}::MAP(VARCHAR, INTEGER)', ['{}'], ['null']],
  ['NULL::MAP(VARCHAR, INTEGER)', [ABSENT], ['{}']],
];

describe('reconciling Parquet', () => {
  const { ndjson, parquet, compare } = rowFolder();
  const sample = (name) => join(__dirname, 'samples', `${name}.parquet`);

  for (const [sql, equal, different] of VALUES) {
    it(`reads ${sql} exactly`, async () => {
      const texts = [...different, ...equal];
      const left = ndjson(texts.map((text, id) => (text === ABSENT ? `{"id":${id}}` : `{"v":${text},"id":${id}}`)));
      const result = await compare(left, await parquet(`SELECT range AS id, ${sql} AS v FROM range(${texts.length})`));
      assert.deepEqual(outcomes(result), { equal: equal.length, changed: different.length });
      assert.deepEqual(
        result.columns[0].samples.map(({ leftLine }) => texts[leftLine - 1]),
        different,
      );
    });
  }

  it('reads decimals of more than 38 digits exactly', async () => {
    const rows = (last) => [
      `{"id":1,"amount":${'9'.repeat(38)}.${'9'.repeat(37)}${last},"parts":[{"net":1e-38},null],"narrow":1.5}`,
      '{"id":2,"amount":-0.05,"parts":[]}',
      '{"id":3}',
    ];
    assert.deepEqual(outcomes(await compare(ndjson(rows(9)), sample('wide-decimals'))), { equal: 3 });
    assert.deepEqual(outcomes(await compare(ndjson(rows(8)), sample('wide-decimals'))), { equal: 2, changed: 1 });
  });

  it('keeps the nanoseconds and the whole range of INT96 timestamps', async () => {
    const rows = [
      '{"id":1,"fine":"2020-09-13T12:26:40.123456789Z","far":{"at":"9999-12-31 00:00:00"}}',
      '{"id":2,"fine":null,"far":{"at":"0001-01-01T02:00:00+01:00"}}',
    ];
    assert.deepEqual(outcomes(await compare(sample('int96'), ndjson(rows))), { equal: 2 });
  });

  it('keeps names that are empty or differ only in case', async () => {
    const row = '{"id":1,"ID":2,"":3,"list":[{"x":4,"X":5,"":6}],"map":{"k":{"x":7,"X":8}},"unnamed":{"":9}}';
    assert.deepEqual(outcomes(await compare(sample('odd-names'), ndjson([row]), { keys: ['ID'] })), { equal: 1 });
  });

  it('takes column names as data', async () => {
    const key = `a"'; -- $1`;
    const file = await parquet(`SELECT 1 AS "a""'; -- $1", 2 AS filename, 3 AS __proto__, 4 AS file, 5 AS column0`);
    const row = `{${JSON.stringify(key)}:1,"filename":2,"__proto__":3,"file":4,"column0":5}`;
    assert.deepEqual(outcomes(await compare(file, ndjson([row]), { keys: [key] })), { equal: 1 });
  });

  it('reads the one file that a path names, and no column from its folders', async () => {
    await parquet('SELECT 2 AS id', 'day=1/a1.PARQUET');
    for (const name of [
      "day=1/it's.PARQUET",
      'day=1/a[1].PARQUET',
      'day=1/*.PARQUET',
      'day=1/a?.PARQUET',
      'id=7/{a,b}',
    ]) {
      if (process.platform === 'win32' && /[*?]/.test(name)) continue;
      assert.deepEqual(
        outcomes(await compare(await parquet('SELECT 1 AS id', name), ndjson(['{"id":1}']))),
        { equal: 1 },
        name,
      );
    }
  });

  it('tells a null member from a column that does not exist', async () => {
    assert.deepEqual(outcomes(await compare(ndjson(['{"id":1,"v":null}']), await parquet('SELECT 1 AS id'))), {
      changed: 1,
    });
  });

  it('matches a timestamp key with the same instant as text', async () => {
    const file = await parquet("SELECT TIMESTAMP '2024-01-01' AS id");
    assert.deepEqual(outcomes(await compare(ndjson(['{"id":"2024-01-01T02:00:00+02:00"}']), file)), { equal: 1 });
  });

  it('compares two Parquet files whose types differ', async () => {
    const left = await parquet(
      `SELECT 1 AS id, 1.50 AS n, '2024-01-01T02:00+02' AS t, NULL::INT AS gone, '{"a":null}'::JSON AS j`,
    );
    const right = await parquet(
      "SELECT 1.0 AS id, 1.5::FLOAT AS n, TIMESTAMP_NS '2024-01-01' AS t, {'a': NULL::INT} AS j",
    );
    assert.deepEqual(outcomes(await compare(left, right)), { equal: 1 });
  });

  it('names rows by their number, across row groups', async () => {
    const file = await parquet(
      'SELECT CASE range WHEN 130000 THEN NULL WHEN 260000 THEN 7 ELSE range END AS id FROM range(270000)',
    );
    const { quarantined, summary } = await compare(file, await parquet('SELECT 1 AS id LIMIT 0'));
    assert.deepEqual(
      quarantined.map(({ line }) => line),
      [130_001, 8, 260_001],
    );
    assert.deepEqual([summary.left, summary.right, summary.onlyLeft], [270_000, 0, 269_997]);
  });

  it('quarantines a row whose JSON column holds NaN or a duplicate key', async () => {
    const result = await compare(sample('loose-json'), ndjson(['{"id":1,"doc":null}', '{"id":3,"doc":[1]}']));
    assert.deepEqual(outcomes(result), { equal: 1, onlyRight: 1, quarantined: 2 });
  });

  it('refuses a column that it cannot read exactly, unless that is denied', async () => {
    const [left, right] = [ndjson(['{"id":1}']), await parquet('SELECT 1 AS id, 1.5::VARIANT AS v')];
    await assert.rejects(compare(left, right), /"v" is a VARIANT/);
    assert.deepEqual(outcomes(await compare(left, right, { rules: { deny: ['v', 'id'] } })), { equal: 1 });
  });

  it('names the file and the cause where it cannot be read', async () => {
    const good = await parquet('SELECT range AS id FROM range(1000)');
    const bytes = readFileSync(good);
    await assert.rejects(compare(good, good, { keys: ['ID'] }), /no column "ID"; the columns are \["id"\]/);
    await assert.rejects(compare(good, ndjson('', 'empty.Parquet')), /empty\.Parquet: this is not a Parquet file/);
    await assert.rejects(compare(good, ndjson(bytes.subarray(0, 500), 'cut.parquet')), /cut\.parquet: /);
    await assert.rejects(
      compare(good, ndjson(Buffer.from(bytes).fill(255, 4, 200), 'torn.parquet')),
      /torn\.parquet: /,
    );
  });

  it('quotes no value from a file that it refuses', async () => {
    for (const [name, cause] of [
      ['not-utf8', 'not valid UTF8'],
      ['not-json', 'Malformed JSON'],
    ]) {
      const refusal = compare(ndjson(['{"id":1}']), sample(name));
      await assert.rejects(refusal, ({ message }) => message.includes(cause) && !message.includes('private'));
    }
  });
});
