import { appendTo, oncePerObject } from '../json/collections';
import { compareText } from '../json/key-order';
import type { JsonType } from '../json/value';
import type { Answers, Contract } from './contract';
import { isMap } from './maps';
import { addShape, emptyShape, samplesOf, type Shape, Step } from './shape';

/** What stood at one place of a body, over all its samples. */
export interface ValueType {
  readonly samples: number;
  /** How many samples had each type. `null` is one of them. */
  readonly types: Readonly<Partial<Record<JsonType, number>>>;
  /** How many were times of each notation or ids of each form: `time ISO`, `id ord_token`. */
  readonly forms?: Readonly<Record<string, number>>;
  /** What its lists held. With no `array` among the types, they were JSON in a string. */
  readonly items?: ValueType;
  /** Its objects, kind by kind. With no `object` among the types, they were JSON in a string. */
  readonly objects?: readonly ObjectType[];
}

/** One kind of object. */
export interface ObjectType {
  readonly samples: number;
  /** What tells it from the other kinds at its place, if there are any: a field, and the names that it had. */
  readonly kind?: { readonly field: string; readonly names: readonly string[] };
  readonly fields: readonly FieldType[];
  /** What it held under keys that are data, such as ids. */
  readonly entries?: ValueType;
}

/** One member of a kind of object. */
export interface FieldType extends ValueType {
  readonly name: string;
  /** Whether some samples lacked it. */
  readonly optional: boolean;
  readonly nullable: boolean;
}

/** What one endpoint answered with one class of status. */
export interface ResponseType {
  /** `2xx`; absent where no status is recorded. */
  readonly statusClass?: string;
  /** How many answers had each status. */
  readonly statuses: Readonly<Record<string, number>>;
  readonly mediaTypes: Readonly<Record<string, number>>;
  /** Absent where no answer had one. */
  readonly body?: ValueType;
}

/** A contract as scripts and the library get it. */
export interface DescribedContract {
  readonly endpoints: readonly { readonly endpoint: string; readonly responses: readonly ResponseType[] }[];
}

/** A contract in its public shape, in an order that does not depend on that of its files. */
export function describeContract(contract: Contract): DescribedContract {
  const byEndpoint = new Map<string, ResponseType[]>();
  for (const { endpoint, statusClass, statuses, mediaTypes, body } of answersInOrder(contract))
    appendTo(byEndpoint, endpoint, {
      ...(statusClass !== '' && { statusClass }),
      statuses: byKey(statuses),
      mediaTypes: byKey(mediaTypes),
      ...(samplesOf(body) > 0 && { body: describeShape(body) }),
    });
  return { endpoints: [...byEndpoint].map(([endpoint, responses]) => ({ endpoint, responses })) };
}

/** A contract's answers by endpoint, and then by class of status. */
export function answersInOrder(contract: Contract): Answers[] {
  return Object.values(contract).sort(
    (a, b) => compareEndpoints(a.endpoint, b.endpoint) || compareText(a.statusClass, b.statusClass),
  );
}

/** Orders endpoints by path and then by method, so that those of one resource stand together. */
export function compareEndpoints(a: string, b: string): number {
  const pathOf = (endpoint: string): string => endpoint.replace(/^[A-Z]+ /, '');
  return compareText(pathOf(a), pathOf(b)) || compareText(a, b);
}

/** A shape in its public form. It leaves out the hashes of words, from which values could be guessed. */
export function describeShape(shape: Shape): ValueType {
  const items = shape.below?.[Step.Item];
  const objects = objectsOf(shape);
  return {
    samples: samplesOf(shape),
    types: byKey(shape.types),
    ...(shape.forms && { forms: byKey(shape.forms) }),
    ...(items && { items: describeShape(items) }),
    ...(objects.length > 0 && { objects }),
  };
}

/** Kinds that differ in nothing but their names are one. */
function objectsOf(shape: Shape): ObjectType[] {
  const alike = new Map<string, { field: string; name: string; kind: Shape }[]>();
  for (const [step, kind] of stepsBelow(shape)) {
    if (!step.startsWith(Step.Kind)) continue;
    const [field, ...name] = step.slice(Step.Kind.length).split(' ');
    appendTo(alike, `${field} ${outlineOf(kind)}`, { field, name: name.join(' '), kind });
  }
  return [...alike.values()].map((kinds) => {
    const [{ field }] = kinds;
    const isToldApart = alike.size > 1 && field !== '';
    return {
      ...(isToldApart && { kind: { field, names: kinds.map(({ name }) => name) } }),
      ...objectOf(merged(kinds.map(({ kind }) => kind))),
    };
  });
}

function objectOf(kind: Shape): ObjectType {
  const samples = samplesOf(kind);
  const hasDataKeys = isMap(kind);
  const fields: FieldType[] = [];
  const entries: Shape[] = [];
  for (const [step, member] of stepsBelow(kind)) {
    if (hasDataKeys || step === Step.AnyMember) entries.push(member);
    else
      fields.push({
        name: step.slice(Step.Member.length),
        optional: samplesOf(member) < samples,
        nullable: member.types.null !== undefined,
        ...describeShape(member),
      });
  }
  return { samples, fields, ...(entries.length > 0 && { entries: describeShape(merged(entries)) }) };
}

/** Text that is equal for two shapes with the same members and types, whatever their counts. */
const outlineOf = oncePerObject((shape: Shape): string => {
  const below = stepsBelow(shape).map(([step, inner]) => `${JSON.stringify(step)}${outlineOf(inner)}`);
  return `(${[...Object.keys(shape.types).sort(), ...below].join()})`;
});

function merged(shapes: readonly Shape[]): Shape {
  if (shapes.length === 1) return shapes[0];
  const all = emptyShape();
  for (const shape of shapes) addShape(all, shape);
  return all;
}

function stepsBelow({ below = {} }: Shape): [string, Shape][] {
  return Object.entries(below).sort(([a], [b]) => compareText(a, b));
}

function byKey<Counts extends object>(counts: Counts): Counts {
  return Object.fromEntries(Object.entries(counts).sort(([a], [b]) => compareText(a, b))) as Counts;
}
