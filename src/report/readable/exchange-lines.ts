import { answersKey } from '../../core/contract/contract';
import type { Side } from '../../core/diff/likeness';
import { isContainer, memberOf } from '../../core/json/value';
import {
  Exchange,
  type Layout,
  type LayoutNode,
  layoutOf,
  nodeBelow,
  standsForNone,
} from '../../core/recorders/exchange';
import { withoutDefaultPort } from '../../core/recorders/request';
import { MESSAGE_PARTS } from '../../core/recorders/table';
import type { ViewNode } from '../../core/rules/view-node';
import type { Columns, Pieces } from './columns';
import type { Spot } from './spot';
import { scalarOf, writeBody, writeHeader, writeNamed, writeValue } from './value-lines';

/** One exchange's values, by where its HTTP message has them. */
type Sorted = Record<(typeof MESSAGE_PARTS)[number] | 'query' | 'rest', Spot[]>;

/** Writes a file's exchanges as HTTP messages. A file that no recorder wrote is one value. */
export function writeFile(columns: Columns, tops: readonly Spot[]): void {
  const writer = new ExchangeWriter(columns);
  for (const top of tops) {
    const layout = layoutOf(top.given.view.document);
    if (layout) writer.writeBelow(top, layout.top, layout);
    else {
      top.answers = '';
      columns.begin(top);
      writeValue(columns, top);
    }
  }
}

class ExchangeWriter {
  private count = 0;

  constructor(private readonly columns: Columns) {}

  /** Writes the exchanges at or below a place of a recorder's file, and the data that stands beside them. */
  writeBelow(spot: Spot, place: LayoutNode | undefined, layout: Layout): void {
    const { columns } = this;
    if (place?.isExchange && spot.given.type === 'object') this.writeExchange(spot);
    else if (
      place &&
      !place.part &&
      isContainer(spot.given) &&
      !spot.given.isShape &&
      !(spot.isReplaced && spot.parent)
    ) {
      spot.keepShut();
      if (spot.differences.length > 0) columns.addGap(undefined);
      columns.begin(spot);
      for (const child of spot.children()) this.writeBelow(child, nodeBelow(place, child.step ?? ''), layout);
    } else if (spot.differs || place?.part !== undefined || isData(spot, layout)) {
      columns.addGap(spot.side);
      writeNamed(columns, spot, spot.path);
    }
  }

  private writeExchange(spot: Spot): void {
    const { columns } = this;
    const { side } = spot;
    const exchangeOn = (shown: Side): Exchange | undefined => {
      const node = spot.tree?.place[shown] ?? spot.given;
      const layout = layoutOf(node.view.document);
      return layout && new Exchange(layout, node.source);
    };
    const layout = layoutOf(spot.given.view.document);
    if (!layout) return;
    const exchanges = { before: exchangeOn('before'), after: exchangeOn('after') };
    const number = ++this.count;
    columns.addGap(undefined);
    columns.begin(spot, '', `${exchanges.before?.endpoint ?? ''} request`.trim());
    const end = columns.add(spot, (shown) => {
      const { endpoint = '', status = '' } = exchanges[shown] ?? {};
      const heading = `${number}. ${[endpoint, status].filter(Boolean).join(' → ')}`.trim();
      return { lead: '### ', value: heading, heading };
    });
    const parts = sortedParts(spot, layout);
    const depth = spot.path.length;
    for (const body of parts.responseBody)
      body.answers = answersKey(exchanges.after?.endpoint ?? '', exchanges.after?.status ?? '');
    this.writeStartLine(parts.method, parts.url, side, (method, url) =>
      [method.toUpperCase(), withoutDefaultPort(url)].filter(Boolean).join(' '),
    );
    for (const query of parts.query) writeNamed(columns, query, query.path.slice(-1));
    this.writeContent(parts.requestHeaders, parts.requestBody, depth, side);
    if (parts.method.length + parts.url.length > 0) columns.addGap(side);
    this.writeStartLine([], parts.status, side, (_, status) => `HTTP ${status}`);
    this.writeContent(parts.responseHeaders, parts.responseBody, depth, side);
    if (parts.rest.length > 0) columns.addGap(side);
    for (const other of parts.rest) writeNamed(columns, other, other.path.slice(depth));
    end();
  }

