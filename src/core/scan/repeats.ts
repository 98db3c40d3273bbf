import type { Field } from '../recording/field';
import { IdFinder, isFollowable } from '../rules/ids';
import type { Finding } from '../signals/signal';
import { afterLead, alphabetOf, outlineOf } from '../text/patterns';
import { looksRandom } from '../text/tokens';
import type { Cover } from './cover';

const MOST_IDS = 100_000;
const FEW_IDS = 6;
const LONGEST_ID = 4000;
const LEAD = /[A-Za-z]{2,20}[ -/:-@[-`{-~]{1,3}$/;

/** Where a moving value was first seen. */
interface Origin {
  readonly field: Field;
  readonly finding: Finding;
  /** Whether the rule that covers it there follows it into other strings. */
  readonly leads: boolean;
}

/** Whether a finding is of an id, which the rule that covers it follows wherever it stands. */
export function isFollowed({ effect }: Pick<Finding, 'effect'>): boolean {
  return effect.kind === 'ids' || effect.ids !== undefined;
}

/** The ids and tokens that move in one file, and the other places where they stand. */
export class Repeats {
  private readonly origins = new Map<string, Origin>();
  private finder: IdFinder | undefined = undefined;
  private few: readonly string[] | undefined = undefined;
  private shortest = Infinity;

  constructor(private readonly cover: Cover) {}

  get isEmpty(): boolean {
    return this.origins.size === 0;
  }

  /** Takes note of a value that moves, if it is telling enough to be known again. Call it before any `find`. */
  add(field: Field, finding: Finding): void {
    const { piece, signal } = finding;
    const id = piece ? field.text.slice(piece.start, piece.end) : field.text;
    const known = this.origins.get(id);
    // A rule that goes by a time needs no place, so such an origin wins.
    if (known?.leads && (known.finding.effect.ids !== undefined || finding.effect.ids === undefined)) return;
    const isTelling = isFollowed(finding) || (signal.isPassedOn === true && id.length <= LONGEST_ID && looksRandom(id));
    if (!isTelling || !isFollowable(id) || this.origins.size >= MOST_IDS || this.cover.keeps(field)) return;
    this.origins.set(id, { field, finding, leads: isFollowed(finding) && this.cover.canNumber(field) });
    this.shortest = Math.min(this.shortest, id.length);
  }

  /** An id is followed from where it is covered, so it needs no rule of its own anywhere else. */
  lead(field: Field, finding: Finding): Finding {
    const origin = finding.effect.kind === 'ids' ? this.origins.get(field.text) : undefined;
    return origin && reaches(origin, field) ? { ...finding, ...coverAt(origin) } : finding;
  }

  /** The ids that a value repeats. */
  find(field: Field): readonly Finding[] | undefined {
    const { value } = field;
    if (this.isEmpty || (value.start >= 0 && value.end - value.start < this.shortest)) return undefined;
    const { text } = field;
    // An amount can equal an id, so a number must be called one, or be too long for chance.
    if (value.type !== 'string' && text.length < 8 && !/ids?$/.test(field.name.plain)) return undefined;
    const ids = value.type === 'string' ? this.search(text) : [{ id: text, start: 0 }];
    const found = ids.flatMap(({ id, start }): Finding | [] => {
      const origin = this.origins.get(id);
      if (!origin) return [];
      const { signal } = origin.finding;
      const what = isFollowed(origin.finding)
        ? 'the id of something made during the recording'
        : `this recording's ${signal.kind.replace('-', ' ')}`;
      const piece = id === text ? undefined : { start, end: start + id.length };
      const finding = { signal, kind: 'repeated-id', reason: `it repeats ${what}`, piece };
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

/** An `ids` rule follows an id into strings, and a `fresh` rule into numbers too. */
function reaches({ leads, finding }: Origin, { value }: Field): boolean {
  return leads && (value.type === 'string' || finding.effect.ids !== undefined);
}

function coverAt({ field, finding }: Origin): Pick<Finding, 'effect' | 'target'> {
  return { effect: finding.effect, target: finding.target ?? field };
}

function regexFor(textBefore: string, token: string): string {
  const lead = LEAD.exec(textBefore.slice(-24))?.[0];
  return lead !== undefined && /[=: ]/.test(lead)
    ? afterLead(lead).replace('[^\\w.-]', '[^A-Za-z]') + alphabetOf(token)
    : (outlineOf(token) ?? alphabetOf(token));
}
