/** What YAML 1.1 takes for a line break, and YAML 1.2 for a character like any other. */
export const OTHER_BREAK = /[\x85\u2028\u2029]/;

const BREAKS = /(?<![ \t])[ \t]*((?:[\r\n\x85\u2028\u2029][ \t]*)+)/g;

/** What PyYAML wrote between single quotes. It indents after every kind of break, and only a line feed folds. */
export function singleQuotedText(written: string): string {
  return written.replaceAll("''", "'").replace(BREAKS, (_, run: string) => {
    const breaks = run.replace(/\r\n?/g, '\n').replace(/[ \t]/g, '');
    return breaks.startsWith('\n') ? breaks.slice(1) || ' ' : breaks;
  });
}
