import type { DescribedContract, FieldType, ObjectType, ResponseType, ValueType } from '../core/contract/described';
import { counted } from '../core/text/tokens';
import { printable } from './safe-text';

const INDENT = '  ';
const PLAIN_NAME = /^[A-Za-z_$][\w$]*$/;
const TYPE_ORDER = ['object', 'array', 'string', 'number', 'boolean', 'null'] as const;

/** A contract for people, much as TypeScript types read. */
export function contractText({ endpoints }: DescribedContract): string {
  const blocks = endpoints.flatMap(({ endpoint, responses }) =>
    responses.map((response) => {
      const body = response.body ? typeText(response.body, INDENT) : 'no body';
      return `${printable(headingOf(endpoint, response))}\n${INDENT}${body}`;
    }),
  );
  return `${[...blocks, counted(endpoints.length, 'endpoint')].join('\n\n')}\n`;
}

function headingOf(endpoint: string, { statuses, mediaTypes, body }: ResponseType): string {
  const codes = Object.keys(statuses).join(', ');
  const answers = Object.values(statuses).reduce((sum, count) => sum + count, 0);
  const facts = [counted(Math.max(answers, body?.samples ?? 0), 'sample'), ...Object.keys(mediaTypes)];
  return `${endpoint}${codes && ` → ${codes}`}  (${facts.join(', ')})`;
}

function typeText(type: ValueType, indent: string): string {
  return choicesOf(type, indent).join(' | ');
}

function choicesOf(value: ValueType, indent: string): string[] {
  const { types, items, objects = [] } = value;
  const objectTexts = objects.map((object) => objectText(object, indent));
  const itemTexts = items ? choicesOf(items, indent) : ['unknown'];
  const listText = itemTexts.length === 1 ? `${itemTexts[0]}[]` : `(${itemTexts.join(' | ')})[]`;
  const inString = [...(types.object ? [] : objectTexts), ...(items && !types.array ? [listText] : [])];
  return TYPE_ORDER.filter((type) => types[type]).flatMap((type) => {
    if (type === 'object' && objects.length > 0) return objectTexts;
    if (type === 'string' && inString.length > 0) return `JsonString<${inString.join(' | ')}>`;
    return type === 'array' ? listText : type;
  });
}

function objectText({ kind, samples, fields, entries }: ObjectType, indent: string): string {
  const inner = indent + INDENT;
  const lines = fields.map((field) => {
    const name = PLAIN_NAME.test(field.name) ? field.name : quoted(field.name);
    if (field.name === kind?.field)
      return `${name}: ${kind.names.map(quoted).join(' | ')};  // ${counted(samples, 'sample')}`;
    return `${name}${field.optional ? '?' : ''}: ${typeText(field, inner)};${remarkOn(field, samples)}`;
  });
  if (entries) lines.push(`[key: string]: ${typeText(entries, inner)};`);
  return lines.length === 0 ? '{}' : `{\n${lines.map((line) => `${inner}${line}\n`).join('')}${indent}}`;
}

function remarkOn({ forms = {}, optional, samples, types }: FieldType, outOf: number): string {
  const remarks = [
    ...Object.keys(forms),
    ...(optional ? [`in ${samples} of ${outOf}`] : []),
    ...(types.null && types.null < samples ? [`null in ${types.null} of ${samples}`] : []),
  ];
  return remarks.length === 0 ? '' : `  // ${printable(remarks.join(', '))}`;
}

function quoted(text: string): string {
  return printable(JSON.stringify(text));
}
