import type { Impact } from '../core/rules/deny-list-schema';
import { pathToSelector } from '../core/text/path-shapes';
import { fails } from '../project/check/verdict';
import { describeChange, describeContext } from './change-text';
import { explanationNotes, offerText, type Report, ruleChangeLines, verdictDetail } from './report';
import { printable } from './safe-text';

/** One finding at one place, for tools that pin findings to lines. */
export interface Annotation {
  readonly level: 'error' | 'warning' | 'note';
  /** What sort of finding it is, such as `change/added`. */
  readonly kind: string;
  readonly impact?: Impact;
  /** From the top of the repository. */
  readonly file: string;
  readonly line?: number | undefined;
  readonly column?: number | undefined;
  readonly message: string;
}

/** Turns a file's name in a report into its path from the top of the repository. */
export type FromTop = (file: string) => string;

/** A report's findings, most important first, since such tools show only the first few. A group is one finding. */
export function annotationsOf(report: Report, fromTop: FromTop): Annotation[] {
  const { verdicts = [], explanation, warnings = [], ruleChanges = [], offers, problems } = report;
  const passing = new Set(verdicts.filter((verdict) => !fails(verdict)).map(({ path }) => path));
  const changes = (explanation?.groups ?? []).map((group): Annotation => {
    const {
      impact,
      op,
      title,
      files,
      changes: [first],
    } = group;
    const isHarmless = impact === 'noise' || report.fails === false || files.every((file) => passing.has(file));
    const message = `${impact}: ${title}, ${describeContext(group)}. ${pathToSelector(first.path)}: ${describeChange(first)}`;
    const kind = impact === 'noise' ? 'likely-noise' : `change/${op}`;
    return {
      level: isHarmless ? 'note' : 'error',
      kind,
      impact,
      file: first.file,
      line: first.line,
      column: first.column,
      message,
    };
  });
  const annotations: Annotation[] = [
    ...problems.map(({ reason, ...place }): Annotation => ({
      level: 'error',
      kind: 'problem',
      ...place,
      message: reason,
    })),
    ...changes.filter(({ impact }) => impact !== 'noise'),
    ...verdicts
      .filter((verdict) => fails(verdict) && verdict.status !== 'invalid')
      .map((verdict): Annotation => {
        const detail = verdictDetail(verdict);
        return {
          level: 'error',
          kind: `fixture/${verdict.status}`,
          file: verdict.path,
          message: `This fixture is ${verdict.status}${detail && `: ${detail}`}`,
        };
      }),
    ...ruleChanges.flatMap((each) =>
      ruleChangeLines({ ruleChanges: [each], problems }).map((message): Annotation => ({
        level: 'warning',
        kind: 'rule',
        file: each.file,
        message,
      })),
    ),
    ...warnings.map((warning): Annotation => {
      const { file, kind, places, reason, selector } = warning;
      const offer = offerText(offers?.get(warning), 'proposed');
      const message = `${selector}: ${reason}${offer === undefined ? '' : ` (${offer})`}`;
      return { level: 'warning', kind: `warning/${kind}`, file, ...places[0].range.start, message };
    }),
    ...changes.filter(({ impact }) => impact === 'noise'),
    ...(explanation ? explanationNotes(explanation) : []).flatMap(({ file, note }): Annotation[] =>
      file === undefined ? [] : [{ level: 'note', kind: 'note', file, message: note }],
    ),
  ];
  return annotations.map((annotation) => ({
    ...annotation,
    file: fromTop(annotation.file),
    message: printable(annotation.message),
  }));
}
