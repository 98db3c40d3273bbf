import { answersKey, bareEndpoint, bodiesIn, openerFor } from '../../contract/contract';
import { addSample, emptyShape } from '../../contract/shape';
import { type Side, SIDES } from '../../diff/likeness';
import { type Difference, isPair, type Place } from '../../diff/place';
import { rootOf } from '../../json/document';
import type { Value } from '../../json/value';
import { Exchange, type ExchangePath, type Layout, layoutOf } from '../../recorders/exchange';
import type { ExchangePart } from '../../recorders/table';
import type { View } from '../../rules/view';
import { fieldAt, type Fold } from '../../scan/fold';
import { Judge } from '../../scan/judge';
import type { OpenEdit } from '../../scan/passes';
import { type Failure, failureOf } from './answers';
import { type Assessment, formChangeOf, ofCause, ofField, typeChange, type Zone } from './assessment';
import { addNewcomer, assessInBody, type InBody, type Newcomers } from './bodies';
import { otherRecords } from './other-records';
import { hostOf, Renames } from './renames';

/** Where a difference is among its file's exchanges. */
interface InExchange extends Omit<ExchangePath, 'exchange'> {
  readonly exchange: Place | undefined;
}

/** What became of one exchange as a whole. Each pair is of the old side and the new. */
interface Outcome {
  readonly endpoints: readonly string[];
  readonly statuses: readonly string[];
  readonly mediaTypes: readonly string[];
  readonly hosts: readonly string[];
}

/** A file of no known recorder is one response body. */
const BARE_BODY: ExchangePath = { part: 'responseBody', depth: 0 };
const NO_OUTCOME: Outcome = { endpoints: ['', ''], statuses: ['', ''], mediaTypes: ['', ''], hosts: ['', ''] };
const CREDENTIAL_HEADER = /^(?:authorization|(?:[\w-]+-)?api-?key|(?:[\w-]+-)?(?:auth|access)-token)$/i;
/** The version of the API, and not that of a client or its runtime. */
const VERSION_HEADER = /^(?!.*(?:client|sdk|lib|package|runtime|agent|os-|app-|mime))[\w-]*version$/i;

const ZONES: Partial<Record<ExchangePart, Zone>> = {
  responseBody: 'response body',
  requestBody: 'request body',
  responseHeaders: 'response header',
  requestHeaders: 'request header',
};

/** Says what each of one file's changes means for a client, and which of them share a cause. */
export class Assessor {
  /** The records and answers that came, by their place in the contract. */
  readonly newcomers = new Map<string, Newcomers>();
  private readonly views: Readonly<Record<Side, View>>;
  private readonly layout: Layout | undefined;
  private readonly located = new Map<Difference, InExchange>();
  private readonly outcomes = new WeakMap<Place, Outcome>();
  /** Each answer's failure, and the first change that showed it. */
  private readonly failures = new Map<Place | undefined, readonly [Failure | undefined, Difference]>();
  private readonly askedAnew = new Map<Place | undefined, Set<string>>();
  private others: ReadonlySet<Place> = new Set();
  private lostSuccess = false;

  constructor(
    private readonly file: string,
    before: View,
    after: View,
  ) {
    this.views = { before, after };
    this.layout = layoutOf(after.document) ?? layoutOf(before.document);
  }

  /** Assesses some differences as if all were listed; `listed` are those that are, and `edits` the texts among them. */
  assess(
    differences: readonly Difference[],
    listed: readonly Difference[],
    edits: readonly OpenEdit[],
    fold: Fold,
  ): Map<Difference, Assessment> {
    this.located.clear();
    const inBodies = listed.filter((difference) => this.inExchange(difference).part === 'responseBody');
    this.others = otherRecords(inBodies, (difference) => formChangeOf(difference) !== undefined);
    for (const difference of listed) {
      const { exchange, isAsked } = this.inExchange(difference);
      if (isAsked && difference.cause !== 'layout' && difference.cause !== 'encoding') {
        const names = this.askedAnew.get(exchange) ?? new Set();
        this.askedAnew.set(exchange, difference.op === 'changed' ? names : names.add(difference.place.name));
      }
      if (exchange === difference.place && !exchange.after)
        this.lostSuccess ||= !isFailure(this.outcomeOf(exchange).statuses[0]);
    }
    const isListed = new Set(listed);
    const assessed = new Map(
      differences.map((difference) => [difference, this.assessOne(difference, isListed.has(difference))]),
    );
    const renames = edits.length > 0 ? new Renames(listed) : undefined;
    for (const edit of edits) {
      const rename = assessed.get(edit.difference)?.follows ? undefined : renames?.follow(edit);
      const cause = rename && fold.explainsText(edit, rename.followed) ? assessed.get(rename.source) : undefined;
      if (cause && cause.impact !== 'transport') assessed.set(edit.difference, { ...cause, follows: true });
    }
    return assessed;
  }

