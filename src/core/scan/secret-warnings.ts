import { appendTo } from '../json/collections';
import type { View } from '../rules/view';
import { filterFor, headerNameOf } from '../secrets/filters';
import { isAllowed, type Secret } from '../secrets/find';
import { ANY_ITEM, exactly, shownPath } from '../text/path-shapes';
import { sha256 } from '../text/sha256';
import { PART_WORDS } from './field-words';
import { Judge } from './judge';
import type { WarnedPlace } from './scan';

/** The credentials at one path shape of a file. It is plain data, and holds no part of them. */
export interface SecretWarning {
  readonly selector: string;
  /** What it is and where: `a GitHub token in the response's body`. */
  readonly reason: string;
  readonly places: readonly WarnedPlace[];
  /** A hash of each lasting key, which is too random to be found from that. */
  readonly lastingKeys: readonly string[];
  /** How its recorder is told to filter it. */
  readonly filter?: string | undefined;
}

/** A warning lists this many places, which bounds a report. */
const MOST_PLACES = 1000;

/** The credentials in a file that `allowSecrets` does not name, in the order of the file. */
export function secretWarningsOf(view: View): SecretWarning[] {
  const bySelector = new Map<string, Secret[]>();
  for (const secret of Judge.of(view).secrets.filter((each) => !isAllowed(each))) {
    // A header is one place, however many values it has.
    const { steps } = secret.field.column;
    appendTo(
      bySelector,
      exactly(steps.slice(0, steps.findLastIndex((step) => step !== ANY_ITEM) + 1 || undefined)),
      secret,
    );
  }
  return [...bySelector].map(([selector, secrets]) => {
    const lasting = secrets.filter(({ isLasting }) => isLasting);
    const [first] = [...lasting, ...secrets];
    return {
      selector,
      reason: reasonOf(first, view),
      places: secrets.slice(0, MOST_PLACES).map(({ field, span }) => ({ path: shownPath(field.path), span })),
      lastingKeys: [...new Set(lasting.map(({ value }) => sha256(value)))],
      filter: filterFor(first.field, view.document),
    };
  });
}

/** Whether a warning is new beside those of an earlier version: at a place that had none, or with another lasting key. */
export function newnessAgainst(
  earlier: readonly Pick<SecretWarning, 'selector' | 'lastingKeys'>[],
): (warning: Pick<SecretWarning, 'selector' | 'lastingKeys'>) => boolean {
  const places = new Set(earlier.map(({ selector }) => selector));
  const keys = new Set(earlier.flatMap(({ lastingKeys }) => lastingKeys));
  return ({ selector, lastingKeys }) => !places.has(selector) || lastingKeys.some((key) => !keys.has(key));
}

function reasonOf({ kind, field }: Secret, { sideFiles }: View): string {
  const { part } = field.column;
  const header = part?.endsWith('Headers') ? headerNameOf(field) : undefined;
  const name = shownPath(field.path).findLast((step) => typeof step === 'string');
  const side = sideFiles.pathOf(field.value);
  const isInside = field.column.node === undefined && header === undefined && name !== undefined;
  const words = [
    `${/^(?:[AEIOUaeiou]|npm|xAI|NV)/.test(kind) ? 'an' : 'a'} ${kind}`,
    part && PART_WORDS[part] && `in ${PART_WORDS[part]}`,
    header !== undefined && JSON.stringify(shownPath([header])[0]),
    isInside && `at ${JSON.stringify(name)}`,
    side !== undefined && `(in ${side})`,
  ];
  return words.filter(Boolean).join(' ');
}
