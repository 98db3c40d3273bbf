import { compareText } from '../json/key-order';
import { counted } from '../text/tokens';
import { addContract, type Answers, type Contract } from './contract';
import { answersInOrder, describeShape, type ObjectType, type ValueType } from './described';
import { samplesOf } from './shape';

type Schema = Readonly<Record<string, unknown>>;

/** An OpenAPI 3.1 document. */
export interface OpenApiDocument {
  readonly openapi: string;
  readonly info: { readonly title: string; readonly version: string };
  readonly servers?: readonly { readonly url: string }[];
  readonly paths: Readonly<Record<string, Readonly<Record<string, unknown>>>>;
  /** The payloads that were saved with no request, or with one that OpenAPI has no method for. */
  readonly components?: { readonly schemas: Readonly<Record<string, object>> };
}

/** A method that OpenAPI knows and a path. An operation may follow, after a space. */
const ROUTE = /^(?:GET|PUT|POST|DELETE|OPTIONS|HEAD|PATCH|TRACE) \/\S*/;
const WITHOUT_BODY = ['204', '205', '304'];
const JSON_MEDIA_TYPE = /[/+]json$/;

/** A contract as an OpenAPI document. That has one operation for a method and a path, so those at one URL are merged. */
export function openApiOf(contract: Contract): OpenApiDocument {
  const routed: Contract = {};
  const schemas = new Map<string, Schema>();
  for (const answers of answersInOrder(contract)) {
    const route = ROUTE.exec(answers.endpoint)?.[0];
    if (route !== undefined) addContract(routed, { [route]: { ...answers, endpoint: route } });
    else if (samplesOf(answers.body) > 0)
      schemas.set(freeName(answers, schemas), schemaOf(describeShape(answers.body)));
  }
  const origins = new Set(Object.values(routed).flatMap((answers) => Object.keys(answers.origins)));
  return {
    openapi: '3.1.0',
    info: { title: 'The API as it was recorded', version: '0' },
    ...(origins.size > 0 && { servers: [...origins].sort(compareText).map((url) => ({ url })) }),
    paths: pathsOf(routed),
    ...(schemas.size > 0 && { components: { schemas: Object.fromEntries(schemas) } }),
  };
}

function pathsOf(routed: Contract): OpenApiDocument['paths'] {
  const paths: Record<string, Record<string, { responses: Record<string, object> }>> = {};
  for (const answers of Object.values(routed)) {
    const [method, path] = answers.endpoint.split(' ');
    const { template, names } = templateOf(path);
    const parameters = names.map((name) => ({ name, in: 'path', required: true, schema: { type: 'string' } }));
    const operation = ((paths[template] ??= {})[method.toLowerCase()] ??= {
      ...(names.length > 0 && { parameters }),
      responses: {},
    });
    Object.assign(operation.responses, responsesOf(answers));
  }
  return paths;
}

/** Each parameter of a path needs its own name, and any other brace would be read as one. */
function templateOf(path: string): { template: string; names: string[] } {
  const names: string[] = [];
  const template = path.replace(/\{id\}|[{}]/g, (found) => {
    if (found.length === 1) return encodeURIComponent(found);
    const name = names.length === 0 ? 'id' : `id${names.length + 1}`;
    names.push(name);
    return `{${name}}`;
  });
  return { template, names };
}

function responsesOf(answers: Answers): Record<string, object> {
  const content = contentOf(answers);
  const statuses = Object.entries(answers.statuses);
  if (statuses.length === 0) return { default: { description: 'No status was recorded.', ...content } };
  return Object.fromEntries(
    statuses.map(([status, count]) => [
      status,
      { description: `${counted(count, 'recorded answer')}.`, ...(!WITHOUT_BODY.includes(status) && content) },
    ]),
  );
}

/** A shape tells how XML or a stream is read here, and not how it is sent, so only JSON gets a schema. */
function contentOf({ mediaTypes, body }: Answers): { content?: object } {
  if (samplesOf(body) === 0) return {};
  const named = Object.keys(mediaTypes).sort(compareText);
  const assumed = body.below ? 'application/json' : '*/*';
  const schema = schemaOf(describeShape(body));
  const entries = (named.length > 0 ? named : [assumed]).map((type): [string, object] => [
    type,
    JSON_MEDIA_TYPE.test(type) ? { schema } : {},
  ]);
  return { content: Object.fromEntries(entries) };
}

function schemaOf({ types, forms, items, objects = [] }: ValueType): Schema {
  const choices = Object.keys(types).flatMap<Schema>((type) => {
    if (type === 'object' && objects.length > 0) return objects.map(objectSchema);
    return type === 'array' && items ? { type, items: schemaOf(items) } : { type };
  });
  const description = forms && { description: Object.keys(forms).join(', ') };
  if (choices.length === 1) return { ...choices[0], ...description };
  const isPlain = choices.every((choice) => Object.keys(choice).length === 1);
  return { ...(isPlain ? { type: Object.keys(types) } : { anyOf: choices }), ...description };
}

function objectSchema({ kind, fields, entries }: ObjectType): Schema {
  const properties = fields.map((field): [string, Schema] => [
    field.name,
    field.name === kind?.field ? { type: 'string', enum: kind.names } : schemaOf(field),
  ]);
  const required = fields.filter(({ optional }) => !optional).map(({ name }) => name);
  return {
    type: 'object',
    ...(fields.length > 0 && { properties: Object.fromEntries(properties) }),
    ...(required.length > 0 && { required }),
    ...(entries && { additionalProperties: schemaOf(entries) }),
  };
}

/** A component's name may hold few characters, so two endpoints can come to the same one. */
function freeName({ endpoint, statusClass }: Answers, taken: ReadonlyMap<string, unknown>): string {
  const name = `${endpoint} ${statusClass}`.trim().replace(/[^\w.-]+/g, '_') || '_';
  let free = name;
  for (let count = 2; taken.has(free); count++) free = `${name}_${count}`;
  return free;
}
