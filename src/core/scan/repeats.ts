import { IdFinder, isFollowable } from '../rules/ids';
import type { Field } from '../signals/evidence/field';
import type { Finding, Kind } from '../signals/finding';
import { looksRandom, tokenRegex } from '../text/tokens';
import type { Cover } from './cover';

const MOST_IDS = 100_000;
const FEW_IDS = 6;
const LONGEST_ID = 4000;
const PASSED_ON: ReadonlySet<Kind> = new Set(['request-id', 'nonce', 'token', 'etag']);

/** Where a moving value was first seen. */
interface Origin {
  readonly field: Field;
  readonly what: string;
  /** Whether an `ids` rule there would follow it into other strings. */
  readonly leads: boolean;
}

/** The ids that move in one file, and the other places where they stand. */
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
  add(field: Field, { rule, kind, piece }: Finding): void {
    const id = piece ? field.text.slice(piece.start, piece.end) : field.text;
    const isTelling = rule === 'ids' || (PASSED_ON.has(kind) && id.length <= LONGEST_ID && looksRandom(id));
    if (!isTelling || !isFollowable(id) || this.origins.get(id)?.leads || this.origins.size >= MOST_IDS) return;
    if (this.cover.keeps(field)) return;
    const what =
      rule === 'ids' ? 'the id of something made during the recording' : `this recording's ${kind.replace('-', ' ')}`;
    this.origins.set(id, { field, what, leads: rule === 'ids' && this.cover.canNumber(field) });
    this.shortest = Math.min(this.shortest, id.length);
  }

  /** An `ids` rule follows a string from where it first stands, so a later one needs no rule of its own. */
  lead(field: Field, finding: Finding): Finding {
    const origin = finding.rule === 'ids' && field.value.type === 'string' ? this.origins.get(field.text) : undefined;
    return origin?.leads ? { ...finding, target: origin.field } : finding;
  }

  /** Whether any of them stands in a text. */
  areIn(text: string): boolean {
    return !this.isEmpty && this.search(text).length > 0;
  }

  /** The ids that a value repeats. */
  find(field: Field): readonly Finding[] | undefined {
    const { value } = field;
    if (this.isEmpty || (value.start >= 0 && value.end - value.start < this.shortest)) return undefined;
    const { text } = field;
    if (value.type !== 'string') {
      const origin = this.origins.get(text);
      // An amount can equal an id, so a number must be called one, or be too long for chance.
      const isId = text.length >= 8 || /ids?$/.test(field.name.plain);
      return origin && isId ? [{ kind: 'repeated-id', reason: `it repeats ${origin.what}`, rule: 'ids' }] : undefined;
    }
    const ids = this.search(text);
    if (ids.length === 0) return undefined;
    return ids.flatMap(({ id, start }): Finding[] => {
      const origin = this.origins.get(id);
      if (!origin) return [];
      const piece = id === text ? undefined : { start, end: start + id.length };
      const found = { kind: 'repeated-id', reason: `it repeats ${origin.what}`, piece } as const;
      if (origin.leads) return [{ ...found, rule: 'ids', target: origin.field }];
      return [
        piece ? { ...found, rule: 'patterns', regex: tokenRegex(text, start, piece.end) } : { ...found, rule: 'mask' },
      ];
    });
  }

  private search(text: string): ReturnType<IdFinder['find']> {
    this.few ??= this.origins.size <= FEW_IDS ? [...this.origins.keys()] : [''];
    if (!this.few.some((id) => text.includes(id))) return [];
    return (this.finder ??= new IdFinder(this.origins.keys())).find(text);
  }
}
