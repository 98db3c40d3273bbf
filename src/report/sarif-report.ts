import { annotationsOf } from './annotations';
import type { Report } from './report';

/** A report as SARIF 2.1.0, for code scanning. */
export function sarifReport(report: Report, version: string): object {
  const annotations = annotationsOf(report);
  const rules = [...new Set(annotations.map(({ kind }) => kind))].map((id) => ({
    id,
    shortDescription: { text: `Fixture Guard: ${id}` },
  }));
  const results = annotations.map(({ level, kind, file, line = 1, column = 1, message }) => ({
    ruleId: kind,
    level,
    // In SARIF's plain text, [words](target) is a link and {0} is a placeholder.
    message: { text: message.replace(/\](?=\()/g, '\\]').replace(/\{(\d+)\}/g, '{{$1}}') },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: file.toWellFormed().split('/').map(encodeURIComponent).join('/') },
          region: { startLine: line, startColumn: column },
        },
      },
    ],
  }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver: { name: 'Fixture Guard', version, rules } }, columnKind: 'utf16CodeUnits', results }],
  };
}
