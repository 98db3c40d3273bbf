import type { ChangeGroup } from '../core/explain/change';
import type { Offer } from '../core/propose/plan';
import type { Impact } from '../core/rules/rule';
import { fails, type Verdict } from '../project/check/verdict';
import type { FileSecret, FileWarning } from '../project/fixtures/reading';
import type { Problem } from '../project/host';
import { describeChange, describeContext, describePlace, describeWhy } from './change-text';
import { describeRuleChange, notesOn, type RuleChange, ruleChangesOf } from './outline';
import { offerText, type Report, secretAdvice, summaryLine, verdictDetail } from './report';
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
  const { verdicts = [], explanation, warnings = [], secrets = [], offers, problems } = report;
  const { groups = [], files = [], truncated = false } = explanation ?? {};
  const passing = new Set(verdicts.filter((verdict) => !fails(verdict)).map(({ path }) => path));
  const changes = groups.map((group) =>
    ofGroup(group, report.fails === false || group.files.every((file) => passing.has(file))),
  );
  const annotations: Annotation[] = [
    ...problems.map(ofProblem),
    ...secrets.filter(({ isNew }) => isNew).map(ofSecret),
    ...changes.filter(({ impact }) => impact !== 'noise'),
    ...verdicts.filter((verdict) => fails(verdict) && verdict.status !== 'invalid').map(ofVerdict),
    ...ruleChangesOf(report).map(ofRuleChange),
    ...secrets.filter(({ isNew }) => !isNew).map(ofSecret),
    ...warnings.map((warning) => ofWarning(warning, offers?.get(warning))),
    ...changes.filter(({ impact }) => impact === 'noise'),
    ...notesOn(files, truncated).flatMap(({ file, note }): Annotation[] =>
      file === undefined ? [] : [{ level: 'note', kind: 'note', file, message: note }],
    ),
  ];
  return annotations.map((each) => ({ ...each, file: fromTop(each.file), message: printable(each.message) }));
}

function ofProblem({ reason, ...place }: Problem): Annotation {
  return { level: 'error', kind: 'problem', ...place, message: reason };
}

function ofGroup(group: ChangeGroup, passes: boolean): Annotation {
  const { impact, op, title, changes } = group;
  const { file, line, column } = changes[0];
  const why = describeWhy(group);
  const message = `${impact}: ${title}, ${describeContext(group)}. ${why ? `${why}. ` : ''}${describePlace(changes[0])}: ${describeChange(changes[0])}`;
  if (impact === 'noise') return { level: 'note', kind: 'likely-noise', impact, file, line, column, message };
  return { level: passes ? 'note' : 'error', kind: `change/${op}`, impact, file, line, column, message };
}

function ofVerdict(verdict: Verdict): Annotation {
  const detail = verdictDetail(verdict);
  const message = `This fixture is ${verdict.status}${detail && `: ${detail}`}`;
  return { level: 'error', kind: `fixture/${verdict.status}`, file: verdict.path, message };
}

function ofRuleChange(change: RuleChange): Annotation {
  return { level: 'warning', kind: 'rule', file: change.file, message: describeRuleChange(change) };
}

function ofSecret(secret: FileSecret): Annotation {
  const { file, places, selector, reason, isNew } = secret;
  const message = `${selector}: it holds ${reason}. ${secretAdvice(secret)}`;
  return { level: isNew ? 'error' : 'warning', kind: 'warning/secret', file, ...places[0].range.start, message };
}

function ofWarning({ file, kind, places, reason, selector }: FileWarning, offer: Offer | undefined): Annotation {
  const proposed = offerText(offer, 'proposed');
  const message = `${selector}: ${reason}${proposed === undefined ? '' : ` (${proposed})`}`;
  return { level: 'warning', kind: `warning/${kind}`, file, ...places[0].range.start, message };
}

/** A report as GitHub Actions workflow commands, which pin each finding to its line. */
export function githubReport(report: Report, fromTop: FromTop): string {
  const commands = annotationsOf(report, fromTop).map(({ level, kind, file, line = 1, column = 1, message }) => {
    const properties = `file=${property(printable(file))},line=${line},col=${column},title=${property(`Fixture Guard (${kind})`)}`;
    return `::${level === 'note' ? 'notice' : level} ${properties}::${message.replaceAll('%', '%25')}`;
  });
  return `${[...commands, summaryLine(report)].join('\n')}\n`;
}

function property(text: string): string {
  return text.replace(/[%:,]/g, encodeURIComponent);
}
