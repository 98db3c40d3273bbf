const SCRUBBED = new RegExp(
  String.raw`[<>{}*]|x{5}|^\[.*\]$|(?:saniti|normali|anonymi)[sz]|` +
    'redact|obfuscat|removed|scrub|filter|dummy|fake|mock|placeholder|example|censor|hidden|masked',
  'i',
);
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const UUID_SHAPE = String.raw`[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}`;
const SAMPLE = 256;
const LONGEST_LEAD = 12;

/** Whether a value was put there by a scrubber or by hand: `<uuid:1>`, `REDACTED`, a zeroed id. */
export function isScrubbed(text: string): boolean {
  const sample = text.slice(0, SAMPLE);
  if (SCRUBBED.test(sample)) return true;
  const units = sample.replace(/^[A-Za-z]+[_=-]|[^A-Za-z\d]/g, '');
  return /^(.)\1{4,}.?.?$/.test(units) || /^(?:0{8}-0000|1{8}-1111|12345678-1234)-/.test(sample);
}

/** Whether a value could be an id that a machine made, given that its name says it is one. */
export function isPlausibleId(text: string): boolean {
  if (text.length < 5 || isScrubbed(text)) return false;
  return /\d/.test(text) ? !text.includes(' ') || looksRandom(text) : looksRandom(text);
}

/** Whether a value holds a stretch that no person would write, whatever its name. */
export function looksRandom(text: string): boolean {
  if (text.length < 8 || isScrubbed(text)) return false;
  return UUID.test(text) || (text.slice(0, SAMPLE).match(/[A-Za-z\d]{8,}/g) ?? []).some(isJumbled);
}

/** Text as a regex that matches it alone. */
export function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** A regex for whatever will stand at the next recording where this token stands in `text`. */
export function tokenRegex(text: string, start: number, end: number): string {
  const token = text.slice(start, end);
  const lead = /[ -/:-~]*$/.exec(text.slice(Math.max(0, start - LONGEST_LEAD), start))?.[0] ?? '';
  const isLed = /[A-Za-z]{2}/.test(lead);
  return (
    (isLed ? `(?<=${literal(lead)})` : '') +
    (UUID.test(token) ? UUID_SHAPE : isLed ? alphabetOf(token) : outlineOf(token))
  );
}

function alphabetOf(token: string): string {
  if (/^\d+$/.test(token)) return '\\d+';
  return `[\\w${literal([...new Set(token.match(/[^\w-]/g))].join(''))}-]+`;
}

/** With no text before it to go by, a token is known by its prefix and the lengths of its parts. */
function outlineOf(token: string): string {
  const unit = /^\d+$/.test(token) ? '\\d' : '[A-Za-z\\d]';
  return literal(token).replace(/[A-Za-z\d]+/g, (run: string, at: number) => {
    return at === 0 && /^[a-z]+$/i.test(run) && run !== token ? run : `${unit}{${run.length}}`;
  });
}

/** Words and numbers keep to one kind of character for a while; random text keeps switching. */
function isJumbled(run: string): boolean {
  const digitRuns = run.match(/\d+/g)?.length ?? 0;
  if (/^[\da-f]+$/i.test(run)) return digitRuns > 0 && /\D/.test(run) && (digitRuns > 1 || run.length >= 12);
  const stretches = run.match(/\d+|[A-Z]?[a-z]{3,}|[a-z]+|[A-Z]+/g)?.length ?? 0;
  const vowels = run.match(/[aeiouy]/gi)?.length ?? 0;
  return stretches >= 4 && stretches * (digitRuns > 1 || vowels * 4 < run.length ? 4 : 2.8) >= run.length;
}
