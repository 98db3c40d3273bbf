import { type Difference, isPair, type Pair, pathOf, type Place } from '../../diff/place';
import { Exchange, type ExchangePath, type Layout, layoutOf } from '../../recorders/exchange';
import type { ExchangePart } from '../../recorders/table';
import type { View } from '../../rules/view';
import type { Fold } from '../../scan/fold';
import type { OpenEdit } from '../../scan/passes';
import { exactly, pathShapeOf } from '../../text/path-shapes';
import { assessInBody, type Assessment, formChangeOf, ofCause, ofField, typeChange, type Zone } from './assessment';
import { ListShapes, otherRecords, shapeRulesFor } from './records';
import { hostOf, Renames } from './renames';

/** Where a difference is among its file's exchanges. */
interface InExchange extends Omit<ExchangePath, 'exchange'> {
  readonly exchange: Place | undefined;
}

/** What became of one exchange as a whole. */
interface Outcome {
  readonly endpoint: string;
  readonly statuses: readonly string[];
  readonly mediaTypes: readonly string[];
  readonly hosts: readonly string[];
}

/** A file of no known recorder is one response body. */
const BARE_BODY: ExchangePath = { part: 'responseBody', depth: 0 };

const ZONES: Partial<Record<ExchangePart, Zone>> = {
  responseBody: 'response body',
  requestBody: 'request body',
  responseHeaders: 'response header',
  requestHeaders: 'request header',
};

/** Says what each of one file's changes means for a client, and which of them share a cause. */
export class Assessor {
  private readonly layout: Layout | undefined;
  private readonly located = new Map<Difference, InExchange>();
  private readonly outcomes = new WeakMap<Place, Outcome>();
  private readonly lists = new Map<Place, ListShapes>();
  /** The lists whose records were not all paired with themselves, and the changes to fields that are known already. */
  private readonly unpaired = new Set<ListShapes>();
  private readonly reported = new Set<string>();
  private readonly lostBodies = new Map<Place | undefined, Place>();

  constructor(before: View, after: View) {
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
    const others = otherRecords(inBodies, (difference) => formChangeOf(difference) !== undefined);
    const assessed = new Map(differences.map((difference) => [difference, this.assessOne(difference, others)]));
    const renames = edits.length > 0 ? new Renames(listed) : undefined;
    for (const edit of edits) {
      const rename = assessed.get(edit.difference)?.follows ? undefined : renames?.follow(edit);
      const cause = rename && fold.explainsText(edit, rename.followed) ? assessed.get(rename.source) : undefined;
      if (cause && cause.impact !== 'transport') assessed.set(edit.difference, { ...cause, follows: true });
    }
    return assessed;
  }

  /** What only the merged shape of a list's records shows. Call it once all else is assessed. */
  acrossRecords(): (readonly [Difference, Assessment])[] {
    const news = [...this.unpaired].flatMap((shapes) => shapes.differences()).filter((each) => this.noteReported(each));
    return news.map((difference) => {
      const impact = difference.op === 'added' ? 'added' : 'breaking';
      const what = difference.op === 'retyped' ? typeChange(difference) : undefined;
      return [difference, ofField(difference, impact, 'response body', what, this.inExchange(difference).depth)];
    });
  }

  /** The exchange that a difference is in: `POST /orders`. */
  endpointOf(difference: Difference): string | undefined {
    const { exchange } = this.inExchange(difference);
    return (exchange && this.outcomeOf(exchange).endpoint) || undefined;
  }

  /** Which zone of its fixture a difference is in, and at what depth a body there starts. */
  zoneOf(difference: Difference): { readonly name: Zone; readonly depth: number } {
    const { part, depth } = this.inExchange(difference);
    return { name: (part && ZONES[part]) ?? 'envelope', depth: part?.endsWith('Body') ? depth : 0 };
  }

  private assessOne(difference: Difference, others: ReadonlySet<Place>): Assessment {
    const { op, place } = difference;
    const found = this.inExchange(difference);
    const { exchange, part, depth, isAsked } = found;
    if (exchange === place && !isPair(place))
      return ofCause(difference, 'value', 'request', op === 'added' ? 'request added' : 'request dropped');
    if (op === 'moved' && this.layout?.locate([...difference.path, 0]).exchange?.length === difference.path.length + 1)
      return ofCause(difference, 'value', 'requests', 'requests reordered');
    const shared = exchange && this.sharedCause(difference, part, this.outcomeOf(exchange));
    if (shared) return shared;
    if (part === 'responseBody') return this.inBody(difference, found, others);
    const what = op === 'retyped' ? typeChange(difference) : undefined;
    if (part === 'url' && !difference.path.includes('query', depth))
      return ofCause(difference, 'value', 'url', 'request URL changed');
    const zone = this.zoneOf(difference);
    return ofField(difference, isAsked ? 'value' : 'transport', zone.name, what, zone.depth);
  }

