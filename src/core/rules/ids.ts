import { remembering } from '../json/collections';
import { idFormOf, isId } from '../text/id-forms';
import { notationOf, readTime } from '../text/times';
import type { Part } from './parts';

/** A shorter id would be found by chance, in counts and amounts. */
const SHORTEST_FOLLOWED = 6;

/** A token that is sent behind its scheme is the same id as where it stands alone. */
const SCHEME = /^(?:Bearer|Token|OAuth|DPoP) +(?=\S+$)/i;

/** What stands for a selected id. Times get no number, since two may coincide in one recording and not in the next. */
export function idParts(parts: readonly Part[], isNumber: boolean): readonly Part[] {
  const original = originalOf(parts);
  if (original !== parts[0]) return [{ kind: 'id', label: '', original }];
  const scheme = SCHEME.exec(original)?.[0];
  if (scheme !== undefined) return [scheme, ...idParts([original.slice(scheme.length)], false)];
  if (!isId(original)) return parts;
  if (isNumber) return [{ kind: 'id', label: '', original }];
  const isTime = !/^[\d.]+$/.test(original) && readTime(original) !== undefined;
  return [isTime ? { kind: 'time', label: notationOf(original), original } : idPlaceholder(original)];
}

/** What stands for a string that is an id. */
export function idPlaceholder(id: string): Part {
  return { kind: 'id', label: idFormOf(id), original: id };
}

/** An id as it is, and as a URL or a form spells it: a token's `+`, `/` and `=` are escaped there. */
export function spellingsOf(id: string): readonly string[] {
  if (!/[^\w.-]/.test(id) || !id.isWellFormed()) return [id];
  const escaped = encodeURIComponent(id);
  const inLowerCase = escaped.replace(/%../g, (escape) => escape.toLowerCase());
  return [id, escaped, inLowerCase, escaped.replaceAll('~', '%7E'), escaped.replaceAll('%2F', '/')];
}

/** An id's own text, or where other rules hide some of it, text that is equal exactly for equal parts. */
export function originalOf(parts: readonly Part[]): string {
  const [first] = parts;
  if (parts.length === 1 && typeof first === 'string') return first;
  return JSON.stringify(parts.map((part) => (typeof part === 'string' ? part : [part.kind, part.label])));
}

/** Whether an id is long enough to be followed into other strings. A token has no digit now and then. */
export function isFollowable(id: string): boolean {
  return id.length >= SHORTEST_FOLLOWED;
}

/** Finds any of many ids as whole tokens of a text, in time that does not grow with their number. */
export class IdFinder {
  /** Each spelling that is looked for, with its id. */
  private readonly ids = new Map<string, string>();
  /** Longest first, so that an id wins over one that it starts with. */
  private readonly lengthsByOpening = new Map<string, number[]>();
  private readonly firstUnits = new Set<number>();
  private readonly partsOfKey = remembering((key) => this.hide(key)?.filter((part) => part !== ''));
  private shortest = Infinity;

  /** Takes ids of six characters or more. */
  constructor(ids: Iterable<string>, spell = (id: string): readonly string[] => [id]) {
    for (const id of ids) for (const spelling of spell(id)) this.lookFor(spelling, id);
  }

  private lookFor(spelling: string, id: string): void {
    if (spelling === id || !this.ids.has(spelling)) this.ids.set(spelling, id);
    this.shortest = Math.min(this.shortest, spelling.length);
    this.firstUnits.add(spelling.charCodeAt(0));
    const opening = spelling.slice(0, SHORTEST_FOLLOWED);
    const lengths = this.lengthsByOpening.get(opening) ?? [];
    if (!lengths.includes(spelling.length)) lengths.push(spelling.length);
    lengths.sort((a, b) => b - a);
    this.lengthsByOpening.set(opening, lengths);
  }

  has(id: string): boolean {
    return this.ids.has(id);
  }

  /** Whether a text is long enough to hold an id. */
  mayFind(text: string): boolean {
    return text.length >= this.shortest;
  }

  /** Each id as the text spells it, with its offset. */
  find(text: string): { readonly id: string; readonly start: number }[] {
    const found: { id: string; start: number }[] = [];
    for (let start = 0; start + this.shortest <= text.length; start++) {
      if (!isTokenEdge(text, start) || !this.firstUnits.has(text.charCodeAt(start))) continue;
      for (const length of this.lengthsByOpening.get(text.slice(start, start + SHORTEST_FOLLOWED)) ?? []) {
        const end = start + length;
        const id = text.slice(start, end);
        if (end > text.length || !isTokenEdge(text, end) || !this.ids.has(id) || isInDecimal(text, start, end))
          continue;
        found.push({ id, start });
        start = end - 1;
        break;
      }
    }
    return found;
  }

  /** As `hide`, for a member's name. Names recur, so the answers are remembered. */
  hideInKey(key: string): readonly Part[] | undefined {
    return this.mayFind(key) ? this.partsOfKey(key) : undefined;
  }

  /** A text's parts with every id hidden, or `undefined` if it has none. */
  hide(text: string): Part[] | undefined {
    const parts: Part[] = [];
    let done = 0;
    for (const { id, start } of this.find(text)) {
      parts.push(text.slice(done, start), { kind: 'id', label: '', original: this.ids.get(id) ?? id });
      done = start + id.length;
    }
    return done === 0 ? undefined : [...parts, text.slice(done)];
  }
}

/** Tokens are runs of ASCII letters and digits; a URL's `%2F` parts them as `/` would. */
function isTokenEdge(text: string, at: number): boolean {
  if (at === 0 || at === text.length || !isWordUnit(text.charCodeAt(at - 1)) || !isWordUnit(text.charCodeAt(at)))
    return true;
  return at >= 3 && text[at - 3] === '%' && /^[\dA-Fa-f]{2}$/.test(text.slice(at - 2, at));
}

function isWordUnit(unit: number): boolean {
  const letter = unit | 0x20;
  return (unit >= 0x30 && unit <= 0x39) || (letter >= 0x61 && letter <= 0x7a);
}

/** The digits of `100000.50` are an amount, even where an id has the same ones. */
function isInDecimal(text: string, start: number, end: number): boolean {
  if (!/^\d+$/.test(text.slice(start, end))) return false;
  return /^\.\d/.test(text.slice(end, end + 2)) || /\d\.$/.test(text.slice(Math.max(0, start - 2), start));
}