  /** A request's or a response's first line, which may be made of several values. */
  private writeStartLine(
    first: readonly Spot[],
    second: readonly Spot[],
    side: Side | undefined,
    join: (first: string, second: string) => string,
  ): void {
    const all = [...first, ...second];
    if (all.length === 0) return;
    for (const spot of all) this.columns.begin(spot);
    const textOn = (shown: Side, spots: readonly Spot[]): string => {
      const own = spots.filter((spot) => (spot.side ?? shown) === shown);
      // Across two recorders, the diff gives the whole URL in the place of its first piece.
      const moved = own.filter(({ differences }) => differences.some(({ place }) => place.oldPath));
      return (moved.length > 0 ? moved : own).map(scalarOf).join('');
    };
    const pieces = (shown: Side): Pieces => ({ value: join(textOn(shown, first), textOn(shown, second)) });
    this.columns.add(all[all.length - 1], pieces, side ?? 'both');
  }

  private writeContent(headers: readonly Spot[], bodies: readonly Spot[], depth: number, side: Side | undefined): void {
    const { columns } = this;
    for (const table of headers) {
      table.openAsHeaders();
      const children = table.node.type === 'object' ? table.children() : [];
      if (children.length > 0) columns.begin(table);
      else if (table.differs || table.node.size > 0) writeNamed(columns, table, table.path.slice(depth));
      for (const header of children) writeHeader(columns, header);
    }
    const shown = bodies.filter((body) => body.differs || !standsForNone(body.given.value));
    if (shown.length > 0) columns.addGap(side);
    for (const body of shown) {
      columns.begin(body, '', 'body');
      writeBody(columns, body);
    }
  }
}

/** What a recorder notes for itself is left out, so that all recorders read alike, unless that is what changed. */
function sortedParts(exchange: Spot, layout: Layout): Sorted {
  const sorted = Object.fromEntries([...MESSAGE_PARTS, 'query', 'rest'].map((part) => [part, []])) as unknown as Sorted;
  const sort = (spot: Spot, place: LayoutNode): void => {
    spot.keepShut();
    const children = spot.children();
    for (const child of children) {
      const inner = nodeBelow(place, child.step ?? '');
      const part = MESSAGE_PARTS.find((each) => each === inner?.part);
      if (inner && child.differences.length === 0 && leadsOn(child.given, inner)) sort(child, inner);
      else if (part === 'method' || part === 'url' || part === 'status') sortScalar(child, part);
      else if (part) sorted[part].push(child);
      else if (child.differs || (!place.part && isData(child, layout))) sorted.rest.push(child);
    }
  };
  const sortScalar = (spot: Spot, part: 'method' | 'url' | 'status'): void => {
    if (!isContainer(spot.given)) sorted[part].push(spot);
    else if (spot.given.format !== 'url' || spot.differences.length > 0) sorted.rest.push(spot);
    else for (const piece of spot.children()) sorted[piece.step === 'address' ? part : 'query'].push(piece);
  };
  sort(exchange, layout.exchange);
  // A recorder's own order of the pieces of a URL is none to go by.
  const order = layout.pathsOf('url').map((path) => path.at(-1));
  sorted.url.sort((a, b) => order.indexOf(String(a.step)) - order.indexOf(String(b.step)));
  return sorted;
}

/** Whether a value only holds parts of its exchange, as VCR's `body` holds the `string` that is the body. */
function leadsOn(node: ViewNode, { below, part, sentItem }: LayoutNode): boolean {
  if (node.type !== 'object' || node.isShape || node.value !== node.source || sentItem) return false;
  if (part === undefined) return below.size > 0;
  return [...below].some(([name = '', inner]) => inner.part === part && memberOf(node.value, name));
}

function isData(spot: Spot, layout: Layout): boolean {
  const { part, isAsked } = layout.locate(spot.path);
  const isEmpty = standsForNone(spot.given.value) || (isContainer(spot.given) && spot.given.size === 0);
  return !isEmpty && (part === 'responseBody' || isAsked === true);
}
