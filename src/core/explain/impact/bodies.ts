import type { Claim } from '../../contract/breaks';
import {
  addSample,
  emptyShape,
  formOf,
  kindStep,
  memberStep,
  type Opener,
  type Shape,
  Step,
  wordKey,
} from '../../contract/shape';
import { type Difference, isPair, pathOf, type Place } from '../../diff/place';
import { memberOf, type Path, scalarText } from '../../json/value';
import { XML_ORDER } from '../../rules/encodings/xml';
import { isStreamFormat } from '../../rules/streams/event';
import { isDataKey } from '../../text/path-shapes';
import { type Assessment, formChangeOf, ofField, typeChange } from './assessment';
import type { ChangeCause } from './causes';
import { shapeRulesFor } from './other-records';

/** In these, a name that is sent twice becomes a list. */
const REPEATS_NAMES: ReadonlySet<string | undefined> = new Set(['xml', 'form', 'headers', 'events']);
/** These hold what somebody wrote, in which a capital is no convention. */
const FREE_TEXT = /(?:text|content|message|title|name|description|summary|city|street\d?|company|delta|token)$/i;

/** Where a change is in a response's body. */
export interface InBody {
  /** The key of its answers in the contract. */
  readonly answers: string;
  /** The places from the body down to the change, one for each step. Of an opened value, it is the inside. */
  readonly places: readonly Place[];
  /** The names of the request's fields that came or went; absent where it is the same request. */
  readonly asked: ReadonlySet<string> | undefined;
  /** The items that are other records than the ones they were paired with. */
  readonly others: ReadonlySet<Place>;
}

/** Samples that have no earlier selves to be compared with, and so are held against the contract. */
export interface Newcomers {
  readonly answers: string;
  readonly steps: readonly string[];
  /** The path of the first in its file. */
  readonly path: Path;
  readonly shape: Shape;
}

/** What a change to a response's body means, as far as its own two values tell. Its claim is for the contract to settle. */
export function assessInBody(difference: Difference, { answers, places, asked, others }: InBody): Assessment {
  const { op, path, place, cause } = difference;
  const depth = path.length - places.length + 1;
  const assess = (why: ChangeCause, what?: string): Assessment =>
    ofField(difference, why, 'response body', what, depth);
  const holders = places.slice(0, -1);
  const otherKind = holders.find(isOtherKind);
  const other = places.find((at) => others.has(at) || (at === otherKind && typeof at.step === 'number'));
  const asOthers = other?.parent && {
    ...ofField(
      { op: 'changed', path: pathOf(other.parent) },
      'other-records',
      'response body',
      ': other records',
      depth,
    ),
    shapeRules: shapeRulesFor(other.parent),
  };
  // An answer repeats what its request no longer says.
  const isEcho = asked?.has(place.name) === true && (place.after?.type ?? 'null') === 'null';
  const isSettled =
    isEcho || otherKind !== undefined || holders.some((at, level) => level > 0 && isNoPartOfContract(at));
  const isStream = isStreamFormat(places[0].before?.format);
  const inOtherState = holders.findLastIndex(isInOtherState);
  const likeness = other || inOtherState > 0 ? 'other record' : asked || inOtherState === 0 ? 'other request' : 'same';
  const against: Claim['against'] = isStream ? 'piece of a stream' : likeness;
  const claim = (
    claimed: Claim['cause'],
    what: string | undefined,
    values?: Pick<Claim, 'now' | 'was'>,
    plainly = what,
  ): Assessment => {
    const otherwise = asOthers ?? assess(claimed.startsWith('field') ? 'optional-field' : 'value-changed', plainly);
    if (isSettled) return otherwise;
    const facts = { cause: claimed, answers, steps: stepsTo(places), against, ...values };
    return { ...assess(claimed, what), claim: facts, otherwise };
  };
  const isField =
    holders.length > 0 && typeof place.step === 'string' && !isDataKey(place.step) && place.step !== XML_ORDER;
  if (isField && !isPair(place)) return claim(op === 'removed' ? 'field-removed' : 'field-added', undefined);
  if (!isPair(place)) return asOthers ?? assess('value-changed');
  const { before, after } = place;
  if (op === 'retyped') {
    if (after.type === 'null') return claim('now-null', ' is now always null', undefined, ' is now null');
    if (before.type === 'null')
      return claim('type-changed', typeChange(difference), { now: after.source.type }, ' is no longer null');
    if (isSettled || ([before.type, after.type].includes('array') && repeatsNames(place)))
      return asOthers ?? assess('value-changed', typeChange(difference));
    if (cause === 'format' || before.source.type === after.source.type)
      return { ...assess('type-changed', typeChange(difference)), symptom: 'it is written in another way' };
    return claim('type-changed', typeChange(difference), { now: (holders.length > 0 ? after.source : after).type });
  }
  const form = formChangeOf(difference);
  if (form !== undefined)
    return claim('form-changed', `: ${form}`, { now: formOf(place.name, after.value.text()) ?? form });
  const words =
    op === 'changed' && !cause && after.type === 'string'
      ? respelling(place.name, before.value.text(), after.value.text())
      : undefined;
  if (words)
    return {
      ...claim('respelt', ' is spelt another way', words),
      ...(!isSettled && { otherwise: asOthers ?? assess('value-changed') }),
    };
  return asOthers ?? assess('value-changed');
}

