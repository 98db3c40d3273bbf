import { sha256 } from '../core/text/sha256';
import { annotationsOf, type FromTop } from './annotations';
import { type Report, secretAdvice } from './report';

// Code scanning refuses a run with more.
const MOST_RESULTS = 25_000;

const HELP: Readonly<Record<string, string | undefined>> = {
  change: 'Recorded data changed since it was accepted. If that is intended, run "fixture-guard accept".',
  'likely-noise': 'A value moved that looks like noise. "fixture-guard learn" proposes a rule for it.',
  fixture: 'A fixture does not match its entry in the lock. If that is intended, run "fixture-guard accept".',
  warning: 'A value is likely to move at the next recording. "fixture-guard scan" proposes a rule for it.',
  'warning/secret': `A credential is in a fixture. ${secretAdvice({})}`,
  rule: "A rule differs from the base branch's deny-list. Make sure that it hides no data.",
  problem: 'A file could not be read, so nothing can be said about it. Mend it at the place given.',
};

/** A report as SARIF 2.1.0, for code scanning. */
export function sarifReport(report: Report, version: string, fromTop: FromTop): object {
  const all = annotationsOf(report, fromTop);
  const annotations = all.slice(0, MOST_RESULTS);
  const rules = [...new Set(annotations.map(({ kind }) => kind))].map((id) => {
    const text = HELP[id] ?? HELP[id.split('/')[0]] ?? 'How a fixture was compared.';
    return { id, shortDescription: { text: `Fixture Guard: ${id}` }, fullDescription: { text }, help: { text } };
  });
  const seen = new Map<string, number>();
  const results = annotations.map(({ level, kind, impact, file, line = 1, column = 1, message }) => {
    // It tells one alert from another from run to run, so it rests on the field and not on its line or value.
    const identity = sha256([kind, file, message.split(/[,:] \d|: /, 2).join()].join('\n')).slice(0, 16);
    seen.set(identity, (seen.get(identity) ?? 0) + 1);
    const artifactLocation = { uri: file.toWellFormed().split('/').map(encodeURIComponent).join('/') };
    const region = { startLine: line, startColumn: column, endLine: line, endColumn: column + 1 };
    return {
      ruleId: kind,
      level,
      // In SARIF's plain text, [words](target) is a link and {0} is a placeholder.
      message: { text: message.replace(/\](?=\()/g, '\\]').replace(/\{(\d+)\}/g, '{{$1}}') },
      locations: [{ physicalLocation: { artifactLocation, region } }],
      partialFingerprints: { primaryLocationLineHash: `${identity}:${seen.get(identity) ?? 1}` },
      ...(impact && { properties: { impact } }),
    };
  });
  const cut = {
    level: 'warning',
    message: { text: `Only the first ${MOST_RESULTS} of ${all.length} results are listed.` },
  };
  const invocations =
    all.length > MOST_RESULTS ? [{ executionSuccessful: true, toolExecutionNotifications: [cut] }] : undefined;
  const tool = { driver: { name: 'Fixture Guard', version, rules } };
  const runs = [{ tool, columnKind: 'utf16CodeUnits', results, invocations }];
  return { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs };
}
