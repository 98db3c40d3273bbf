import { SIGNALS } from '../signals/catalogue';

/** The reasons for rules that no signal gives. */
export const REASONS = {
  headers: 'HTTP headers',
  opening: 'lets other rules reach inside',
  clock: 'when the recording was made',
  inferredClock: 'the last write stands in for a clock',
  dated: 'made during the recording',
  exposed: 'was hidden before its text was opened',
  kept: 'data, not noise',
} as const;

/** Whether a comment is one that we write beside rules, and so no person's. */
export function isOwnReason(comment: string): boolean {
  return [...Object.values(REASONS), ...SIGNALS.map(({ summary }) => summary)].includes(comment);
}
