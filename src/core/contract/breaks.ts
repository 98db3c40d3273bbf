import { appendTo, oncePerObject } from '../json/collections';
import type { JsonType } from '../json/value';
import { bodyOf, type Contract } from './contract';
import { isMap } from './maps';
import { isNamedKind, samplesOf, type Shape, shapeAt, Step, totalOf } from './shape';

/** Fewer samples may all be null, or all have a field, by chance. */
const SEVERAL = 3;
/** What lies deeper in an answer depends more on what was asked, so another request speaks against no fewer than this. */
const MANY = 5;
/** One sample of a type or a form does not show that there is no other. */
const TWO = 2;

/** What was accepted, and what the fixtures that were recorded since then show. */
export interface Contracts {
  readonly accepted: Contract;
  readonly present: Contract;
}

/** The answers, and the kinds of record at any endpoint, that it takes to settle some claims. */
export interface Wanted {
  readonly answers: ReadonlySet<string>;
  readonly kinds: ReadonlySet<string>;
}

/** What one change may mean for the contract. Only the whole suite can tell. */
export interface Claim {
  readonly cause: 'field-removed' | 'type-changed' | 'form-changed' | 'now-null' | 'respelt' | 'field-added';
  /** The key of its answers, and the steps from their body. */
  readonly answers: string;
  readonly steps: readonly string[];
  /** What it was compared with: the same record in the answer to the same request, or less. */
  readonly against: 'same' | 'other request' | 'other record' | 'piece of a stream';
  /** The type, form or word that it has now, and the word that it had. */
  readonly now?: string | undefined;
  readonly was?: string | undefined;
}

/** Why a claim holds, with its counts: `in 14 of 14 answers before, 0 of 14 now`. It is `undefined` if it does not. */
export function upheld(claim: Claim, { accepted, present }: Contracts): string | undefined {
  const { cause, answers, steps, against, now = '', was = '' } = claim;
  const isSame = against === 'same';
  const bodies = [accepted, present].map((contract) => bodyOf(contract, answers));
  const [old, fresh] = bodies.map((body) => shapeAt(body, steps));
  const [oldKind, newKind] = bodies.map((body) => shapeAt(body, steps.slice(0, -1)));
  const unit = steps.includes(Step.Item) ? 'record' : 'answer';
  const counts = (had: number, of: number, has: number, ofNow: number): string =>
    `in ${had} of ${of} ${unit}${of === 1 ? '' : 's'} before, ${has} of ${ofNow} now`;
  const [had, has] = [samplesOf(old), samplesOf(fresh)];
  const typed = had - (old?.types.null ?? 0);
  const elsewhere = (shows: (shape: Shape | undefined, kind: Shape) => boolean): boolean =>
    (!isSame || had < SEVERAL) &&
    likesOf(claim, accepted).some((kind) => shows(kind.below?.[steps[steps.length - 1]], kind));
  if (cause === 'field-added')
    return !old && oldKind && !isMap(oldKind) ? counts(0, samplesOf(oldKind), has, samplesOf(newKind)) : undefined;
  // What the contract does not reach is judged by its own two values.
  if (!old) return isSame && cause !== 'now-null' ? 'in the answer to the same request' : undefined;
  switch (cause) {
    case 'field-removed': {
      const [of, ofNow] = [samplesOf(oldKind), samplesOf(newKind)];
      const wasInAll = had === of;
      const isGone =
        has === 0 &&
        (wasInAll
          ? Math.min(had, ofNow) >= (against === 'other record' ? TWO : 1)
          : isMissed(had, of, ofNow) && !(oldKind && isMap(oldKind)));
      const isLacking =
        wasInAll && (isSame || (against === 'other request' && had >= (steps.length > 2 ? MANY : SEVERAL)));
      const isOptional = (): boolean => wasInAll && elsewhere((shape, kind) => samplesOf(shape) < samplesOf(kind));
      return (isGone || isLacking) && !isOptional() ? counts(had, of, has, Math.max(ofNow, 1)) : undefined;
    }
    case 'type-changed': {
      const isNew = !old.types[now as JsonType] && typed >= (against === 'other record' ? TWO : 1);
      return isNew
        ? `${now.replace('array', 'list')} ${counts(0, had, fresh?.types[now as JsonType] ?? 1, has || 1)}`
        : undefined;
    }
    case 'form-changed': {
      const formed = totalOf(old.forms);
      const isNew = !old.forms?.[now] && (isSame || (formed === typed && typed >= TWO));
      return isNew ? `this form ${counts(0, had, fresh?.forms?.[now] ?? 1, has || 1)}` : undefined;
    }
    case 'now-null':
      // Other records may be in another state, in which the field is not filled in yet.
      if (
        against === 'other record' &&
        likesOf(claim, present).some((kind) => isFilled(kind.below?.[steps[steps.length - 1]]))
      )
        return undefined;
      if (elsewhere((shape) => shape?.types.null !== undefined)) return undefined;
      return (
        nowNull(
          bodies.map((body) => inAnyKind(body, steps)),
          counts,
        ) ?? nowNull([[old], fresh ? [fresh] : []], counts)
      );
    case 'respelt': {
      const stood = old.words?.[was] ?? 0;
      const isEnumeration = totalOf(old.words) === typed;
      const isRespelt =
        isEnumeration &&
        stood >= (isSame ? 1 : SEVERAL) &&
        !old.words?.[now] &&
        fresh?.words?.[now] &&
        !fresh.words[was];
      return isRespelt ? `the old spelling ${counts(stood, had, 0, has)}` : undefined;
    }
  }
}

