import type { Difference } from '../diff/place';
import type { Field } from '../recording/field';
import type { Recording } from '../recording/recording';
import { isSentFirst } from '../recording/requests';
import { IdFinder, isFollowable } from '../rules/ids';
import type { Finding } from '../signals/signal';
import { afterLead, alphabetOf, outlineOf } from '../text/patterns';
import type { Run } from '../text/runs';
import { looksRandom } from '../text/tokens';
import type { Cover } from './cover';

/** This bounds memory. Ids past it still get their warnings, but their reappearances do not. */
const MOST_IDS = 100_000;
/** For so few ids, a plain search for each is quicker than one for all. */
const FEW_IDS = 6;
/** Servers refuse a cookie or a token that is much longer, so such a value is content. */
const LONGEST_ID = 4000;
/** A shorter number can equal an id by chance. */
const SHORTEST_UNNAMED_ID = 8;
/** An id this short is found in any file by chance. */
const LONGEST_COMMON_ID = 4;
/** Each search reads both files, so in large ones it is made for the first ids only. */
const SEARCHED_BYTES = 64 * 1024 * 1024;
/** This bounds the memory for one old id. */
const MOST_SUCCESSORS = 16;
/** No more of a long text than `LEAD` can match is searched. */
const LONGEST_LEAD = 23;
/** A short word and the signs after it, as `id=` or `order: `. */
const LEAD = /[A-Za-z]{2,20}[ -/:-@[-`{-~]{1,3}$/;

/** Where a moving value was first seen. */
interface FirstSeen {
  readonly field: Field;
  readonly finding: Finding;
  /** Whether the rule that covers it there follows it into other strings. */
  readonly leads: boolean;
  /** Whether the test chose it. */
  readonly isTestsOwn?: boolean | undefined;
}

/** Whether a finding is of an id, which the rule that covers it follows wherever it stands. */
export function isFollowed({ effect }: Pick<Finding, 'effect'>): boolean {
  return effect.kind === 'ids' || effect.ids !== undefined;
}

/** What a test sent before any response gave it is its own, unless it is a nonce. */
export function isTestsOwn(field: Field, finding: Finding, recording: Recording): boolean {
  const isId = isFollowed(finding) && finding.signal.kind !== 'nonce';
  return isId && recording.layout?.listPath !== undefined && isSentFirst(field, recording);
}

/** The ids and tokens that move in one file, and the other places where they stand. */
export class Repeats {
  private readonly origins = new Map<string, FirstSeen>();
  private finder: IdFinder | undefined = undefined;
  private few: readonly string[] | undefined = undefined;
  private shortest = Infinity;

  constructor(
    private readonly cover: Cover,
    private readonly recording: Recording,
  ) {}

  get isEmpty(): boolean {
    return this.origins.size === 0;
  }

  /** Takes note of a value that moves, if it is telling enough to be known again. Call it before any `find`. */
  add(field: Field, found: Finding): void {
    const { piece, signal } = found;
    const id = piece ? field.text.slice(piece.start, piece.end) : field.text;
    const known = this.origins.get(id);
    const isOwn = known ? known.isTestsOwn : isTestsOwn(field, found, this.recording);
    const finding = isOwn ? { ...found, isDoubtful: true } : found;
    if (known?.leads && finding.isDoubtful && !known.finding.isDoubtful) return;
    // A rule that goes by a time needs no place, so such an origin wins.
    if (
      known?.leads &&
      !known.finding.isDoubtful &&
      (known.finding.effect.ids !== undefined || finding.effect.ids === undefined)
    )
      return;
    const isTelling = isFollowed(finding) || (signal.isPassedOn === true && id.length <= LONGEST_ID && looksRandom(id));
    if (!isTelling || !isFollowable(id) || this.origins.size >= MOST_IDS || this.cover.keeps(field)) return;
    this.origins.set(id, {
      field,
      finding,
      leads: isFollowed(finding) && this.cover.canNumber(field),
      isTestsOwn: isOwn,
    });
    this.shortest = Math.min(this.shortest, id.length);
  }

  /** An id is followed from where it is covered, so it needs no rule of its own anywhere else. */
  lead(field: Field, finding: Finding): Finding {
    const origin = isFollowed(finding) ? this.origins.get(field.text) : undefined;
    if (origin && finding.effect.kind === 'ids' && reaches(origin, field)) return { ...finding, ...coverAt(origin) };
    return origin?.isTestsOwn ? { ...finding, isDoubtful: true } : finding;
  }

  /** The ids that a value repeats. */
  find(field: Field): readonly Finding[] | undefined {
    const { value } = field;
    if (this.isEmpty || (value.start >= 0 && value.end - value.start < this.shortest)) return undefined;
    const { text } = field;
    // An amount can equal an id, so a number must be called one, or be too long for chance.
    if (value.type !== 'string' && text.length < SHORTEST_UNNAMED_ID && !/ids?$/.test(field.name.plain))
      return undefined;
    const ids = value.type === 'string' ? this.search(text) : [{ id: text, start: 0 }];
    const found = ids.flatMap(({ id, start }): Finding | [] => {
      const origin = this.origins.get(id);
      if (!origin) return [];
      const { signal } = origin.finding;
      const what =
        isFollowed(origin.finding) && !origin.finding.byName
          ? 'the id of something made during the recording'
          : `this recording's ${signal.kind.replace('-', ' ')}`;
      const piece = id === text ? undefined : { start, end: start + id.length };
      const finding = {
        signal,
        kind: 'repeated-id',
        reason: `it repeats ${what}`,
        piece,
        isDoubtful: origin.finding.isDoubtful,
      };
      if (reaches(origin, field)) return { ...finding, ...coverAt(origin) };
      if (piece) return { ...finding, effect: { kind: 'patterns', regex: regexFor(text.slice(0, start), id) } };
      return { ...finding, effect: { kind: origin.leads ? 'ids' : 'mask' } };
    });
    return found.length > 0 ? found : undefined;
  }

  private search(text: string): ReturnType<IdFinder['find']> {
    this.few ??= this.origins.size <= FEW_IDS ? [...this.origins.keys()] : [''];
    if (!this.few.some((id) => text.includes(id))) return [];
    return (this.finder ??= new IdFinder(this.origins.keys())).find(text);
  }
}

