import { annotationsOf, type FromTop } from './annotations';
import { type Report, summaryLine } from './report';
import { printable } from './safe-text';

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