  /** The exchange that a difference is in, such as `POST /orders`, with its status and the path in its body. */
  placeOf(difference: Difference): { exchange?: string; status?: string; depth?: number } {
    const { exchange, part, depth } = this.inExchange(difference);
    const { endpoints, statuses } = this.outcomeOf(exchange);
    if (endpoints[1] === '') return {};
    return {
      exchange: endpoints[1],
      ...(statuses[1] && { status: statuses[1] }),
      ...(part === 'responseBody' && { depth }),
    };
  }

  /** Which zone of its fixture a difference is in, and at what depth a body there starts. */
  zoneOf(difference: Difference): { readonly name: Zone; readonly depth: number } {
    const { part, depth } = this.inExchange(difference);
    return { name: (part && ZONES[part]) ?? 'envelope', depth: part?.endsWith('Body') ? depth : 0 };
  }

  private assessOne(difference: Difference, isListed: boolean): Assessment {
    const { op, place } = difference;
    if (difference.cause === 'layout')
      return ofCause(difference, 'recorder-changed', 'recorder', "the recorder's layout changed");
    const found = this.inExchange(difference);
    const { exchange, part, depth, isAsked } = found;
    if (exchange === place && !isPair(place)) return this.ofLoneExchange(difference);
    if (op === 'moved' && this.layout?.locate([...difference.path, 0]).exchange?.length === difference.path.length + 1)
      return ofCause(difference, 'request-changed', 'requests', 'requests reordered');
    const shared = exchange && this.sharedCause(difference, part, this.outcomeOf(exchange));
    if (shared) return shared;
    if (part === 'responseBody') return this.inBody(difference, found, isListed);
    const what = op === 'retyped' ? typeChange(difference) : undefined;
    if (part === 'url' && !difference.path.includes('query', depth))
      return ofCause(difference, 'request-changed', 'url', 'request URL changed');
    const zone = this.zoneOf(difference);
    const asksByHeader =
      part === 'requestHeaders' &&
      (VERSION_HEADER.test(place.name) || (op !== 'changed' && CREDENTIAL_HEADER.test(place.name)));
    return ofField(
      difference,
      isAsked === true || asksByHeader ? 'request-changed' : 'transport-changed',
      zone.name,
      what,
      zone.depth,
    );
  }

  private ofLoneExchange(difference: Difference): Assessment {
    const { op, place, path } = difference;
    if (op === 'removed') return ofCause(difference, 'request-changed', 'request', 'request dropped');
    const { endpoints, statuses } = this.outcomeOf(place);
    if (this.lostSuccess && isFailure(statuses[1])) {
      const why = 'requests that succeeded were dropped, and this error came in their place';
      return {
        ...ofCause(difference, 'status-changed', 'status', `status ${statuses[1]} in place of other answers`),
        why,
      };
    }
    const answers = answersKey(endpoints[1], statuses[1]);
    const known = this.newcomers.get(answers) ?? { answers, steps: [], path, shape: emptyShape() };
    this.newcomers.set(answers, known);
    for (const body of this.bodiesOf(place, 'after')) addSample(known.shape, body, openerFor(this.views.after));
    return ofCause(difference, 'request-changed', 'request', 'request added');
  }

