import { once, remember, remembering } from '../json/collections';
import { type JsonDocument, oncePerDocument, rootOf } from '../json/document';
import { childrenOf, isContainer, memberOf, type Path, scalarText, type Value } from '../json/value';
import { readHeaders } from '../rules/headers';
import { inferPlan, plainName, type Plan } from './inference';
import { digestOfRequest, operationOf, pathTemplateOf } from './request';
import { ASKING_PARTS, type ExchangePart, type Recorder, RECORDERS, SIDE_NAMES, TRANSPORT_MEMBER } from './table';

/** A place in a recorder's files, with the places below it. Any item of a list is under `undefined`. */
export interface LayoutNode {
  readonly below: Map<string | undefined, LayoutNode>;
  part?: ExchangePart;
  isExchange?: boolean;
  /** Whether a member here that nothing names is part of the response's body. */
  isResponse?: boolean;
  namesSideFile?: boolean;
  /** In a list of a socket's messages, the place of one that the client sent. */
  sentItem?: LayoutNode;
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
  private readonly pathsByPart = new Map<ExchangePart, (readonly string[])[]>();
  readonly top: LayoutNode;
  readonly exchange: LayoutNode = { below: new Map(), isExchange: true };
  /** The names on the way to the first list of exchanges; absent where a file is one exchange. */
  readonly listPath: readonly string[] | undefined;

  /** `root` is the file's top value, where it takes that to tell which way a socket's message went. */
  constructor(
    readonly recorder: Recorder,
    readonly plan: Plan = planOf(recorder),
    private readonly root?: Value,
  ) {
    const { exchange } = this;
    const [first] = plan.exchanges;
    this.top = first.length === 0 ? exchange : { below: new Map() };
    this.listPath = first.length === 0 ? undefined : first.filter((step) => step !== undefined);
    for (const steps of plan.exchanges)
      if (steps.length > 0) grow(this.top, steps.slice(0, -1)).below.set(steps.at(-1), exchange);
    for (const [part, steps] of plan.parts) grow(exchange, steps).part = part;
    if (this.listPath) for (const [part, steps] of plan.outerParts ?? []) grow(this.top, steps).part = part;
    for (const steps of plan.responses) grow(exchange, steps).isResponse = true;
    for (const path of pathsIn(recorder.sideFiles?.at)) grow(exchange, path).namesSideFile = true;
    for (const path of pathsIn(recorder.messages)) {
      const list = grow(exchange, path);
      list.below.set(undefined, messageNode('responseBody'));
      list.sentItem = messageNode('requestBody');
    }
  }

  locate(path: Path): ExchangePath {
    let exchange: Path | undefined;
    let part: ExchangePart | undefined;
    let depth = 0;
    let responseDepth: number | undefined;
    let steps = 0;
    for (let node: LayoutNode | undefined = this.top; node; steps++) {
      if (node.isExchange) exchange = path.slice(0, steps);
      if (node.isExchange || node.part) depth = steps;
      if (node.isResponse) responseDepth = steps;
      part = node.part ?? part;
      const isSent: boolean =
        node.sentItem !== undefined && isSentMessage(valueAt(this.root, path.slice(0, steps + 1)));
      // A whole message that came or went is an item of what its side said.
      if (node.sentItem && path.length <= steps + 1)
        return { exchange, part: isSent ? 'requestBody' : 'responseBody', depth: steps, isAsked: isSent };
      node = steps >= path.length ? undefined : isSent ? node.sentItem : nodeBelow(node, path[steps]);
    }
    if (part) return { exchange, part, depth, isAsked: ASKING_PARTS.includes(part) };
    if (path.slice(0, steps).some((step) => /^(?:http|original)?request$/i.test(String(step))))
      return {
        exchange,
        depth,
        isAsked: !/version|proto/i.test(path.findLast((step) => typeof step === 'string') ?? ''),
      };
    const unnamed = path.at(steps - 1);
    if (responseDepth !== undefined && unnamed !== undefined)
      return isTransport(String(unnamed), this.recorder)
        ? { exchange, depth }
        : { exchange, part: 'responseBody', depth: responseDepth };
    // What we only guess to be an envelope may as well be data.
    return { exchange, part: this.recorder.isGuess ? 'responseBody' : undefined, depth };
  }

