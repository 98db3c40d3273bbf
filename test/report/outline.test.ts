import assert from 'node:assert/strict';
import { reportOutline } from '../../src/report/outline';
import { groups, problem, reportOf, unaligned, verdict, warning } from './samples';

describe("a report's outline", () => {
  const hidden = { hiddenBy: 'mask a' };
  const report = reportOf([...groups(1, 'noise'), ...groups(1, 'value', hidden), ...groups(1, 'breaking', hidden)], {
    files: [unaligned()],
    problems: [problem()],
    verdicts: [verdict('noise'), verdict('missing'), verdict('unchanged')],
    ruleChanges: [{ file: 'rules', added: ['mask a'], removed: [] }],
    warnings: [warning()],
  });
  const sections = (medium) =>
    reportOutline(report, medium)
      .map(({ id, entries }) => `${id} ${entries.length}`)
      .join(', ');

  it('sets fixtures that need a look apart on a terminal', () =>
    assert.equal(
      sections('text'),
      'breaking 1, hidden 1, rules 1, noise 1, fixtures 1, explained 1, notes 1, warnings 1',
    ));
  it('starts a comment with what could not be told', () =>
    assert.equal(
      sections('markdown'),
      'problems 1, breaking 1, hidden 1, rules 1, noise 1, fixtures 2, notes 1, warnings 1',
    ));
  it('leaves a hidden group under its impact in the editor', () =>
    assert.equal(sections('editor'), 'breaking 1, value 1, noise 1, rules 1, files 1, notes 2, warnings 1'));
});
