import { appendTo } from '../json/collections';
import { compareText } from '../json/key-order';

/** Trying every tie can take exponential time. Past this many visits, the first of equally good choices is taken. */
const SEARCH_BUDGET = 1_000_000;

/** One end of a labelled edge. */
export interface Edge {
  readonly to: number;
  readonly role: number;
}

/** The colour of each vertex in the part of the graph at hand. */
type Colours = Map<number, number>;

interface Ordered {
  readonly vertices: readonly number[];
  /** Equal for parts that are the same graph, and a way to rank those that are not. */
  readonly certificate: string;
}

/**
 * Orders a graph's vertices by its structure alone, so that two graphs that differ only in how their vertices are
 * numbered get the same order. Colour refinement settles nearly every case; ties are broken by trying each choice.
 */
export function canonicalOrder(labels: readonly string[], edges: readonly (readonly Edge[])[]): readonly number[] {
  const ranks = new Map([...new Set(labels)].sort().map((label, rank) => [label, rank]));
  const colours: Colours = new Map(labels.map((label, vertex) => [vertex, ranks.get(label) ?? 0]));
  return new Search(edges).order(colours, [...colours.keys()]);
}

class Search {
  private spent = 0;

  constructor(private readonly edges: readonly (readonly Edge[])[]) {}

  /** `changed` are the vertices whose colours their neighbours have not yet seen. */
  order(colours: Colours, changed: readonly number[]): number[] {
    this.refine(colours, changed);
    const settled = classesOf(colours).flatMap((members) => (members.length === 1 ? members : []));
    for (const vertex of settled) colours.delete(vertex);
    const parts = this.components(colours).map((part) => this.orderComponent(part));
    parts.sort((a, b) => compareText(a.certificate, b.certificate));
    return settled.concat(parts.flatMap(({ vertices }) => vertices));
  }

  private orderComponent(colours: Colours): Ordered {
    const smallest = classesOf(colours).reduce((best, members) => (members.length < best.length ? members : best));
    const attempt = (vertex: number): Ordered => {
      const vertices = this.order(new Map(colours).set(vertex, unusedColour(colours)), [vertex]);
      return { vertices, certificate: this.certify(vertices, colours) };
    };
    let best = attempt(smallest[0]);
    for (const vertex of smallest.slice(1)) {
      this.spent += colours.size;
      if (this.spent >= SEARCH_BUDGET) break;
      const other = attempt(vertex);
      if (other.certificate < best.certificate) best = other;
    }
    return best;
  }

  /** Splits colours until vertices of one colour have the same colours around them. */
  private refine(colours: Colours, firstChanged: readonly number[]): void {
    const sizes = new Map<number, number>();
    for (const colour of colours.values()) sizes.set(colour, (sizes.get(colour) ?? 0) + 1);
    let nextColour = unusedColour(colours);
    for (let changed = firstChanged; changed.length > 0;) {
      const recoloured: number[] = [];
      for (const [colour, groups] of this.groupNeighbours(colours, changed)) {
        const size = sizes.get(colour) ?? 0;
        const touched = groups.reduce((sum, group) => sum + group.length, 0);
        // One group keeps the old colour and needs no second look: the untouched rest, or else the largest.
        const keeper = touched < size ? undefined : groups.reduce((a, b) => (b.length > a.length ? b : a));
        sizes.set(colour, keeper?.length ?? size - touched);
        for (const group of groups.filter((other) => other !== keeper)) {
          for (const vertex of group) {
            colours.set(vertex, nextColour);
            recoloured.push(vertex);
          }
          sizes.set(nextColour++, group.length);
        }
      }
      changed = recoloured;
    }
  }

  /** The neighbours of `changed`, by colour, and within a colour by what they see of `changed`; all in fixed order. */
  private groupNeighbours(colours: Colours, changed: readonly number[]): [number, number[][]][] {
    const sights = new Map<number, string[]>();
    for (const vertex of changed) {
      for (const { to, role } of this.edges[vertex])
        if (colours.has(to)) appendTo(sights, to, `${role}:${colours.get(vertex) ?? 0}`);
    }
    const byColour = new Map<number, Map<string, number[]>>();
    for (const [vertex, sight] of sights) {
      const colour = colours.get(vertex) ?? 0;
      const bySight = byColour.get(colour) ?? new Map<string, number[]>();
      byColour.set(colour, bySight);
      appendTo(bySight, sight.sort().join(), vertex);
    }
    return [...byColour]
      .sort(([a], [b]) => a - b)
      .map(([colour, bySight]) => [
        colour,
        [...bySight].sort(([a], [b]) => compareText(a, b)).map(([, group]) => group),
      ]);
  }

  private components(colours: Colours): Colours[] {
    const seen = new Set<number>();
    const parts: Colours[] = [];
    for (const [first, firstColour] of colours) {
      if (seen.has(first)) continue;
      const part: Colours = new Map([[first, firstColour]]);
      for (const vertex of part.keys()) {
        seen.add(vertex);
        for (const { to } of this.edges[vertex]) {
          const colour = colours.get(to);
          if (colour !== undefined) part.set(to, colour);
        }
      }
      parts.push(part);
    }
    return parts;
  }

  private certify(vertices: readonly number[], colours: Colours): string {
    const places = new Map(vertices.map((vertex, place) => [vertex, place]));
    const describe = (vertex: number): string => {
      const inside = this.edges[vertex].filter(({ to }) => places.has(to));
      const ends = inside.map(({ to, role }) => `${role}:${places.get(to) ?? 0}`);
      return `${colours.get(vertex) ?? 0}(${ends.sort().join()})`;
    };
    return vertices.map(describe).join('');
  }
}

function classesOf(colours: Colours): number[][] {
  const classes = new Map<number, number[]>();
  for (const [vertex, colour] of colours) appendTo(classes, colour, vertex);
  return [...classes].sort(([a], [b]) => a - b).map(([, members]) => members);
}

function unusedColour(colours: Colours): number {
  let highest = -1;
  for (const colour of colours.values()) highest = Math.max(highest, colour);
  return highest + 1;
}