  /** A file's exchanges, as it holds them. */
  exchangesIn(root: Value): Value[] {
    return this.placesIn(root).map(({ value }) => value);
  }

  /** The same, each with its path. */
  placesIn(root: Value): { readonly value: Value; readonly path: Path }[] {
    const below = (value: Value, node: LayoutNode | undefined, path: Path): { value: Value; path: Path }[] => {
      if (!node || node.part) return [];
      if (node.isExchange) return [{ value, path }];
      return childrenOf(value).flatMap((child, index) => {
        const step = value.type === 'array' ? index : value.key(index);
        return below(child, nodeBelow(node, step), [...path, step]);
      });
    };
    return below(root, this.top, []);
  }

  /** The paths that a part may have, from an exchange. */
  pathsOf(part: ExchangePart): (readonly string[])[] {
    const known = this.pathsByPart.get(part);
    return (
      known ??
      remember(
        this.pathsByPart,
        part,
        this.plan.parts.flatMap(([each, path]) => (each === part ? [path] : [])),
      )
    );
  }

  fits(root: Value): boolean {
    const path = this.plan.exchanges[0].map((step) => step ?? 0);
    const first = valueAt(root, path);
    const { knownBy, parts, isGuess } = this.recorder;
    if (!pathsIn(knownBy).every((path) => valueAt(first, path))) return false;
    // An issue has a `status` and a `body` too.
    const statuses = pathsIn(parts.status)
      .map((path) => scalarText(valueAt(first, path)))
      .filter(Boolean);
    return !isGuess || statuses.every((status) => /^[1-5]\d\d$/.test(status));
  }
}

const INFERRED: Recorder = { name: 'a request and its response', knownBy: '', parts: {}, isGuess: true };

const allLayouts = once(() => RECORDERS.map((recorder) => new Layout(recorder)));
const splitCell = remembering((cell) => (cell === '' ? [] : cell.split(' ').map((path) => path.split('.'))));

/** The layout of the recorder that wrote a document. With none, the whole of it is one response body. */
export const layoutOf = oncePerDocument((document): Layout | undefined => {
  const root = rootOf(document);
  const known = allLayouts().find((layout) => layout.fits(root));
  const messages = known?.recorder.messages;
  if (known)
    return messages && document.bytes.includes(messages) ? new Layout(known.recorder, known.plan, root) : known;
  const plan = inferPlan(document);
  return plan && new Layout(INFERRED, plan);
});

function planOf({ list, parts }: Recorder): Plan {
  const [side] = pathsIn(parts.status)[0];
  return {
    exchanges: [list === undefined ? [] : [...(pathsIn(list).at(0) ?? []), undefined]],
    parts: Object.entries(parts).flatMap(([part, cell]) =>
      pathsIn(cell).map((path) => [part as ExchangePart, path] as const),
    ),
    responses: SIDE_NAMES.response.includes(side.toLowerCase()) ? [[side]] : [],
  };
}

/** Tools put an underscore before what they note for themselves. */
function isTransport(name: string, { isGuess }: Recorder): boolean {
  return (name.startsWith('_') && !isGuess) || TRANSPORT_MEMBER.test(plainName(name));
}

function messageNode(part: ExchangePart): LayoutNode {
  const message: LayoutNode = { below: new Map(), isResponse: part === 'responseBody' };
  grow(message, ['data']).part = part;
  grow(message, ['time']).part = 'bookkeeping';
  return message;
}

/** Whether one of a socket's messages went from the client to the server. */
export function isSentMessage(message: Value | undefined): boolean {
  return scalarText(memberOf(message, 'type')) === 'send';
}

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

