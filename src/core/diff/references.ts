import { isContainer } from '../json/value';
import { idsIn, type Part } from '../rules/parts';
import type { ViewNode } from '../rules/view-node';
import { hashText, mix, sum } from './hashes';
import type { Side } from './likeness';
import type { Pair } from './place';

/** The places where one old id stands against one new id. */
interface Link {
  readonly before: string;
  readonly after: string;
  readonly places: Pair[];
}

/** Keeps which old id became which new one, and finds the references that break that. */
export class References {
  private readonly links = new Map<string, Link>();
  /** A number that an old id shares with the first new id that it met. */
  private readonly couples = { before: new Map<string, number>(), after: new Map<string, number>() };

  /** Notes the ids of two texts that are otherwise equal. */
  link(place: Pair, before: readonly Part[], after: readonly Part[]): void {
    const news = idsIn(after);
    idsIn(before).forEach((id, at) => {
      const key = `${id.length}:${id}${news[at]}`;
      const link = this.links.get(key) ?? { before: id, after: news[at], places: [] };
      this.links.set(key, link);
      link.places.push(place);
      if (this.couples.before.has(id) || this.couples.after.has(news[at])) return;
      this.couples.before.set(id, this.links.size);
      this.couples.after.set(news[at], this.links.size);
    });
  }

  /** A hash of the ids among some parts that is the same on both sides for partners; 0 if none has a partner yet. */
  partnersIn(side: Side, parts: readonly Part[]): number {
    return idsIn(parts).reduce((hash, id, at) => {
      const couple = this.couples[side].get(id);
      return couple === undefined ? hash : sum(hash, mix(at + 1, couple));
    }, 0);
  }

  /** As `partnersIn`, for all that a node holds. */
  partnersBelow(side: Side, node: ViewNode): number {
    if (node.untouched) return 0;
    if (!isContainer(node)) return this.partnersIn(side, node.parts());
    let hash = 0;
    for (let index = 0, { size, unordered } = node; index < size; index++) {
      const keyParts = node.type === 'object' ? node.keyParts(index) : undefined;
      const inner = this.partnersBelow(side, node.child(index));
      const step = keyParts ? this.partnersIn(side, keyParts) : unordered ? 0 : hashText(String(index));
      if (inner !== 0 || (keyParts && step !== 0)) hash = sum(hash, mix(step, inner));
    }
    return hash;
  }

  /** The places whose ids are not partners. Of rival links, the one with the most places stands. */
  broken(): Pair[] {
    const taken = { before: new Set<string>(), after: new Set<string>() };
    const broken = new Set<Pair>();
    const links = [...this.links.values()].map((link) => ({ ...link, strength: strengthOf(link) }));
    for (const { before, after, places } of links.sort((a, b) => b.strength - a.strength)) {
      if (taken.before.has(before) || taken.after.has(after)) for (const place of places) broken.add(place);
      else {
        taken.before.add(before);
        taken.after.add(after);
      }
    }
    return [...broken];
  }
}

/** A record's own `id` beats one reference to it, but not two. An id that stayed, and then guesses, break ties. */
const STRENGTH = { own: 1.5, reference: 1, unchanged: 0.25, guessed: 0.01 };

function strengthOf({ before, after, places }: Link): number {
  const weigh = ({ guessed, name }: Pair): number =>
    guessed ? STRENGTH.guessed : /^_?(?:uu)?id$/i.test(name) ? STRENGTH.own : STRENGTH.reference;
  return places.reduce((total, place) => total + weigh(place), before === after ? STRENGTH.unchanged : 0);
}
