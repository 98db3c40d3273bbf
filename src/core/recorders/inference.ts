import { remembering } from '../json/collections';
import { type JsonDocument, rootOf } from '../json/document';
import { childrenOf, isContainer, memberOf, MOST_MEMBERS, scalarText, type Value } from '../json/value';
import { readHeaders } from '../rules/headers';
import { isUuid } from '../text/id-forms';
import { type ExchangePart, TRANSPORT_MEMBER } from './table';

/** Member names, with `undefined` for any item of a list. */
export type Steps = readonly (string | undefined)[];

/** A member that stands for a part of an exchange. */
interface Found {
  readonly part: ExchangePart;
  readonly path: readonly string[];
  readonly value: Value;
}

/** Where a file keeps its exchanges, and where each of those keeps its parts. */
export interface Plan {
  /** From the top of the file. */
  readonly exchanges: readonly Steps[];
  /** From an exchange. */
  readonly parts: readonly (readonly [ExchangePart, readonly string[]])[];
  readonly responses: readonly (readonly string[])[];
  /** The parts that stand outside any exchange, such as a request above its responses, from the top of the file. */
  readonly outerParts?: readonly (readonly [ExchangePart, Steps])[];
  /** The parts of those requests, by the offset of each exchange that they belong to. */
  readonly outerRequests?: ReadonlyMap<number, readonly Found[]>;
}

/** Each status stands near its exchange's start or end, so a file that has none near its own is not read at all. */
const SAMPLED_BYTES = 128 * 1024;
const STATUS_IN_TEXT = /(?:status|code)"\s*:\s*"?[1-5]\d\d\b/i;
/** A recording shows its first exchange within this many containers. It bounds the work on any other file. */
const MOST_BEFORE_FIRST = 500;
/** This leaves room for a collection with six levels of folders. */
const DEEPEST = 16;

const RESPONSE = /^(?:(?:http)?res(?:p|ponse)?|is|reply|willrespondwith)$/;
const REQUEST = /^(?:(?:http|original|with)?req(?:uest)?|predicates)$/;
const STATUS = /^(?:http|response)?(?:status|code|statuscode)$/;
const HEADERS = /^(?:raw)?headers?$/;
const BODY = /^(?:json|parsed|base64|raw)?body(?:json|text|base64)?$/;
/** An API's own envelope has these beside a `code` too, so they show no response by themselves. */
const LOOSE_BODY = /^(?:data|content|text|json|payload)$/;
/** The members under which an object that says how a body is kept has the body itself. */
const WRAPPED_BODY = /^(?:string|base64string|base64bytes|raw|text|json)$/;
const ABOUT_BODY = /^(?:encoding|type|mode|options|contenttype|mimetype|size)$/;
/** Postman gives a collection a new id whenever it is made or imported. */
const COLLECTION_ID = ['info', '_postman_id'];
const METHOD = /^(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)$/i;

/** A name in lower case with no separators. */
export const plainName = remembering((name) => name.toLowerCase().replace(/[^a-z\d]/g, ''));

interface Member {
  readonly plain: string;
  readonly path: readonly string[];
  readonly value: Value;
}

/** A container on the way down to an exchange. */
interface Holder {
  readonly value: Value;
  readonly steps: Steps;
  readonly above: Holder | undefined;
  request?: readonly Found[];
}

/** Finds the exchanges of a file that no recorder's row fits, by the names of its members. */
export function inferPlan(document: JsonDocument): Plan | undefined {
  const { bytes } = document;
  const samples = bytes.length > SAMPLED_BYTES ? [0, bytes.length - SAMPLED_BYTES] : [0];
  if (!samples.some((start) => STATUS_IN_TEXT.test(bytes.toString('latin1', start, start + SAMPLED_BYTES))))
    return undefined;
  const search = new Search();
  search.visit({ value: rootOf(document), steps: [], above: undefined });
  return search.plan;
}

class Search {
  private readonly exchanges = new Map<string, Steps>();
  private readonly parts = new Map<string, readonly [ExchangePart, readonly string[]]>();
  private readonly responses = new Map<string, readonly string[]>();
  private readonly outerParts = new Map<string, readonly [ExchangePart, Steps]>();
  private readonly outerRequests = new Map<number, readonly Found[]>();
  private visited = 0;

