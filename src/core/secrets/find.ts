import { isUtf8 } from 'node:buffer';
import type { Span } from '../json/input';
import { spanOf } from '../json/spans';
import { builtString, isContainer, scalarText, somewhereIn, type Value } from '../json/value';
import type { Field } from '../recording/field';
import type { FieldFilter, Fields } from '../recording/fields';
import { Look } from '../recording/looks';
import { Role } from '../recording/names';
import { isInQuery, isInRequest } from '../recording/surroundings';
import { packedBytes } from '../rules/encodings/packing';
import { type RuleSet, schemesOf } from '../rules/rule-set';
import { hideSignatures } from '../rules/signed-urls';
import { isSignedQuery } from '../signals/token';
import { describesSecret, isValueKey, isVaultName, labelIn } from '../text/secret-names';
import { percentDecoded, wordsOf } from '../text/tokens';
import { type Credential, credentialsIn, formsIn } from './credentials';
import { deniesCredential, promiseOf, type Site } from './names';

/** A credential in a file. It holds the value, so it goes into no report and no cache. */
export interface Secret extends Omit<Credential, 'start' | 'end'> {
  readonly value: string;
  readonly field: Field;
  /** Its bytes in the document, or those of the packed string that holds it. */
  readonly span: Span;
}

/** Base64 of less has no room for a key with its name. */
const SHORTEST_PACKED = 40;
const PACKED = /^(?:\0bytes:|[\w+/=\r\n-]+$)/;

const MAY_HOLD: FieldFilter = {
  wants: ({ roles }, { key = '' }) => (roles & Role.Secret) !== 0 || isValueKey(key),
  looks: Look.Secret,
};

/** Every credential in a file, in its order, whatever the rules hide or allow. */
export function findSecrets(fields: Fields): Secret[] {
  const found: Secret[] = [];
  const visit = (field: Field): void => {
    if (field.memberRoles & Role.Key) found.push(...inMemberNames(field));
    if (field.source.type !== 'string' && field.value.type !== 'string') return;
    const secrets = isContainer(field.value) ? inOpened(field) : inText(field, fields.view.rules);
    for (const secret of secrets) found.push(secret);
  };
  fields.forEach(MAY_HOLD, visit, visit);
  // What a recorder copies from a URL or a header is no second finding.
  const originals = new Set(
    found.flatMap(({ field, value }) => (field.column.part === 'copy' ? [] : percentDecoded(value))),
  );
  return found
    .filter(({ field, value }) => field.column.part !== 'copy' || !originals.has(percentDecoded(value)))
    .sort((a, b) => a.span.start - b.span.start);
}

/** Whether `allowSecrets` ends a finding. */
export function isAllowed({ field }: Secret): boolean {
  return field.state.has('allowSecrets');
}

/** A token may itself be JSON in base64, and is then opened like a body. */
function inOpened(field: Field): Secret[] {
  const { value, source } = field;
  const isToken = value.format === 'jwt' || (field.is(Role.Secret) && value.wrapping?.packing !== undefined);
  return isToken ? placed(field, source, credentialsIn(source.text(), ...nameOf(field))) : [];
}

function inText(field: Field, rules: RuleSet): Secret[] {
  const { text, value } = field;
  const [name, site] = nameOf(field);
  const credentials = credentialsIn(text, name, site);
  if (credentials.length === 0) return inPacked(field);
  const unsigned = hideSignatures(text, schemesOf(rules))?.filter((part) => typeof part === 'string');
  return placed(field, value, credentials).filter(
    (secret) => unsigned?.some((part) => part.includes(secret.value)) ?? true,
  );
}

/** Plain text in base64 or hex, which no rule would open, and bytes that are no text. */
function inPacked(field: Field): Secret[] {
  const { text, parent, index } = field;
  if (text.length < SHORTEST_PACKED || !PACKED.test(text)) return [];
  // A key may lie across two chunks of a body.
  const isChunk = parent?.column.namesBody === true && parent.value.type === 'array';
  const next =
    isChunk && index + 1 < parent.value.size ? packedBytes([scalarText(parent.value.child(index + 1))]) : undefined;
  const own = packedBytes([text]);
  if (!own) return [];
  const bytes = next ? Buffer.concat([own, next]) : own;
  const inside = bytes.toString(isUtf8(bytes) ? 'utf8' : 'latin1');
  const credentials = isUtf8(bytes) ? credentialsIn(inside, '', 'other') : formsIn(inside);
  const host = builtString(inside, somewhereIn(field.value));
  return placed(
    field,
    host,
    credentials.filter(({ start }) => start < own.length),
  );
}

function inMemberNames(object: Field): Secret[] {
  return object.members.flatMap(({ key = '', name }, index) => {
    const member = object.child(index);
    return name.roles & Role.Key ? placed(member, builtString(key, somewhereIn(member.source)), formsIn(key)) : [];
  });
}

function placed(field: Field, host: Value, credentials: readonly Credential[]): Secret[] {
  const text = credentials.length > 0 ? host.text() : '';
  let [units, bytes] = [0, 0];
  return credentials
    .toSorted((a, b) => a.start - b.start)
    .map(({ start, end, ...credential }) => {
      const value = text.slice(start, end);
      bytes += Buffer.byteLength(text.slice(units, start));
      units = start;
      return {
        ...credential,
        value,
        field,
        span: spanOf({ host, start: bytes, end: bytes + Buffer.byteLength(value) }),
      };
    });
}

/** The name that says what a field holds, with where it stands. */
function nameOf(field: Field): [name: string, site: Site] {
  const { owner, column } = field;
  const key = column.key ?? field.parent?.column.key ?? '';
  const site = siteOf(field);
  if (owner?.name.plain === 'cookies' && site === 'other') {
    const cookie = key === 'value' ? scalarText(owner.member('name')) : owner.member('name') ? '' : key;
    return [cookie, 'cookie'];
  }
  const isOfOwner = owner?.is(Role.Secret) === true && !describesSecret(key) && !deniesCredential(key);
  const ownerName = owner?.name.words ?? '';
  if (
    isOfOwner &&
    promiseOf(key, site) === undefined &&
    (isVaultName(ownerName) || /^(?:values?|key|equalTo|matches)$/.test(key))
  )
    return [owner.column.key ?? ownerName, siteOf(owner)];
  if (field.is(Role.Secret)) return [wordsOf(key) === field.name.words ? key : field.name.words, site];
  return [(owner && isValueKey(key) ? labelIn(owner.value) : undefined) ?? key, site];
}

function siteOf(field: Field): Site {
  const { part } = field.column;
  if (isInQuery(field)) return part === 'url' && !isSignedQuery(field) ? 'query' : 'link';
  if (part === 'url') return 'query';
  return field.is(Role.Header) && (part === 'requestHeaders' || isInRequest(field)) ? 'sent header' : 'other';
}

/** The texts that give a secret away: itself, and the password inside Basic credentials. */
export function valuesOf({ value, inner }: Secret): string[] {
  return inner === undefined ? [value] : [value, inner];
}
