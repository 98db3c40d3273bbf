import { pathToSelector } from '../core/json/paths';
import { describeRule } from '../core/rules/rule';
import { fails } from '../project/check/verdict';
import { describeChange, describeGroup } from './change-text';
import { explanationNotes, type Report, splitGroups, verdictDetail } from './report';
import { printable } from './safe-text';

/** One finding at one place, for tools that pin findings to lines. */
export interface Annotation {
  readonly level: 'error' | 'warning' | 'note';
  /** What sort of finding it is, such as `change/added`. */
  readonly kind: string;
  readonly file: string;
  readonly line?: number;
  readonly column?: number;
  readonly message: string;
}

/** A report's findings, most important first, since such tools show only the first few. A group is one finding. */
export function annotationsOf({ verdicts = [], explanation, warnings = [], problems }: Report): Annotation[] {
  const { shown = [], folded = [] } = explanation ? splitGroups(explanation) : {};
  const [changes, noise] = [shown, folded].map((groups) =>
    groups.map((group): Annotation => {
      const [first] = group.changes;
      const message = `${describeGroup(group)}. ${pathToSelector(first.path)}: ${describeChange(first)}`;
      const kind = group.likelyNoise ? 'likely-noise' : `change/${group.op}`;
      return {
        level: group.likelyNoise ? 'note' : 'error',
        kind,
        file: first.file,
        line: first.line,
        column: first.column,
        message,
      };
    }),
  );
  const annotations: Annotation[] = [
    ...problems.map(({ reason, ...place }): Annotation => ({
      level: 'error',
      kind: 'problem',
      ...place,
      message: reason,
    })),
    ...changes,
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
    ...warnings.map(({ file, kind, places, reason, selector, rules }): Annotation => {
      const message = `${selector}: ${reason} (proposed: ${rules.map(describeRule).join(', ')})`;
      return { level: 'warning', kind: `warning/${kind}`, file, ...places[0].range.start, message };
    }),
    ...noise,
    ...(explanation ? explanationNotes(explanation) : []).flatMap(({ file, note }): Annotation[] =>
      file === undefined ? [] : [{ level: 'note', kind: 'note', file, message: note }],
    ),
  ];
  return annotations.map((annotation) => ({ ...annotation, message: printable(annotation.message) }));
}
