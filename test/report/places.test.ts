import assert from 'node:assert/strict';
import { githubReport } from '../../src/report/annotations';
import { jsonReport } from '../../src/report/json-report';
import { markdownReport } from '../../src/report/markdown-report';
import { reportOutline } from '../../src/report/outline';
import { textReport } from '../../src/report/text-report';
import { change, countOf, groups, long, reportOf } from './samples';

const text = (report) => textReport(report, { colour: false, verbose: false });

describe('a report by endpoint and field', () => {
  const why = 'sku: in 14 of 14 answers before, 0 of 14 now';
  const inBody = change({ exchange: 'POST /orders', status: '201', field: 'lines[].sku', line: 8, column: 3 });
  const broken = (count, more = {}) =>
    reportOf(groups(count, 'breaking', { cause: 'field-removed', why, changes: [inBody], ...more }));

  it("says why a group breaks, and where in the body's own path", () => {
    assert.ok(text(broken(1)).includes(`\n    ${why}\n    a.json:8:3 POST /orders → 201 · lines[].sku  1 → 2\n`));
    for (const page of [markdownReport(broken(1)), githubReport(broken(1), String)])
      assert.ok(page.includes(why) && page.includes('POST /orders → 201 · lines[].sku'), page);
  });

  it('gives scripts the cause, the reason, the status and the field', () => {
    const [{ cause, why: given, changes }] = (jsonReport(broken(1)) as any).groups;
    assert.deepEqual([cause, given, changes[0].status, changes[0].field], ['field-removed', why, '201', 'lines[].sku']);
  });

  it('shows the path in the file for a change outside a body', () =>
    assert.match(text(broken(1, { changes: [change({ exchange: 'GET /a' })] })), /a\.json \$\.a {2}1 → 2/));

  it('stays one page, and still says why, where many groups break', () => {
    const page = text(broken(40));
    assert.ok(countOf(page, '\n') <= 70);
    assert.equal(countOf(page, why), 40);
  });

  it("cuts a long reason, and keeps users' text in it from the terminal", () => {
    assert.ok(text(broken(1, { why: long(200) })).includes(long(200)));
    assert.ok(text(broken(1, { why: long(201) })).includes(`${long(199)}…`));
    assert.ok(!text(broken(1, { why: '\u001b[2J' })).includes('\u001b'));
  });

  it('lists what reaches several endpoints, and then goes by endpoint and field', () => {
    const at = (field, ...exchanges) => groups(1, 'value', { title: field, exchanges, changes: [change({ field })] });
    const some = [
      at('e', 'GET /z'),
      at('d', 'POST /a'),
      at('c', 'POST /a'),
      at('b', 'GET /a'),
      at('f', 'GET /z', 'GET /a'),
    ];
    for (const medium of ['text', 'markdown', 'editor'] as const) {
      const [{ entries }]: any = reportOutline(reportOf(some.flat()), medium);
      assert.equal(entries.map(({ title }) => title).join(''), 'fbcde');
    }
  });
});
