import { once, remembering } from '../json/collections';
import { type JsonDocument, oncePerDocument, rootOf } from '../json/document';
import { childrenOf, memberOf, type Path, scalarText, type Value } from '../json/value';
import { readHeaders } from '../rules/headers';
import { isDataKey } from '../text/path-shapes';
import { shortenString } from '../text/secrets';
import { ASKING_PARTS, type ExchangePart, type Recorder, RECORDERS, SIDE_NAMES } from './table';

/** A place in a recorder's files, with the places below it. Any item of a list is under `undefined`. */
export interface LayoutNode {
  readonly below: Map<string | undefined, LayoutNode>;
  part?: ExchangePart;
  isExchange?: boolean;
  namesSideFile?: boolean;
}

/** What a path leads to in a recorder's file. */
export interface ExchangePath {
  /** The path of the exchange that it is in, if it is in one. */
  readonly exchange?: Path;
  readonly part?: ExchangePart;
  /** How many of its steps lead to that part. */
  readonly depth: number;
  /** Whether it is something that the request asks for, and not how it is sent. */
  readonly isAsked?: boolean;
}

/** The places of one recorder's files. */
export class Layout {
  readonly top: LayoutNode = { below: new Map() };
  /** The steps to the list of exchanges; absent where a file is one exchange. */
  readonly listPath: readonly string[] | undefined;

  constructor(readonly recorder: Recorder) {
    const { list, parts, sideFiles } = recorder;
    this.listPath = list === undefined ? undefined : (pathsIn(list).at(0) ?? []);
    const exchange = grow(this.top, this.listPath ? [...this.listPath, undefined] : []);
    exchange.isExchange = true;
    for (const [part, paths] of Object.entries(parts))
      for (const path of pathsIn(paths)) grow(exchange, path).part = part as ExchangePart;
    for (const path of pathsIn(sideFiles?.at)) grow(exchange, path).namesSideFile = true;
  }

  locate(path: Path): ExchangePath {
    let exchange: Path | undefined;
    let part: ExchangePart | undefined;
    let depth = 0;
    let node: LayoutNode | undefined = this.top;
    for (let steps = 0; node; steps++) {
      if (node.isExchange) exchange = path.slice(0, steps);
      if (node.isExchange || node.part) depth = steps;
      part = node.part ?? part;
      node = steps < path.length ? nodeBelow(node, path[steps]) : undefined;
    }
    if (part) return { exchange, part, depth, isAsked: ASKING_PARTS.includes(part) };
    if (path.includes(SIDE_NAMES.request[0]))
      return {
        exchange,
        depth,
        isAsked: !/version|proto/i.test(path.findLast((step) => typeof step === 'string') ?? ''),
      };
    // What we only guess to be an envelope may as well be data.
    return { exchange, part: this.recorder.isGuess ? 'responseBody' : undefined, depth };
  }

  /** A file's exchanges, as it holds them. */
  exchangesIn(root: Value): Value[] {
    if (!this.listPath) return [root];
    const list = valueAt(root, this.listPath);
    return list?.type === 'array' ? childrenOf(list) : [];
  }

  fits(root: Value): boolean {
    const list = this.listPath && valueAt(root, this.listPath);
    const first = !this.listPath ? root : list?.type === 'array' && list.size > 0 ? list.child(0) : undefined;
    const { knownBy, parts, isGuess } = this.recorder;
    if (!pathsIn(knownBy).every((path) => valueAt(first, path))) return false;
    // An issue has a `status` and a `body` too.
    const statuses = pathsIn(parts.status)
      .map((path) => scalarText(valueAt(first, path)))
      .filter(Boolean);
    return !isGuess || statuses.every((status) => /^[1-5]\d\d$/.test(status));
  }
}

const allLayouts = once(() => RECORDERS.map((recorder) => new Layout(recorder)));
const splitCell = remembering((cell) => (cell === '' ? [] : cell.split(' ').map((path) => path.split('.'))));

