import { rootOf } from '../json/document';
import { isContainer, type Value } from '../json/value';
import { Exchange, exchangesOf, layoutOf } from '../recorders/exchange';
import type { Field } from '../recording/field';
import { TOP_NESTING } from '../rules/encodings/limits';
import { guessOpening, mayOpen } from '../rules/opening';
import type { View } from '../rules/view';
import { Judge } from '../scan/judge';
import { addCounts, addSample, addShape, emptyShape, kindStep, type Opener, type Shape, Step } from './shape';

/** All the recorded answers of one endpoint with one class of status. */
export interface Answers {
  /** `POST /orders/{id}`. A payload that was saved bare goes by its kind, or else by its file. */
  readonly endpoint: string;
  /** `2xx`; empty where no status is recorded. */
  readonly statusClass: string;
  readonly statuses: Record<string, number>;
  readonly mediaTypes: Record<string, number>;
  /** The servers that gave them: `https://api.example.com`. */
  readonly origins: Record<string, number>;
  /** An answer with no body adds no sample. */
  readonly body: Shape;
}

/** What some recordings show of an API, by `answersKey`. It is plain data. */
export type Contract = Record<string, Answers>;

/** A URL's scheme and its host, without the credentials between them. */
const ORIGIN = /^(https?:\/\/)(?:[^/?#]*@)?([\w.:[\]-]+)(?=[/?#]|$)/i;

/** What a contract knows some answers by. */
export function answersKey(endpoint: string, status: string): string {
  return `${endpoint} → ${classOf(status)}`;
}

/** The shape of the bodies under one key, if the contract has any such answers. */
export function bodyOf(contract: Contract, key: string): Shape | undefined {
  return key in contract ? contract[key].body : undefined;
}

/** The endpoint of a payload that was saved with no request. */
export function bareEndpoint(payload: Value | undefined, file: string): string {
  const kind = payload ? kindStep(payload) : Step.Kind;
  return kind === Step.Kind ? file : kind.slice(kind.indexOf(' ') + 1);
}

/** Whether a fixture has no request and names no kind, so that it tells nothing about any other. */
export function standsAlone({ document }: View): boolean {
  return !layoutOf(document) && kindStep(rootOf(document)) === Step.Kind;
}

/** What one fixture shows. No rule hides anything from it. `file` is its path in its project. */
export function contractOf(view: View, file: string): Contract {
  const { fields, recording } = Judge.of(view);
  const { layout } = recording;
  const contract: Contract = {};
  const open = openerFor(view);
  const add = (exchange: Exchange | undefined, bodies: readonly Value[]): void => {
    const { status = '', mediaType = '' } = exchange ?? {};
    const answers = answersIn(contract, (exchange?.endpoint ?? '') || bareEndpoint(bodies.at(0), file), status);
    if (status !== '') addCounts(answers.statuses, { [status]: 1 });
    if (mediaType !== '') addCounts(answers.mediaTypes, { [mediaType]: 1 });
    const origin = ORIGIN.exec(exchange?.url ?? '');
    if (origin) addCounts(answers.origins, { [(origin[1] + origin[2]).toLowerCase()]: 1 });
    for (const body of bodies) if (isContainer(body) || body.text() !== '') addSample(answers.body, body, open);
  };
  if (!layout) add(undefined, [rootOf(view.document)]);
  else for (const field of exchangeFields(fields.root)) add(new Exchange(layout, field.source), bodiesIn(field));
  return contract;
}

/** The keys that `contractOf` would give a fixture with no name. It opens no body that has a request. */
export function answersKeysOf(view: View): string[] {
  const exchanges = exchangesOf(view.document);
  const isNamed = exchanges.length > 0 && exchanges.every(({ endpoint }) => endpoint !== '');
  return isNamed
    ? [...new Set(exchanges.map(({ endpoint, status }) => answersKey(endpoint, status)))]
    : Object.keys(contractOf(view, ''));
}

/** Opens the JSON that a string in one of a view's bodies holds. */
export function openerFor({ rules }: View): Opener {
  return (value) => {
    const inside =
      mayOpen(value, false) && /^\s*[{[]/.test(value.text()) ? guessOpening('', value, TOP_NESTING, rules) : undefined;
    return inside && !inside.value.format ? inside.value : value;
  };
}

/** Adds all of one contract's samples to another. */
export function addContract(into: Contract, from: Contract): Contract {
  for (const { endpoint, statusClass, statuses, mediaTypes, origins, body } of Object.values(from)) {
    const answers = answersIn(into, endpoint, statusClass);
    addCounts(answers.statuses, statuses);
    addCounts(answers.mediaTypes, mediaTypes);
    addCounts(answers.origins, origins);
    addShape(answers.body, body);
  }
  return into;
}

function classOf(status: string): string {
  return status && `${status[0]}xx`;
}

function answersIn(contract: Contract, endpoint: string, status: string): Answers {
  const blank = { endpoint, statusClass: classOf(status), statuses: {}, mediaTypes: {}, origins: {} };
  return (contract[answersKey(endpoint, status)] ??= { ...blank, body: emptyShape() });
}

function exchangeFields(field: Field): Field[] {
  return field.column.node?.isExchange ? [field] : inLayoutBelow(field).flatMap(exchangeFields);
}

/** An exchange's opened answers. One may stand in an object that says how it is encoded, and then the inner is meant. */
export function bodiesIn(field: Field): Value[] {
  const inner = inLayoutBelow(field).flatMap(bodiesIn);
  return inner.length === 0 && field.column.node?.part === 'responseBody' ? [field.value] : inner;
}

/** The children that have a place of their own in the recorder's layout. */
function inLayoutBelow(field: Field): Field[] {
  const { value, source, column } = field;
  if (!column.node?.below.size || value !== source) return [];
  const indices = Array.from({ length: value.size }, (_, index) => index);
  return indices.flatMap((index) => (value.type === 'array' || field.columns[index].node ? field.child(index) : []));
}
