import { lastAtMost } from '../json/collections';
import { type JsonDocument, oncePerDocument } from '../json/document';
import { exchangesOf } from '../recorders/exchange';
import { isFollowable } from '../rules/ids';
import type { Field } from './field';
import type { Recording } from './recording';
import { exchangeFieldOf } from './surroundings';

/** Each value is searched for in all that a file asks, so only so much of it is read. */
const SEARCHED_UNITS = 1024 * 1024;

/** What a file's requests ask, for telling who had a value first: the test or the server. */
class Requests {
  private text = '';
  /** Where each exchange's URL starts in the text, then where its body does. */
  private readonly starts: number[] = [];

  constructor(document: JsonDocument) {
    for (const exchange of exchangesOf(document)) {
      const body = exchange.valuesOf('requestBody').at(-1);
      const sent = body
        ? document.bytes.toString('utf8', body.start, Math.min(body.end, body.start + SEARCHED_UNITS))
        : '';
      for (const part of [exchange.url, sent]) {
        this.starts.push(this.text.length);
        this.text += `${part}\n`;
      }
      if (this.text.length > SEARCHED_UNITS) break;
    }
  }

  /** The first request that sends a value as a whole word. */
  first(value: string): { readonly exchange: number; readonly isInBody: boolean } | undefined {
    const { text } = this;
    for (let at = isFollowable(value) ? text.indexOf(value) : -1; at >= 0; at = text.indexOf(value, at + 1)) {
      if (/[A-Za-z\d]/.test(text.charAt(at - 1) + text.charAt(at + value.length))) continue;
      const part = lastAtMost(this.starts, at);
      return { exchange: part >> 1, isInBody: part % 2 === 1 };
    }
    return undefined;
  }
}

const requestsOf = oncePerDocument((document) => new Requests(document));

/** Whether a response gives a value that no request has sent so far, and that a later one sends. */
export function isHandedOn(field: Field, { document }: Recording): boolean {
  const exchange = field.column.part === 'responseBody' ? exchangeFieldOf(field) : undefined;
  return exchange !== undefined && (requestsOf(document).first(field.text)?.exchange ?? -1) > exchange.index;
}

/** Whether the test wrote a value into a request's body, here or earlier, and the file has it nowhere before that. */
export function isSentFirst(field: Field, { document }: Recording): boolean {
  const exchange = exchangeFieldOf(field);
  const sent = exchange && requestsOf(document).first(field.text);
  if (!sent?.isInBody || !exchange || sent.exchange > exchange.index) return false;
  const { start } = exchange.parent?.child(sent.exchange).source ?? exchange.source;
  return !document.bytes.subarray(0, start).includes(field.text);
}