  get plan(): Plan | undefined {
    if (this.exchanges.size === 0) return undefined;
    return {
      exchanges: [...this.exchanges.values()],
      parts: [...this.parts.values()],
      responses: [...this.responses.values()],
      outerParts: [...this.outerParts.values(), ['bookkeeping', COLLECTION_ID]],
      outerRequests: this.outerRequests,
    };
  }

  visit(holder: Holder): void {
    const { value, steps } = holder;
    this.visited++;
    if (this.takeExchange(holder) || steps.length >= DEEPEST) return;
    for (let index = 0; index < value.size; index++) {
      if (this.exchanges.size === 0 && Math.max(this.visited, index) > MOST_BEFORE_FIRST) return;
      const child = value.child(index);
      const step = value.type === 'array' ? undefined : value.key(index);
      if (isContainer(child)) this.visit({ value: child, steps: [...steps, step], above: holder });
    }
  }

  private takeExchange(holder: Holder): boolean {
    const members = membersOf(holder.value, []);
    const isFlat = members.some(isStatus);
    const nested = isFlat ? undefined : members.find(({ plain, value }) => RESPONSE.test(plain) && value.size > 0);
    const answer = nested ? membersOf(nested.value, nested.path) : members;
    if (!answer.some(isStatus)) return false;
    const response = responseParts(answer);
    const side = members.find(({ plain, value }) => REQUEST.test(plain) && value.type === 'object');
    const taken = new Set(response.map(({ path }) => path.join()));
    const request = requestParts(
      side ? membersOf(side.value, side.path) : nested ? [...members, ...answer] : members,
    ).filter(({ path }) => !taken.has(path.join()));
    if (!isResponse(answer, response, request, nested !== undefined)) return false;
    this.exchanges.set(JSON.stringify(holder.steps), holder.steps);
    this.responses.set(nested?.path[0] ?? '', nested?.path ?? []);
    for (const { part, path } of [...response, ...request]) this.parts.set(JSON.stringify(path), [part, path]);
    if (!has(request, 'url')) this.outerRequests.set(holder.value.start, this.requestAbove(holder.above));
    return true;
  }

  /** A stub may have one request, or the tests that one must pass, above a list of responses. */
  private requestAbove(holder: Holder | undefined): readonly Found[] {
    if (!holder) return [];
    if (holder.request) return holder.request;
    const partsIn = (value: Value, steps: Steps): Found[] => {
      if (steps.length > DEEPEST) return [];
      if (value.type === 'array') return childrenOf(value).flatMap((item) => partsIn(item, [...steps, undefined]));
      const members = membersOf(value, []);
      const found = requestParts(members);
      for (const { part, path } of found)
        this.outerParts.set(JSON.stringify([steps, path]), [part, [...steps, ...path]]);
      return found.length > 0 ? found : members.flatMap((each) => partsIn(each.value, [...steps, ...each.path]));
    };
    const side = membersOf(holder.value, []).find(({ plain }) => REQUEST.test(plain));
    return (holder.request = side
      ? partsIn(side.value, [...holder.steps, ...side.path])
      : this.requestAbove(holder.above));
  }
}

/** A record of an API may have a `status` of 200 and a `body` too, but then has other members, and no headers. */
function isResponse(
  members: readonly Member[],
  response: readonly Found[],
  request: readonly Found[],
  isNamedSo: boolean,
): boolean {
  const isAsked = has(request, 'url') && has(request, 'method');
  if (has(response, 'responseHeaders') || (isAsked && (isNamedSo || has(response, 'responseBody')))) return true;
  const isKnown = ({ plain, path }: Member): boolean =>
    TRANSPORT_MEMBER.test(plain) || response.some((found) => found.path[path.length - 1] === path.at(-1));
  return members.some(({ plain }) => BODY.test(plain)) && members.every(isKnown);
}