/** The last kind of record that a claim's steps name, which other endpoints may answer with too. */
export function kindOf({ cause, steps }: Claim): string | undefined {
  const kinds = cause === 'field-removed' || cause === 'now-null' ? steps : [];
  return kinds.findLast(isNamedKind);
}

/** Every shape of each named kind of record, at any endpoint and depth. */
export const kindsIn = oncePerObject((contract: Readonly<Record<string, { readonly body: Shape }>>) => {
  const kinds = new Map<string, Shape[]>();
  const visit = ({ below = {} }: Shape): void => {
    for (const [step, shape] of Object.entries(below)) {
      if (isNamedKind(step)) appendTo(kinds, step, shape);
      visit(shape);
    }
  };
  for (const { body } of Object.values(contract)) visit(body);
  return kinds;
});

/** The objects that would hold a claim's field, in all of a contract's records of its kind. */
function likesOf(claim: Claim, contract: Contract): Shape[] {
  const kind = kindOf(claim);
  if (kind === undefined) return [];
  const inside = claim.steps.slice(claim.steps.lastIndexOf(kind) + 1, -1);
  return (kindsIn(contract).get(kind) ?? []).flatMap((shape) => shapeAt(shape, inside) ?? []);
}

function isFilled(shape: Shape | undefined): boolean {
  return samplesOf(shape) > (shape?.types.null ?? 0);
}

/** Whether most samples had a field, so that several of today's should have. */
function isMissed(had: number, of: number, ofNow: number): boolean {
  return had >= SEVERAL && 2 * had >= of && (ofNow * had) / of >= SEVERAL;
}

function nowNull(
  sides: readonly (readonly Shape[])[],
  counts: (...numbers: [number, number, number, number]) => string,
): string | undefined {
  const [[had, wasNull], [has, isNull]] = sides.map((shapes) => [
    shapes.reduce((sum, shape) => sum + samplesOf(shape), 0),
    shapes.reduce((sum, { types }) => sum + (types.null ?? 0), 0),
  ]);
  return wasNull === 0 && isNull === has && has >= SEVERAL ? `null ${counts(0, had, has, has)}` : undefined;
}

/** The shapes that some steps reach through records of any kind. */
function inAnyKind(body: Shape | undefined, steps: readonly string[]): Shape[] {
  const below = ({ below: all = {} }: Shape, step: string): Shape[] =>
    Object.entries(all).flatMap(([own, shape]) =>
      own === step || (own.startsWith(Step.Kind) && step.startsWith(Step.Kind)) ? shape : [],
    );
  return steps.reduce((shapes, step) => shapes.flatMap((shape) => below(shape, step)), body ? [body] : []);
}

/** All that some samples with no earlier selves could mean, given the accepted shape of their place. */
export function* claimsOf(
  fresh: Shape,
  old: Shape | undefined,
  answers: string,
  steps: readonly string[],
): Generator<Claim> {
  if (!old) return;
  const claim = (cause: Claim['cause'], now?: string, at = steps): Claim => ({
    cause,
    answers,
    steps: at,
    against: at.includes(Step.Item) || at.includes(Step.AnyMember) ? 'other record' : 'other request',
    now,
  });
  const isKind = steps.at(-1)?.startsWith(Step.Kind) === true;
  for (const type of isKind ? [] : (Object.keys(fresh.types) as JsonType[]))
    if (!old.types[type]) yield type === 'null' ? claim('now-null') : claim('type-changed', type);
  // By chance, a random token seems to have a prefix.
  const isSure = (form: string): boolean => form !== 'id token' && !old.forms?.['id token'];
  for (const form of Object.keys(fresh.forms ?? {}))
    if (old.forms && !old.forms[form] && isSure(form)) yield claim('form-changed', form);
  for (const step of isKind ? Object.keys(old.below ?? {}) : [])
    if (step.startsWith(Step.Member) && samplesOf(fresh.below?.[step]) < samplesOf(fresh))
      yield claim('field-removed', undefined, [...steps, step]);
  for (const [step, inner] of Object.entries(fresh.below ?? {})) {
    if (step.startsWith(Step.Member) && !old.below?.[step]) yield claim('field-added', undefined, [...steps, step]);
    yield* claimsOf(inner, old.below?.[step], answers, [...steps, step]);
  }
}
