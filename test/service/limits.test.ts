import { fixablesOf, touchedBy } from '../../src/service/fixes';
import { hoverAt, ruleNotes } from '../../src/service/hover';
import { inspect } from '../../src/service/inspect';
import { recordingOf } from '../../src/service/recording';
import { layoutEdits } from '../../src/service/layout';
import { fieldName, markAt, speltOut, TOP, warningMarks } from '../../src/service/marks';
import { marksAtEachPlace } from '../../src/service/readable-marks';
import { groupRowsIn, reviewRows, rowsBelow } from '../../src/service/review/rows';
import { sectionsOf } from '../../src/service/review/sections';
import { Ticks } from '../../src/service/review/ticks';
import { telling } from '../../src/service/telling';
import { standingOf } from '../../src/service/standing';
import { compact } from '../../src/service/tasks/forms';
import { paged, problemRows } from '../../src/service/view-rows';
import { change, groups, itHolds, long, many, reportOf, unaligned, verdict, warning } from '../report/samples';
import { DENY_LIST, Sandbox } from '../support/sandbox';
import { opened, planFixIn, REQUEST_ID } from './open';

const A = 'fixtures/a.json';
const jobIn = (sandbox): any => ({ open: opened(sandbox), progress: () => {} });
const members = (count, entry) => Object.fromEntries(many(count, entry));
const causes = (count, places = 1) =>
  many(count, (index) => warning({ cause: `${index}`, selector: `$.a${index}` }, places));

describe('the Fixtures view', () => {
  const given = { workspace: { folder: '', resolve: (name) => name }, plans: [], versionOf: () => '' };
  const rowsOf = (some, more = {}): any[] =>
    reviewRows([{ folder: '', sections: sectionsOf({ ...given, ...reportOf(some, more) }) }] as any, new Ticks());
  const lastLabel = (rows) => rows.at(-1).label;
  const groupOf = (impact, changes) => groupRowsIn(rowsOf(groups(1, impact, { changes, count: changes.length })))[0];
  const twoLabels = (shared) => telling(['b', 'c'].map((end) => `${'a'.repeat(shared - 1)} ${end}`))[0];
  const withLead = (length) => telling(['b', 'c'].map((end) => `${long(length - 1)} ${'a'.repeat(20)} ${end}`))[0];
  const withGap = (length) =>
    telling(['b c', 'b d', 'e'].map((end) => `${'a'.repeat(20)} ${end.replace(' ', ` ${long(length - 1)} `)}`))[0];
  const ticksKept = (count) => new Ticks(many(count, (index) => [`${index}`, 0])).stored.length;
  const errors = (count) => [{ file: DENY_LIST, marks: many(count, () => markAt(TOP, 'error', 'invalid', '')) }];
  // prettier-ignore
  itHolds([
    ['splits more than 200 rows into pages', (n) => paged('', many(n, () => ({}))).length, { 200: 200, 201: 2 }],
    ['lists 20 changes of a group, and folds the rest', (n) => rowsBelow(groupOf('value', many(n, () => change()))).at(-1).label.startsWith('and'), { 20: false, 21: true }],
    ['leaves labels that differ within 20 characters', (n) => twoLabels(n).length, { 19: 20, 20: 2 }],
    ['keeps a first word of up to 7 characters', (n) => withLead(n), { 7: 'ZZZZZZ …b', 8: '…b' }],
    ['leaves out no fewer than 4 characters', (n) => withGap(n), { 3: '…b ZZ c', 4: '…b …c' }],
    ['repeats values of up to 9 characters before a place', (n) => rowsBelow(groupOf('value', many(2, () => change({ old: long(n - 4) }))))[1].label, { 9: 'ZZZZZ → 2 · 2. a.json', 10: '2. a.json' }],
    ['keeps 20,000 ticks', ticksKept, { 20000: 20000, 20001: 20000 }],
    ['unfolds changed values up to 10 groups', (n) => rowsOf(groups(n, 'value'))[0].expanded, { 10: true, 11: false }],
    ['lists 5 notes', (n) => lastLabel(rowsOf([], { files: many(n, unaligned) })).endsWith('more'), { 5: false, 6: true }],
    ['shows 12 characters of a value', (n) => groupOf('noise', [change({ old: long(n), new: '1' })]).description.includes('…'), { 12: false, 13: true }],
    ['lists 5 errors of a deny-list', (n) => problemRows(errors(n)).length, { 5: 5, 6: 5 }],
  ]);
});