/** The layout of the recorder that wrote a document. With none, the whole of it is one response body. */
export const layoutOf = oncePerDocument((document) => {
  const root = rootOf(document);
  return allLayouts().find((layout) => layout.fits(root));
});

/** The paths in one of the table's cells. */
export function pathsIn(cell = ''): readonly string[][] {
  return splitCell(cell);
}

/** The value at the end of a path, if there is one. */
export function valueAt(start: Value | undefined, path: Path): Value | undefined {
  return path.reduce((value: Value | undefined, step) => {
    if (typeof step === 'string') return memberOf(value, step);
    return value?.type === 'array' && step < value.size ? value.child(step) : undefined;
  }, start);
}

function nodeBelow({ below }: LayoutNode, step: string | number): LayoutNode | undefined {
  return below.get(typeof step === 'number' ? undefined : step);
}

function grow(from: LayoutNode, steps: readonly (string | undefined)[]): LayoutNode {
  return steps.reduce((node, step) => {
    const next = node.below.get(step) ?? { below: new Map() };
    node.below.set(step, next);
    return next;
  }, from);
}

/** A media type goes into a title, which must stay short. */
const LONGEST_MEDIA_TYPE = 60;
const ORIGIN = /^[a-z][a-z\d+.-]*:\/\/[^/?#]*/i;
const LOCAL_ORIGIN = /^[a-z]+:\/\/(?:localhost|127\.0\.0\.1|\[::1\])\b/i;

/** One request and its response, as a file holds them. */
export class Exchange {
  constructor(
    private readonly layout: Layout,
    readonly value: Value,
  ) {}

  /** In capitals; empty where it is not recorded. */
  get method(): string {
    return this.textOf('method').toUpperCase();
  }

  get url(): string {
    return this.valuesOf('url').map(scalarText).join('');
  }

  /** Three digits; empty where it is not recorded. */
  get status(): string {
    return /^\d{3}/.exec(this.textOf('status'))?.[0] ?? '';
  }

  /** The response's, in lower case and with no parameters; empty where it is not recorded. */
  get mediaType(): string {
    const named = this.header('responseHeaders', 'content-type') || this.textOf('mediaType');
    return named.split(/[;,]/)[0].trim().toLowerCase().slice(0, LONGEST_MEDIA_TYPE);
  }

  /** Whether it went to a server on the recording machine. */
  get isLocal(): boolean {
    return LOCAL_ORIGIN.test(this.url);
  }

  /** What was asked, without what differs between two calls of one endpoint: `POST /v2/shipments/{id}/buy`. */
  get endpoint(): string {
    const path = shortenString('', this.url.replace(ORIGIN, '').replace(/[?#].*/s, ''));
    const template = path.replace(/[^/]+/g, (segment) =>
      isDataKey(segment) || segment.endsWith('…') ? '{id}' : segment,
    );
    return this.url === '' ? '' : `${this.method} ${template || '/'}`.trimStart();
  }

  /** The first scalar that stands for a part, as text. */
  textOf(part: ExchangePart): string {
    return this.valuesOf(part).map(scalarText).find(Boolean) ?? '';
  }

  /** The values at a part's paths. */
  valuesOf(part: ExchangePart): Value[] {
    return pathsIn(this.layout.recorder.parts[part]).flatMap((path) => valueAt(this.value, path) ?? []);
  }

  /** All the values of one header, joined. */
  header(part: 'requestHeaders' | 'responseHeaders', name: string): string {
    const found = this.valuesOf(part).flatMap((headers) => memberOf(readHeaders(headers), name) ?? []);
    const texts = found.flatMap((value) => (value.type === 'array' ? childrenOf(value) : value));
    return texts.map((value) => scalarText(memberOf(value, 'value') ?? value)).join(', ');
  }
}

/** The exchanges of a document; none where its recorder is not known. */
export function exchangesOf(document: JsonDocument): Exchange[] {
  const layout = layoutOf(document);
  return layout?.exchangesIn(rootOf(document)).map((value) => new Exchange(layout, value)) ?? [];
}