  /** A status, a media type or a host that changed explains much else in its exchange. */
  private sharedCause(
    difference: Difference,
    part: ExchangePart | undefined,
    { statuses, mediaTypes, hosts }: Outcome,
  ): Assessment | undefined {
    const { place } = difference;
    const isAnswer = part === 'responseBody' || part === 'responseHeaders' || part === 'mediaType';
    if (
      statuses[0] !== statuses[1] &&
      (part === 'status' || part === 'statusText' || (isAnswer && statuses[0][0] !== statuses[1][0]))
    )
      return {
        ...ofCause(difference, 'breaking', 'status', `status ${statuses.join(' → ')}`),
        follows: part !== 'status',
      };
    const namesType =
      part === 'mediaType' || (part === 'responseHeaders' && place.name.toLowerCase() === 'content-type');
    if (
      mediaTypes[0] !== mediaTypes[1] &&
      mediaTypes[0] !== '' &&
      (namesType || (part === 'responseBody' && difference.op === 'retyped' && !place.parent?.after?.host))
    )
      return {
        ...ofCause(difference, 'breaking', 'content-type', `media type ${mediaTypes[0]} → ${mediaTypes[1] || 'none'}`),
        follows: !namesType,
      };
    if (hosts[0] === hosts[1] || hosts.includes('') || !isPair(place) || place.after.type !== 'string')
      return undefined;
    const isHost = place.before.text().replaceAll(hosts[0], hosts[1]) === place.after.text();
    return isHost
      ? { ...ofCause(difference, 'value', 'host', `host ${hosts.join(' → ')}`), follows: part !== 'url' }
      : undefined;
  }

  private inBody(difference: Difference, { exchange, depth }: InExchange, others: ReadonlySet<Place>): Assessment {
    const { place, path } = difference;
    const inBody = placesDownTo(place)
      .slice(depth + 1)
      .flat();
    const list = inBody.find(({ step }) => typeof step === 'number')?.parent;
    const other = inBody.find((at) => others.has(at));
    const shapes = list && isPair(list) ? this.shapesOf(list) : undefined;
    if (shapes && (other ?? (typeof place.step === 'number' && !isPair(place)))) this.unpaired.add(shapes);
    if (path.length === depth && !isPair(place)) this.noteLoneBody(exchange, place);
    if (other?.parent)
      return {
        ...ofField({ op: 'changed', path: pathOf(other.parent) }, 'value', 'response body', ': other records', depth),
        shapeRules: shapeRulesFor(other.parent),
      };
    const assessment = assessInBody(
      difference,
      depth,
      () => list !== undefined && shapes?.had(path.slice(pathOf(list).length)) === true,
    );
    if (assessment.impact !== 'value') this.noteReported(difference);
    return assessment;
  }

  /** A recorder may keep a body under another name once it is large or binary. The two are still one body. */
  private noteLoneBody(exchange: Place | undefined, place: Place): void {
    const partner = this.lostBodies.get(exchange);
    this.lostBodies.set(exchange, place);
    const both = partner && {
      ...(place.after ? place : partner),
      before: place.before ?? partner.before,
      after: place.after ?? partner.after,
    };
    if (both && isPair(both)) this.unpaired.add(new ListShapes(both));
  }

  private shapesOf(list: Pair): ListShapes {
    let shapes = this.lists.get(list);
    if (!shapes) this.lists.set(list, (shapes = new ListShapes(list)));
    return shapes;
  }

  /** Notes a change to a field, and says whether it is the first of its kind in its exchange. */
  private noteReported(difference: Difference): boolean {
    const { op, path } = difference;
    const key = `${op} ${this.layout?.locate(path).exchange?.join() ?? ''} ${exactly(pathShapeOf(path))}`;
    if (this.reported.has(key)) return false;
    this.reported.add(key);
    return true;
  }

  private inExchange(difference: Difference): InExchange {
    let found = this.located.get(difference);
    if (found) return found;
    const { exchange, part, depth, isAsked } = this.layout?.locate(difference.path) ?? BARE_BODY;
    found = { exchange: exchange && placesDownTo(difference.place)[exchange.length][0], part, depth, isAsked };
    this.located.set(difference, found);
    return found;
  }

  private outcomeOf(place: Place): Outcome {
    const { layout } = this;
    let outcome = this.outcomes.get(place);
    if (outcome) return outcome;
    const sides = [place.before ?? place.after, place.after ?? place.before].flatMap((node) =>
      node && layout ? new Exchange(layout, node.source) : [],
    );
    outcome = {
      endpoint: sides[1].endpoint,
      statuses: sides.map((exchange) => exchange.status || 'none'),
      mediaTypes: sides.map((exchange) => exchange.mediaType),
      hosts: sides.map(({ url }) => hostOf(url)),
    };
    this.outcomes.set(place, outcome);
    return outcome;
  }
}

/** The places from the top down to one, by the length of their paths. An opened value has a second, for its inside. */
function placesDownTo(place: Place): Place[][] {
  const places = place.parent ? placesDownTo(place.parent) : [];
  if (place.parent && place.step === undefined) places[places.length - 1].push(place);
  else places.push([place]);
  return places;
}