/** The place that a step leads to, if the recorder has one there. */
export function nodeBelow({ below }: LayoutNode, step: string | number): LayoutNode | undefined {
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
const LOCAL_ORIGIN = /^[a-z]+:\/\/(?:localhost|127\.0\.0\.1|\[::1\])\b/i;

/** One request and its response, as a file holds them. */
export class Exchange {
  private knownEndpoint: string | undefined = undefined;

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

  /** What was asked, without what differs between two calls of one endpoint: `POST /orders/{id}`, `POST /graphql Shelf`. */
  get endpoint(): string {
    if (this.knownEndpoint !== undefined) return this.knownEndpoint;
    const { method, url } = this;
    if (url === '') return '';
    const operation = operationOf(url, this.sentBody, this.header('requestHeaders', 'x-amz-target'));
    return (this.knownEndpoint = `${method} ${pathTemplateOf(url)} ${operation}`.trim());
  }

  /** A digest that is equal where two requests have the same method, URL and body, however those are kept. */
  get asked(): string {
    const parameters = this.valuesOf('url').filter((value) => isContainer(value) && !memberOf(value, 'raw'));
    return digestOfRequest(this.method, this.url, parameters, this.sentBody);
  }

  /** Where a part stands, if it is there and not empty. */
  pathOf(part: ExchangePart): readonly string[] | undefined {
    return this.keptAt(part).find((path) => !standsForNone(valueAt(this.value, path)));
  }

  /** The paths that it has for a part, empty or not. An object that only wraps a body is not among them. */
  keptAt(part: ExchangePart): (readonly string[])[] {
    const present = this.layout.pathsOf(part).filter((path) => valueAt(this.value, path));
    const wraps = (outer: Path): boolean =>
      present.some((path) => path.length > outer.length && outer.every((step, at) => step === path[at]));
    return present.filter((path) => !wraps(path));
  }

  /** The first scalar that stands for a part, as text. */
  textOf(part: ExchangePart): string {
    return this.valuesOf(part).map(scalarText).find(Boolean) ?? '';
  }

  /** The values at a part's paths. A socket's messages are bodies. */
  valuesOf(part: ExchangePart): Value[] {
    const { layout, value } = this;
    const own = layout.pathsOf(part).flatMap((path) => valueAt(value, path) ?? []);
    const outer = layout.plan.outerRequests?.get(value.start) ?? [];
    const list = part.endsWith('Body') ? memberOf(value, layout.recorder.messages ?? '') : undefined;
    const messages = list ? childrenOf(list).filter((each) => isSentMessage(each) === (part === 'requestBody')) : [];
    return [
      ...own,
      ...outer.flatMap((found) => (found.part === part ? found.value : [])),
      ...messages.flatMap((message) => memberOf(message, 'data') ?? []),
    ];
  }

  /** All the values of one header, joined. */
  header(part: 'requestHeaders' | 'responseHeaders', name: string): string {
    const found = this.valuesOf(part).flatMap((headers) => memberOf(readHeaders(headers), name) ?? []);
    const texts = found.flatMap((value) => (value.type === 'array' ? childrenOf(value) : value));
    return texts.map((value) => scalarText(memberOf(value, 'value') ?? value)).join(', ');
  }

  private get sentBody(): Value | undefined {
    const path = this.pathOf('requestBody');
    const outer = this.layout.plan.outerRequests?.get(this.value.start);
    const body = path ? valueAt(this.value, path) : outer?.findLast(({ part }) => part === 'requestBody')?.value;
    // WireMock keeps a body as a pattern that matches it.
    const pattern = path?.at(-1) === 'bodyPatterns' && body?.size === 1 ? body.child(0) : undefined;
    return memberOf(pattern, 'equalToJson') ?? memberOf(pattern, 'equalTo') ?? body;
  }
}

/** Whether a value is one of the ways in which recorders write that there is none. */
export function standsForNone(value: Value | undefined): boolean {
  return !value || value.type === 'null' || (value.type === 'string' && value.text() === '');
}

/** The exchanges of a document; none where its recorder is not known. */
export function exchangesOf(document: JsonDocument): Exchange[] {
  const layout = layoutOf(document);
  return layout?.exchangesIn(rootOf(document)).map((value) => new Exchange(layout, value)) ?? [];
}
