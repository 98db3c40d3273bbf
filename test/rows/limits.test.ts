import { addTally, emptyTally } from '../../src/rows/pair-tally';
import { rowsReport } from '../../src/rows/rows-report';
import { countOf, itHolds, long, many } from '../report/samples';
import { Sandbox } from '../support/sandbox';
import { rowFolder } from './row-folder';

describe('a reconciliation', () => {
  const { compare, ndjson, parquet } = rowFolder();
  const rows = (count, v) => ndjson(many(count, (id) => JSON.stringify({ id, v })));
  function columnsCounted(count) {
    const tally = emptyTally();
    addTally(tally, {
      ...emptyTally(),
      columns: new Map(many(count, (index) => [`${index}`, { rows: 1, samples: [] }])),
    });
    return tally.columns.size;
  }
  async function isKeyCut(length) {
    const result = await compare(ndjson([`{"id":"${long(length - 2)}"}`]), ndjson([]));
    return rowsReport(result, { left: 'a', right: 'b' }, false).includes('…');
  }
  async function columnsNamed(count) {
    const file = await parquet(`SELECT ${many(count, (index) => `1 AS field${index}`)}`);
    return compare(file, file).catch(({ message }) => countOf(message, '"field'));
  }
  const run = (count, ...more) => {
    const sandbox = new Sandbox({ 'a.ndjson': many(count, (id) => `{"id":${id}}\n`).join(''), 'b.ndjson': '' });
    return sandbox.run(['reconcile', 'a.ndjson', 'b.ndjson', '--key', 'id', ...more]);
  };
  // prettier-ignore
  itHolds([
    ['shows 5 samples of a column', async (n) => (await compare(rows(n, 1), rows(n, 2))).columns[0].samples.length, { 5: 5, 6: 5 }],
    ['counts changes in 10,000 columns', columnsCounted, { 10000: 10_000, 10001: 10_000 }],
    ['shows 100 characters of a key', isKeyCut, { 100: false, 101: true }],
    ['names 50 columns where the key is none of them', columnsNamed, { 50: 50, 51: 50 }],
    ['lists 20 rows as text', (n) => countOf(run(n).stdout, 'id='), { 20: 20, 21: 20 }],
    ['lists 1,000 rows as JSON', (n) => JSON.parse(run(n, '--format', 'json').stdout).onlyLeft.length, { 1000: 1000, 1001: 1000 }],
    ['takes a limit of up to 100,000', (n) => run(1, '--limit', `${n}`).code, { 100000: 1, 100001: 2 }],
  ]);
});