describe('an open fixture', () => {
  const lensOf = (content) => standingOf(verdict('unchanged', { stored: { content }, warnings: [] })).lens;
  function placesFaded(count) {
    const sandbox = new Sandbox({ [DENY_LIST]: { mask: ['$[*]'] }, [A]: many(count, () => 1) });
    return (recordingOf(opened(sandbox), { file: sandbox.path(A) }) as any).faded.length;
  }
  function isPathCut(length) {
    const sandbox = new Sandbox({ [A]: { ['a'.repeat(length - '.requestId'.length)]: { requestId: REQUEST_ID } } });
    return inspect(opened(sandbox), sandbox.path(A)).marks[0].message.startsWith('"…');
  }
  function rulesOnHover(count) {
    const patterns = many(count, (index) => ({ at: 'a', regex: `${index}` }));
    const sandbox = new Sandbox({ [DENY_LIST]: { patterns }, [A]: '{"a": "0 1 2 3 4 5 6 7 8"}' });
    return hoverAt(opened(sandbox), sandbox.path(A), { line: 1, column: 9 }).rules.length;
  }
  function fieldsOnHover(count) {
    const sandbox = new Sandbox({
      [DENY_LIST]: { mask: ['at'] },
      [A]: members(count, (index) => ['abcdefghi'[index], { at: 1 }]),
    });
    return ruleNotes(opened(sandbox), sandbox.path(DENY_LIST))[0].fields.length;
  }
  function laysOutMember(nameLength) {
    const text = `{"${long(nameLength)}": [1]}`;
    try {
      return layoutEdits(text, { format: 'json', selections: [{ start: 1, end: text.length - 1 }] }).length > 0;
    } catch (error) {
      return /not one whole/.exec(error.message)?.[0];
    }
  }
  // prettier-ignore
  itHolds([
    ['has 1,000 warnings marked', (n) => speltOut(causes(n)).length, { 1000: 1000, 1001: 1000 }],
    ['has as many in its readable form', (n) => marksAtEachPlace([warning({}, n)]).length, { 1000: 1000, 1001: 1000 }],
    ['shares 1,000 related places among its warnings, up to 20 each', (n) => warningMarks(causes(n, 30))[0].related.length, { 1: 20, 50: 20, 51: 19, 143: 6 }],
    ['has 20,000 places faded in its readable form', placesFaded, { 20000: 20000, 20001: 20000 }],
 ['names 60 characters of a path in a warning', isPathCut, { 60: false, 61: true }],
    ['shows 48 characters of a name', (n) => fieldName(warning({}, 1, long(n))).includes('…'), { 48: false, 49: true }],
    ['offers fixes for 50 warnings at once', (n) => touchedBy({ start: TOP, end: TOP }, fixablesOf(A, causes(n), causes(n))).length, { 50: 50, 51: 50 }],
    ['shows 8 digits of its fingerprint', (n) => lensOf(long(n)), { 8: '✓ Unchanged · ZZZZZZZZ', 9: '✓ Unchanged · ZZZZZZZZ' }],
    ['names 8 rules on hover', rulesOnHover, { 8: 8, 9: 8 }],
    ["has 8 of its fields named on a rule's hover", fieldsOnHover, { 8: 8, 9: 8 }],
    ['lays out a selected member whose name has up to 1,000 characters', laysOutMember, { 1000: true, 1001: 'not one whole' }],
  ]);
});

describe("the editor's tasks", () => {
  function handedOverAs(size) {
    const sandbox = new Sandbox({ [A]: `"${long(size - 2)}"` });
    return Object.keys(
      compact(jobIn(sandbox), { file: sandbox.path(A), format: 'json', selections: [], scratch: sandbox.folder }),
    )[0];
  }
  /** A request id is noise in some files, and in one file beside each of them a word stands in its place. */
  function filesNamedByFix(count) {
    const noisy = members(count, (index) => [
      `fixtures/${index}/a.json`,
      { requestId: `8d1f0c2e-3b4a-4c5d-8e6f-7a8b9c0d1e${index + 10}` },
    ]);
    const sandbox = new Sandbox({
      ...noisy,
      ...members(count, (index) => [`fixtures/${index}/b.json`, { requestId: 'none' }]),
    });
    const { edit } = planFixIn(sandbox, 'fixtures/0/a.json', 'Mask "requestId" everywhere');
    return (edit?.additions ?? []).flatMap(({ scope }: any) => scope.only ?? scope.except).length;
  }
  // prettier-ignore
  itHolds([
    ['hand over 4 MiB as text, and more as a file', handedOverAs, { 4194304: 'text', 4194305: 'file' }],
    ['let a quick fix name 20 files', filesNamedByFix, { 20: 20, 21: 0 }],
  ]);
});