/** What an id became, in the new recording. */
interface Successor extends FirstSeen {
  readonly difference: Difference;
  places: number;
}

/** Which old values of one file became which new ones. */
export class Replacements {
  private readonly ids = new Map<string, Successor[]>();
  private readonly runs = new Map<string, number>();
  private finder: IdFinder | undefined = undefined;
  private searched = 0;

  constructor(
    private readonly oldBytes: Buffer,
    private readonly newBytes: Buffer,
  ) {}

  /** Starts over with these changes to texts, and no id. */
  restart(runs: readonly Run[]): void {
    this.ids.clear();
    this.runs.clear();
    for (const run of runs) this.runs.set(keyOf(run), this.timesSeen(run) + 1);
  }

  /** Notes an id that became another, unless it is a reference that went from one lasting thing to another. */
  addId(old: string, fresh: Pick<Successor, 'field' | 'finding' | 'difference'>): boolean {
    const { text } = fresh.field;
    this.searched += this.oldBytes.length + this.newBytes.length;
    const maySearch = this.searched <= SEARCHED_BYTES && text.length > LONGEST_COMMON_ID;
    if (maySearch && holdsWord(this.oldBytes, text) && holdsWord(this.newBytes, old)) return false;
    const successors = this.ids.get(old) ?? [];
    const known = successors.find(({ field }) => field.text === text);
    if (known) known.places++;
    else if (successors.length < MOST_SUCCESSORS) successors.push({ ...fresh, leads: isFollowable(text), places: 1 });
    successors.sort((a, b) => b.places - a.places);
    this.ids.set(old, successors);
    this.finder = undefined;
    return true;
  }

  timesSeen(run: Run): number {
    return this.runs.get(keyOf(run)) ?? 0;
  }

  /** What an old id became in most places. */
  successorOf(id: string): Successor | undefined {
    return this.ids.get(id)?.[0];
  }

  /** A field's old text with each replaced id in its new form, a finding for each, and the change to the first. */
  follow(old: string, field: Field): { followed: string; findings: Finding[]; source?: Difference } {
    const findings: Finding[] = [];
    if (this.ids.size === 0) return { followed: old, findings };
    this.finder ??= new IdFinder([...this.ids.keys()].filter(isFollowable));
    let source: Difference | undefined;
    let followed = '';
    let done = 0;
    for (const { id, start } of field.value.type === 'string' ? this.finder.find(old) : [{ id: old, start: 0 }]) {
      const successor = this.successorOf(id);
      if (!successor) continue;
      const cover = reaches(successor, field)
        ? coverAt(successor)
        : ({ effect: { kind: 'ids' }, target: undefined } as const);
      findings.push({ ...successor.finding, kind: 'repeated-id', reason: 'it follows a replaced id', ...cover });
      source ??= successor.difference;
      followed += old.slice(done, start) + successor.field.text;
      done = start + id.length;
    }
    return { followed: followed + old.slice(done), findings, source };
  }
}

function keyOf({ before, after }: Run): string {
  return `${before}\0${after}`;
}

function holdsWord(bytes: Buffer, word: string): boolean {
  const at = bytes.indexOf(word);
  return at >= 0 && !/[A-Za-z\d]/.test(String.fromCharCode(bytes[at - 1], bytes[at + word.length]));
}

/** An `ids` rule follows an id into strings, and a `fresh` rule into numbers too. */
function reaches({ leads, finding }: FirstSeen, { value }: Field): boolean {
  return leads && (value.type === 'string' || finding.effect.ids !== undefined);
}

function coverAt({ field, finding }: FirstSeen): Pick<Finding, 'effect' | 'target' | 'isDoubtful'> {
  return { effect: finding.effect, target: finding.target ?? field, isDoubtful: finding.isDoubtful };
}

function regexFor(textBefore: string, token: string): string {
  const lead = LEAD.exec(textBefore.slice(-LONGEST_LEAD))?.[0];
  return lead !== undefined && /[=: ]/.test(lead)
    ? afterLead(lead).replace('[^\\w.-]', '[^A-Za-z]') + alphabetOf(token)
    : (outlineOf(token) ?? alphabetOf(token));
}
