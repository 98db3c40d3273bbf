// Control characters, line separators, lone surrogates, and the marks that reverse or hide text.
const UNSAFE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/gu;

/** Text from a user's files, made safe for one line of a terminal or label: it cannot move the cursor or hide. */
export function printable(text: string): string {
  return text.replace(UNSAFE, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`);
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
