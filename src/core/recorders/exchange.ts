import { type JsonDocument, rootOf } from '../json/document';
import { childrenOf, memberOf, scalarText, type Value } from '../json/value';
import { readHeaders } from '../rules/headers';
import { isDataKey } from '../text/path-shapes';
import { shortenString } from '../text/secrets';
import { type Layout, layoutOf, pathsIn, valueAt } from './layout';
import type { ExchangePart } from './table';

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