function responseParts(members: readonly Member[]): Found[] {
  // Beside a member that is named for the response, a plain `body` or `headers` is the request's.
  const body =
    members.find(({ plain }) => /^response(?:body|data|text)?$/.test(plain)) ??
    members.find(({ plain }) => BODY.test(plain)) ??
    members.find(({ plain }) => LOOSE_BODY.test(plain));
  const headers =
    members.find(({ plain }) => /^res(?:ponse)?headers?$/.test(plain)) ??
    members.find(({ plain }) => HEADERS.test(plain));
  const isExample = members.some(({ plain }) => plain === 'originalrequest');
  return members.flatMap((member): Found[] => {
    const { plain, value } = member;
    if (member === body) return bodyParts('responseBody', member);
    if (member === headers) return holdsHeaders(value) ? [{ ...member, part: 'responseHeaders' }] : [];
    if (isStatus(member)) return [{ ...(membersOf(value, member.path).find(isStatus) ?? member), part: 'status' }];
    if (/^status(?:text|message)?$/.test(plain)) return [{ ...member, part: 'statusText' }];
    if (/^(?:content|mime|media)type$/.test(plain)) return [{ ...member, part: 'mediaType' }];
    // Postman gives each saved example a new id.
    const isNote = isExample && (plain === 'responsetime' || (plain === 'id' && isUuid(scalarText(value))));
    return isNote ? [{ ...member, part: 'bookkeeping' }] : [];
  });
}

function requestParts(members: readonly Member[]): Found[] {
  const url =
    members.find(({ plain }) => /^(?:request)?ur[li]$/.test(plain)) ??
    members.find(({ plain }) => /^(?:url)?path$|^endpoint$/.test(plain));
  return members.flatMap((member): Found[] => {
    const { plain, value, path } = member;
    const name = plain.replace(/^req(?:uest)?/, '');
    if (member === url) {
      const raw = memberOf(value, 'raw');
      return [
        { ...member, part: 'url' },
        ...(raw ? [{ part: 'url', path: [...path, 'raw'], value: raw } as const] : []),
      ];
    }
    if (/^query(?:string)?(?:parameters|params)?$/.test(name) && isContainer(value))
      return [{ ...member, part: 'url' }];
    if (/^(?:http)?method$|^verb$/.test(name) && METHOD.test(scalarText(value))) return [{ ...member, part: 'method' }];
    if (HEADERS.test(name)) return [{ ...member, part: 'requestHeaders' }];
    return BODY.test(name) || LOOSE_BODY.test(name) ? bodyParts('requestBody', member) : [];
  });
}

function bodyParts(part: ExchangePart, body: Member): Found[] {
  const inner = membersOf(body.value, body.path).filter(({ plain }) => !ABOUT_BODY.test(plain));
  // A parsed body may have a `text` and a `type` of its own, so only a recorder's word for a wrapper is trusted alone.
  const isWrapper =
    inner.length === 1 &&
    WRAPPED_BODY.test(inner[0].plain) &&
    (inner[0].plain !== 'text' || memberOf(body.value, 'mimeType') !== undefined);
  return [body, ...(isWrapper ? inner : [])].map((member) => ({ ...member, part }));
}

function isStatus({ plain, value }: Member): boolean {
  return STATUS.test(plain) && /^[1-5]\d\d(?: [A-Z][A-Za-z -]+)?$/.test(scalarText(memberOf(value, 'code') ?? value));
}

/** A table's column titles are called headers too, but have no hyphen or HTTP name among them. */
function holdsHeaders(value: Value): boolean {
  const headers = readHeaders(value);
  if (!headers) return false;
  const names = childrenOf(headers).map((_, index) => headers.key(index));
  return names.length === 0 || names.some((name) => /-|^(?:date|server|etag|vary|location|connection)$/.test(name));
}

function has(found: readonly Found[], part: ExchangePart): boolean {
  return found.some((each) => each.part === part);
}

function membersOf(object: Value, path: readonly string[]): Member[] {
  if (object.type !== 'object' || object.size > MOST_MEMBERS) return [];
  return childrenOf(object).map((value, index) => {
    const key = object.key(index);
    return { plain: plainName(key), path: [...path, key], value };
  });
}
