// Control characters, line separators, lone surrogates, and the marks that reverse or hide text.
const UNSAFE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/gu;
// Most text is plain ASCII with nothing that starts a command, and is spared both searches.
const SAFE = /^(?! *::)[ !"$-~]*$/;

/** Text from a user's files, made safe for one line of a terminal or label: it cannot move the cursor or hide. */
export function printable(text: string): string {
  return SAFE.test(text) ? text : withoutCommands(text.replace(UNSAFE, escaped));
}

/** Text that no CI runner takes for a command: `::` at the start of a line, or `##[` and `##vso[` anywhere in it. */
export function withoutCommands(text: string): string {
  return text.replace(/(?<=^\s*):(?=:)|(?<=#)#(?=(?:vso|teamcity)?\[)/gi, escaped);
}

/** One word as a shell takes it, whatever it holds. */
export function shellWord(word: string): string {
  return /^[\w./@:^~,=+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Text as a Markdown code span, in which no link, mention or HTML takes effect. */
export function codeSpan(text: string): string {
  const safe = printable(text);
  const longestRun = (safe.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
  const fence = '`'.repeat(longestRun + 1);
  const padding = longestRun > 0 || safe.trim() !== safe || safe === '' ? ' ' : '';
  return fence + padding + safe + padding + fence;
}

/** Text cut to a length, with an ellipsis where it was cut. */
export function clipped(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).toWellFormed()}…`;
}

function escaped(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Users' text for a notification, lens or menu, where `[a](b)` would become a link and `$(a)` an icon. */
export function inert(text: string): string {
  return printable(text).replace(/(?<=[$\]])\(/g, '\u200b(');
}
