import { nameStep } from '../json/paths';
import type { Rule } from '../rules/rule';
import { nameSelector } from '../rules/selector';
import { hazardOf } from '../signals/times-in-text';
import {
  type AnyItem,
  namedAncestor,
  type ProjectShape,
  type ProjectShapes,
  type Stake,
  type Step,
} from './project-shapes';

/** Names that any later fixture may use for data, so that a rule for the whole project says where they stand. */
const COMMON_NAMES = new Set(
  (
    '_id id uuid uid key name value values time date age url text data string content response request duration ' +
    'wait send receive connect connection used reset remaining token sha initial equalto exactmatch signature'
  ).split(' '),
);
const LONGEST_TAIL = 4;
const STAKES: Partial<Record<Rule['kind'], readonly Stake[]>> = {
  mask: ['data', 'ids'],
  ids: ['data'],
  headers: ['list', 'cover'],
  decode: ['cover'],
};

/** A selector that would serve, with the files in which it would do harm. */
export interface Choice {
  readonly selector: string;
  readonly harmed: ReadonlySet<number>;
  /** Whether it is too wide for fixtures that nobody has seen yet. */
  readonly needsFiles: boolean;
}

/** The selectors by which one kind of rule can reach a shape. */
export class SelectorChoices {
  private readonly stakes: readonly Stake[];
  private readonly known = new Map<string, Choice>();

  constructor(
    private readonly shapes: ProjectShapes,
    private readonly rule: Pick<Rule, 'kind' | 'regex'>,
  ) {
    this.stakes = rule.regex === undefined ? (STAKES[rule.kind] ?? []) : [`/${hazardOf(rule.regex)}`];
  }

  /** The whole file. */
  everything(): Choice {
    return this.choice(
      () => '$',
      () => [this.shapes.top],
    );
  }

  /** Widest first: the bare name, longer and longer endings of the path, then all of it. */
  for(shape: ProjectShape): Choice[] {
    // A rule that hides reaches a list's items from the list; one that opens does not.
    const { steps } = this.rule.kind === 'headers' || this.rule.kind === 'decode' ? shape : namedAncestor(shape);
    const choices: Choice[] = [];
    for (let length = 1; length <= Math.min(steps.length, LONGEST_TAIL); length++) {
      const tail = steps.slice(-length);
      const [first] = tail;
      if (first === undefined) continue;
      const selector = (anyItem: AnyItem): string =>
        length === 1 ? nameSelector(first) : `$..${spell(tail, anyItem).replace(/^\./, '')}`;
      const isCommon = length === 1 && COMMON_NAMES.has(first.toLowerCase());
      choices.push(this.choice(selector, (anyItem) => this.shapes.endingIn(tail, anyItem), isCommon));
    }
    const whole = (anyItem: AnyItem): string => `$${spell(shape.steps, anyItem)}`;
    return [...choices, this.choice(whole, (anyItem) => this.shapes.at(shape.steps, anyItem))];
  }

  /** The familiar `[*]` is used wherever it takes no more than `[:]` would. */
  private choice(
    spelt: (anyItem: AnyItem) => string,
    taken: (anyItem: AnyItem) => readonly ProjectShape[],
    needsFiles = false,
  ): Choice {
    const plain = spelt('[*]');
    let choice = this.known.get(plain);
    if (choice) return choice;
    const shapes = taken('[:]');
    const strict = spelt('[:]');
    const selector = strict !== plain && taken('[*]').length > shapes.length ? strict : plain;
    const harmed = new Set(this.stakes.length > 0 ? this.shapes.unlisted : []);
    for (const { stakes } of shapes)
      for (const stake of this.stakes) stakes.get(stake)?.forEach((file) => harmed.add(file));
    this.known.set(plain, (choice = { selector, harmed, needsFiles }));
    return choice;
  }
}

function spell(steps: readonly Step[], anyItem: AnyItem): string {
  return steps.map((step) => (step === undefined ? anyItem : nameStep(step))).join('');
}
