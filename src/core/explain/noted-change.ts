import { hashScalar, mix } from '../diff/hashes';
import { type Difference, isPair, type Operation, type Place } from '../diff/place';
import { isContainer } from '../json/value';
import type { Noise } from '../scan/passes';
import { ANY_MEMBER, exactly, pathShapeOf, shapeToSelector, shownPath } from '../text/path-shapes';
import type { Assessment } from './impact/assessment';

/** A difference, with all that is known of it. */
export interface Judged {
  readonly difference: Difference;
  /** What it means if it is listed. */
  readonly assessment: Assessment;
  readonly noise?: Noise | undefined;
  readonly exchange?: string | undefined;
  readonly status?: string | undefined;
  /** How many steps of its path lead to the response's body, where it is in one. */
  readonly depth?: number | undefined;
  readonly hiddenBy?: string | undefined;
}

/** All that groups need of a change. It is plain data, so that another thread can work it out. */
export interface Noted extends Pick<Judged, 'assessment' | 'exchange' | 'hiddenBy'> {
  readonly op: Operation;
  /** The selector of its place. */
  readonly selector: string;
  /** Equal where one scalar became another in the same way. */
  readonly values?: number | undefined;
  readonly vote?: Vote | undefined;
}

/** What one folded change says for its group's being noise. */
export interface Vote {
  readonly reason: string;
  readonly strength?: 'single' | 'doubt' | undefined;
  /** As `values`, for the change that it goes back to. */
  readonly replacement?: number | undefined;
  /** Whether the same replacement in many files would be a constant that changed. */
  readonly mayBeConstant: boolean;
}

/** A change that this thread found. Most groups are full, so what only examples need is worked out on demand. */
export class NotedChange implements Noted {
  readonly assessment: Assessment;
  readonly exchange: string | undefined;
  readonly hiddenBy: string | undefined;
  readonly op: Operation;
  readonly vote: Vote | undefined;
  private readonly difference: Difference;

  constructor({ difference, assessment, noise, exchange, hiddenBy }: Judged) {
    this.assessment = assessment;
    this.exchange = exchange;
    this.hiddenBy = hiddenBy;
    this.op = difference.op;
    this.vote = noise && voteOf(difference, noise);
    this.difference = difference;
  }

  get selector(): string {
    const { path } = this.difference;
    const shape = pathShapeOf(path);
    return shape.includes(ANY_MEMBER) ? shapeToSelector(shownPath(path)) : exactly(shape);
  }

  get values(): number | undefined {
    return hashOfChange(this.difference.place);
  }

  get plain(): Noted {
    const { assessment, exchange, hiddenBy, op, vote, selector, values } = this;
    return { assessment, exchange, hiddenBy, op, vote, selector, values };
  }
}

function voteOf(difference: Difference, { findings, source, isWarned }: Noise): Vote {
  const [{ signal, effect }] = findings;
  const strength = findings.find((finding) => finding.strength)?.strength;
  const replacement = difference.op === 'changed' ? hashOfChange((source ?? difference).place) : undefined;
  // Times, counters and servers may well agree across one recording.
  const isOwnValue = signal.kind === 'request-id' || (!isWarned && (strength !== undefined || effect.kind === 'ids'));
  const reason = source ? 'follows a replaced id' : signal.summary;
  return { reason, strength, replacement, mayBeConstant: replacement !== undefined && isOwnValue };
}

function hashOfChange(place: Place): number | undefined {
  const isValue = isPair(place) && !isContainer(place.before) && !isContainer(place.after);
  return isValue ? mix(hashScalar(place.before), hashScalar(place.after)) : undefined;
}
