import { describeChange } from '../../src/report/change-text';
import { markdownReport } from '../../src/report/markdown-report';
import { sarifReport } from '../../src/report/sarif-report';
import { textReport } from '../../src/report/text-report';
import { change, countOf, groups, itHolds, long, many, problem, reportOf, verdict, warning } from './samples';

const page = (some, more = {}) => textReport(reportOf(some, more), { colour: false, verbose: false });
const comment = (some, more = {}) => markdownReport(reportOf(some, more));
const withChange = (impact, more) => groups(1, impact, { changes: [change(more)] });
const withExamples = (count) => groups(1, 'breaking', { changes: many(count, () => change()) });
const isCut = (text) => text.includes('…');

describe('a change in one line', () => {
  const inWords = (...runs) => describeChange(change({ words: runs.map(([op, size]) => ({ op, text: long(size) })) }));
  // prettier-ignore
  itHolds([
    ['shows 100 characters of a value', (n) => isCut(describeChange(change({ old: long(n) }))), { 100: false, 101: true }],
    ['keeps 24 characters on each side of an edit', (n) => isCut(inWords(['added', 1], ['same', n], ['added', 1])), { 48: false, 49: true }],
    ['shows 320 characters of edits', (n) => isCut(inWords(...many(3, () => ['added', 96]), ['same', n - 300])), { 320: false, 321: true }],
  ]);
});

describe('the page of a text report', () => {
  const sides = (count) => [verdict('changed', { changedSideFiles: many(count, () => 'SIDE') })];
  // prettier-ignore
  itHolds([
    ['has 68 lines', (n) => countOf(page(groups(n, 'added'), { next: 'Go on.' }), '\n'), { 30: 66, 31: 68, 99: 68 }],
    ['never drops a breaking group', (n) => countOf(page(groups(n, 'breaking')), 'BREAKING'), { 100: 100 }],
    ['shows 3 changed values before all that was added', (n) => countOf(page([...groups(99, 'added'), ...groups(n, 'value')]), 'VALUE'), { 3: 3, 4: 3 }],
    ['shows 10 groups of noise before all changed values', (n) => countOf(page([...groups(99, 'value'), ...groups(n, 'noise')]), 'NOISE'), { 10: 10, 11: 10 }],
    ['shows 5 warnings', (n) => countOf(page([], { warnings: many(n, () => warning()) }), 'WARNING'), { 5: 5, 6: 5 }],
    ['names explained fixtures only up to 10', (n) => countOf(page([], { verdicts: many(n, () => verdict('noise')) }), 'FIXTURE'), { 10: 10, 11: 0 }],
    ['shows 5 examples of a group', (n) => countOf(page(withExamples(n)), '$.a'), { 5: 5, 6: 5 }],
    ['names 3 side files', (n) => countOf(page([], { verdicts: sides(n) }), 'SIDE'), { 3: 3, 4: 3 }],
    ['shows 90 characters of a sample', (n) => isCut(page(withChange('noise', { note: long(n - 8) }))), { 90: false, 91: true }],
    ['shows 43 characters of a value in a sample', (n) => isCut(page(withChange('noise', { old: long(n) }))), { 43: false, 44: true }],
    ['shows 200 characters of a title', (n) => isCut(page(groups(1, 'value', { title: long(n) }))), { 200: false, 201: true }],
    ['shows 120 characters of a path', (n) => isCut(page(withChange('value', { path: [long(n - 2)] }))), { 120: false, 121: true }],
  ]);
});

describe('a Markdown report', () => {
  const flood = (impact) => groups(3000, impact);
  // With its bullet, the line of each of these groups takes 100 bytes, and the last one as many more as are asked for.
  const filling = (extra) =>
    [100 + extra]
      .concat(many(559, () => 100))
      .reverse()
      .flatMap((size) => groups(1, 'breaking', { title: long(size - 20) }));
  // prettier-ignore
  itHolds([
    ['gives its items 56,000 bytes', (n) => comment(filling(n - 56_000)).includes('and 1 more'), { 56000: false, 56001: true }],
    ['shows 300 characters of a span', (n) => isCut(comment(groups(1, 'value', { title: long(n) }))), { 300: false, 301: true }],
    ['shows 3 examples of a group', (n) => countOf(comment(withExamples(n)), '$.a'), { 3: 3, 4: 3 }],
    ['shows 10 problems before all that breaks', (n) => countOf(comment(flood('breaking'), { problems: many(n, problem) }), 'PROBLEM'), { 10: 10, 11: 10 }],
    ['shows 20 groups of transport before all that was added', (n) => countOf(comment([...flood('added'), ...groups(n, 'transport')]), 'TRANSPORT'), { 20: 20, 21: 20 }],
    ['shows 200 items of a folded section', (n) => countOf(comment(groups(n, 'value')), 'VALUE'), { 200: 200, 201: 200 }],
  ]);
});

describe('a SARIF report', () => {
  function listed(count) {
    const { runs }: any = sarifReport({ problems: many(count, problem) }, '1', (file) => file);
    return [runs[0].results.length, runs[0].invocations !== undefined];
  }
  itHolds([
    ['lists 25,000 results, and says if there are more', listed, { 25000: [25_000, false], 25001: [25_000, true] }],
  ]);
});