  /** Another endpoint, a status, a media type or a host that changed explains much else in its exchange. */
  private sharedCause(
    difference: Difference,
    part: ExchangePart | undefined,
    outcome: Outcome,
  ): Assessment | undefined {
    const { place } = difference;
    const { endpoints, statuses, mediaTypes, hosts } = outcome;
    const isAnswer = part === 'responseBody' || part === 'responseHeaders' || part === 'mediaType';
    const isStatus = part === 'status' || part === 'statusText';
    const isNewFailure = isFailure(statuses[1]) && !isFailure(statuses[0]);
    if (endpoints[0] !== endpoints[1] && !isNewFailure && (isStatus || (isAnswer && part !== 'responseHeaders')))
      return { ...ofCause(difference, 'request-changed', 'url', 'request URL changed'), follows: true };
    if (statuses[0] !== statuses[1] && (isStatus || (isAnswer && statuses[0][0] !== statuses[1][0]))) {
      const title = `status ${statuses.map((status) => status || 'none').join(' → ')}`;
      return { ...ofCause(difference, 'status-changed', 'status', title), follows: part !== 'status' };
    }
    const namesType =
      part === 'mediaType' || (part === 'responseHeaders' && place.name.toLowerCase() === 'content-type');
    const isOtherBody = part === 'responseBody' && difference.op === 'retyped' && !place.parent?.after?.host;
    if (
      mediaTypes[0] !== mediaTypes[1] &&
      mediaTypes[0] !== '' &&
      endpoints[0] === endpoints[1] &&
      (namesType || isOtherBody)
    ) {
      const title = `media type ${mediaTypes[0]} → ${mediaTypes[1] || 'none'}`;
      return { ...ofCause(difference, 'media-type-changed', 'content-type', title), follows: !namesType };
    }
    if (hosts[0] === hosts[1] || hosts.includes('') || !isPair(place) || place.after.type !== 'string')
      return undefined;
    const isHost = place.before.text().replaceAll(hosts[0], hosts[1]) === place.after.text();
    return isHost
      ? { ...ofCause(difference, 'request-changed', 'host', `host ${hosts.join(' → ')}`), follows: part !== 'url' }
      : undefined;
  }

  private inBody(difference: Difference, { exchange, depth }: InExchange, isListed: boolean): Assessment {
    const { endpoints, statuses, mediaTypes } = this.outcomeOf(exchange);
    if (isListed && difference.cause !== 'encoding' && !this.failures.has(exchange)) {
      const [old, fresh] = SIDES.map((side) => this.bodiesOf(exchange, side));
      this.failures.set(exchange, [
        isFailure(statuses[1]) ? undefined : failureOf(old, fresh, mediaTypes[1]),
        difference,
      ]);
    }
    const [failure, first] = this.failures.get(exchange) ?? [];
    if (failure && isListed)
      return {
        ...ofCause(difference, failure.cause, 'body', failure.title),
        symptom: failure.why,
        follows: first !== difference,
      };
    const endpoint = endpoints[0] || bareEndpoint(this.bodiesOf(exchange, 'before').at(0), this.file);
    const inBody: InBody = {
      answers: answersKey(endpoint, statuses[0]),
      places: placesDownTo(difference.place)
        .slice(depth)
        .map((both) => both[both.length - 1]),
      asked: this.askedAnew.get(exchange),
      others: this.others,
    };
    if (difference.op === 'added') addNewcomer(this.newcomers, difference, inBody, openerFor(this.views.after));
    return assessInBody(difference, inBody);
  }

  private bodiesOf(exchange: Place | undefined, side: Side): Value[] {
    const view = this.views[side];
    if (!exchange) return [rootOf(view.document)];
    const field = fieldAt(Judge.of(view), exchange, side);
    return field ? bodiesIn(field) : [];
  }

  private inExchange(difference: Difference): InExchange {
    let found = this.located.get(difference);
    if (found) return found;
    const { exchange, part, depth, isAsked } = this.layout?.locate(difference.path) ?? BARE_BODY;
    found = { exchange: exchange && placesDownTo(difference.place)[exchange.length][0], part, depth, isAsked };
    this.located.set(difference, found);
    return found;
  }

  private outcomeOf(place: Place | undefined): Outcome {
    const { layout } = this;
    if (!place || !layout) return NO_OUTCOME;
    let outcome = this.outcomes.get(place);
    if (outcome) return outcome;
    const sides = [place.before ?? place.after, place.after ?? place.before].flatMap((node) =>
      node ? new Exchange(layoutOf(node.view.document) ?? layout, node.source) : [],
    );
    outcome = {
      endpoints: sides.map(({ endpoint }) => endpoint),
      statuses: sides.map(({ status }) => status),
      mediaTypes: sides.map(({ mediaType }) => mediaType),
      hosts: sides.map(({ url }) => hostOf(url)),
    };
    this.outcomes.set(place, outcome);
    return outcome;
  }
}

function isFailure(status: string): boolean {
  return /^[45]/.test(status);
}

/** The places from the top down to one, by the length of their paths. An opened value has a second, for its inside. */
function placesDownTo(place: Place): Place[][] {
  const places = place.parent ? placesDownTo(place.parent) : [];
  if (place.parent && place.step === undefined) places[places.length - 1].push(place);
  else places.push([place]);
  return places;
}
