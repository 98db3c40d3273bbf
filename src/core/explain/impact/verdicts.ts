import { type Claim, claimsOf, type Contracts, upheld } from '../../contract/breaks';
import { bodyOf } from '../../contract/contract';
import { samplesOf, type Shape, shapeAt, Step } from '../../contract/shape';
import type { Operation } from '../../diff/place';
import type { Path } from '../../json/value';
import { fieldOf } from '../../text/path-shapes';
import { type Assessment, ofField } from './assessment';
import type { Newcomers } from './bodies';

const OPERATIONS: Readonly<Record<Claim['cause'], Operation>> = {
  'field-removed': 'removed',
  'field-added': 'added',
  'type-changed': 'retyped',
  'now-null': 'retyped',
  'form-changed': 'changed',
  respelt: 'changed',
};

/** What a change means, now that the whole suite has had its say. */
export function settled(assessment: Assessment, contracts: Contracts): Assessment {
  const { claim, otherwise, follows } = assessment;
  if (!claim || !otherwise) return assessment;
  const why = upheld(claim, contracts);
  return why === undefined ? { ...otherwise, follows } : withWhy({ ...assessment, claim: undefined }, claim, why);
}

/** What some new samples have that the contract speaks against, or that it lacks. Each is at a path below theirs. */
export function* contradictions(
  { answers, steps, path, shape }: Newcomers,
  contracts: Contracts,
): Generator<readonly [Path, Assessment, Claim]> {
  const body = bodyOf(contracts.accepted, answers);
  for (const claim of claimsOf(shape, shapeAt(body, steps), answers, steps)) {
    const why = upheld(claim, contracts);
    if (why === undefined) continue;
    const inner = pathOfSteps(claim.steps.slice(steps.length));
    const located = { op: OPERATIONS[claim.cause], path: pathOfSteps(claim.steps) };
    const assessment = ofField(located, claim.cause, 'response body', whatOf(claim, shapeAt(body, claim.steps)));
    yield [[...path, ...inner], withWhy(assessment, claim, why), claim];
  }
}

/** The same for a place in the contract. */
export function fieldOfSteps(steps: readonly string[]): string {
  return fieldOf(pathOfSteps(steps));
}

function withWhy(assessment: Assessment, { steps }: Claim, why: string): Assessment {
  return assessment.impact === 'breaking'
    ? { ...assessment, why: `${fieldOfSteps(steps) || 'the body'}: ${why}` }
    : assessment;
}

function pathOfSteps(steps: readonly string[]): Path {
  return steps.flatMap((step): Path =>
    step === Step.Item ? [0] : step.startsWith(Step.Kind) ? [] : [step.replace(/^\./, '')],
  );
}

function whatOf({ cause, now = '' }: Claim, old: Shape | undefined): string | undefined {
  const most = (counts: Readonly<Partial<Record<string, number>>> = {}): string =>
    Object.entries(counts)
      .filter(([name]) => name !== 'null')
      .sort(([, a = 0], [, b = 0]) => b - a)
      .at(0)?.[0] ?? '';
  if (cause === 'now-null') return ' is now always null';
  if (cause === 'type-changed') return `: ${most(old?.types)} → ${now}`.replaceAll('array', 'list');
  return cause === 'form-changed' && samplesOf(old) > 0
    ? `: ${most(old?.forms).replace('time ', '')} → ${now.replace(/^\w+ /, '')}`.replaceAll('_token', '_…')
    : undefined;
}