/** Notes a record or a body that came, where the contract may know its like. */
export function addNewcomer(
  all: Map<string, Newcomers>,
  { path, place }: Difference,
  { answers, places }: InBody,
  open: Opener,
): void {
  const isItem = typeof place.step === 'number' || places.length === 1 || isDataKey(String(place.step));
  if (!place.after || !isItem || places.slice(1, -1).some(isNoPartOfContract)) return;
  const steps = stepsTo(places, 'after');
  const key = JSON.stringify([answers, steps]);
  const known = all.get(key) ?? { answers, steps, path, shape: emptyShape() };
  all.set(key, known);
  addSample(known.shape, place.after.value, open, place.name, steps.length);
}

function stepsTo(places: readonly Place[], side: 'before' | 'after' = 'before'): string[] {
  return places.slice(1).flatMap(({ step }, level) => {
    const holder = (places[level][side] ?? places[level].after)?.value;
    return typeof step === 'number' || !holder ? Step.Item : [kindStep(holder), memberStep(step ?? '')];
  });
}

/** A record that names another kind, or an item with none of its partner's members. */
function isOtherKind({ before, after, step }: Place): boolean {
  if (before?.type !== 'object' || after?.type !== 'object') return false;
  const [old, fresh] = [before, after].map(({ value }) => kindStep(value).split(' '));
  if (old.length > 1 && old[0] === fresh[0]) return old[1] !== fresh[1];
  const names = Array.from({ length: before.size }, (_, index) => before.key(index));
  return (
    typeof step === 'number' && names.length > 0 && after.size > 0 && !names.some((name) => memberOf(after.value, name))
  );
}

/** What a record has filled in depends on how far it has come, such as from `pending` to `paid`. */
function isInOtherState({ before, after }: Place): boolean {
  const [old, fresh] = [before, after].map((node) =>
    scalarText(memberOf(node?.value, 'status') ?? memberOf(node?.value, 'state')),
  );
  return old !== '' && fresh !== '' && plainWord(old) !== plainWord(fresh);
}

function plainWord(word: string): string {
  return word.toLowerCase().replace(/[_.-]/g, '');
}

/** The parts of an address or a token, and what a language model wrote, which only looks like fields. */
function isNoPartOfContract({ name, after, before, parent }: Place): boolean {
  const node = after ?? before;
  if (node?.format === 'url' || node?.format === 'jwt' || /^(?:arguments|args|partial_json)$/.test(name)) return true;
  const isOpenedText = node?.value.wrapping !== undefined && /^(?:content|text|output)$/.test(name);
  return isOpenedText || (name === 'input' && /tool/.test(scalarText(memberOf(parent?.after?.value, 'type'))));
}

function respelling(name: string, old: string, fresh: string): Pick<Claim, 'now' | 'was'> | undefined {
  const [was, now] = [wordKey(old), wordKey(fresh)];
  return was !== undefined && now !== undefined && plainWord(old) === plainWord(fresh) && !FREE_TEXT.test(name)
    ? { was, now }
    : undefined;
}

function repeatsNames(place: Place): boolean {
  for (let at = place.parent; at; at = at.parent)
    if (at.after?.format)
      return REPEATS_NAMES.has(at.after.format) && (at.after.format === 'xml' || at === place.parent);
  return false;
}
