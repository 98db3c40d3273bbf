import { compareText } from '../json/key-order';
import { type Rule, ruleKey } from '../rules/rule';
import { nameSelector } from '../rules/selector';
import type { View } from '../rules/view';
import { foldIntoFolders } from './folders';
import { KINDS } from './finding';
import { namedAncestor, type ProjectShape, ProjectShapes, type Stake } from './project-shapes';
import { Survey, withoutLastItems } from './survey';
import type { Proposal } from './warning';

/** Names that any later fixture may use for data, so that a rule on one says where it stands. */
const COMMON_NAME = /^(?:_?id|uuid|uid|key|name|value|values|time|date|age|url|text|data|string|content|response|request|duration|wait|send|receive|connect|connection|used|reset|remaining|token|sha|initial)$/i;
const LONGEST_TAIL = 4;
/** A pattern or `signedUrls` that is needed under more names than this goes on the whole file. */
const FEW_NAMES = 3;
const ORDER: readonly Rule['kind'][] = ['headers', 'decode', 'mask', 'ids', 'signedUrls', 'patterns'];

/** One kind of rule that some files need at one shape. */
interface Demand {
  readonly kind: Rule['kind'];
  readonly regex: string | undefined;
  readonly shape: ProjectShape;
  readonly reason: string;
  /** For each file by number, the selectors that are safe in it. */
  readonly files: Map<number, Set<string>>;
}

/** A selector that would serve a demand, with the files in which it would do harm. */
interface Choice {
  readonly selector: string;
  readonly harmed: ReadonlySet<number>;
}

/** Merges the warnings of many files into few rules, none of which hides data in any of them. */
export class Proposer {
  private readonly files: string[] = [];
  private readonly shapes = new ProjectShapes();
  private readonly demands = new Map<string, Map<ProjectShape, Demand>>();
  private readonly choices = new Map<string, Choice>();

  /** Add every fixture, those with no warning too: their data is what keeps a rule narrow. The view is not kept. */
  add(file: string, view: View): void {
    const number = this.files.push(file) - 1;
    const survey = new Survey(view);
    const find = this.shapes.add(number, survey);
    for (const hits of survey.hits.values()) {
      for (const { kind, regex, selectors, finding, shape: own } of survey.needsOf(hits)) {
        const shape = find(withoutLastItems(own));
        const byShape = this.demands.get(regex ?? kind) ?? new Map<ProjectShape, Demand>();
        const reason = finding ? KINDS[finding.target ? targetKind(kind) : finding.kind] : kind === 'headers' ? 'HTTP headers' : 'encoded body';
        const demand = byShape.get(shape) ?? { kind, regex, shape, reason, files: new Map<number, Set<string>>() };
        this.demands.set(regex ?? kind, byShape.set(shape, demand));
        demand.files.set(number, new Set([...(demand.files.get(number) ?? []), ...selectors]));
      }
    }
  }

  /** The rules for the whole project, then those for some files. */
  finish(): Proposal[] {
    this.choices.clear();
    const chosen = new Map<string, { rule: Rule; reason: string; files: Set<number>; harmed: ReadonlySet<number> | undefined }>();
    for (const byShape of this.demands.values()) {
      const isWidespread = new Set([...byShape.keys()].map((shape) => namedAncestor(shape).key)).size > FEW_NAMES;
      for (const demand of byShape.values()) {
        const { kind, regex, reason } = demand;
        const choices = this.choicesFor(demand, isWidespread);
        const everywhere = choices.find(({ harmed }) => harmed.size === 0);
        for (const [file, own] of demand.files) {
          const choice = everywhere ?? choices.find(({ harmed }) => !harmed.has(file));
          for (const selector of choice ? [choice.selector] : own) {
            const rule: Rule = regex === undefined ? { kind, selector } : { kind, selector, regex };
            const entry = chosen.get(ruleKey(rule)) ?? { rule, reason, files: new Set<number>(), harmed: choice?.harmed };
            chosen.set(ruleKey(rule), entry);
            entry.files.add(file);
          }
        }
      }
    }
    const proposals = [...chosen.values()].map(({ rule, reason, files, harmed }): Proposal => {
      if (harmed?.size === 0) return { rule, reason };
      const paths = (numbers: Iterable<number>): string[] => [...numbers].map((number) => this.files[number]);
      return { rule, reason, files: harmed ? foldIntoFolders(paths(files), paths(harmed)) : paths(files).sort(compareText) };
    });
    return proposals.sort(inReadingOrder);
  }

  /** Widest first. */
  private choicesFor({ kind, regex, shape }: Demand, isWidespread: boolean): Choice[] {
    const stakes = stakesOf(kind, regex);
    const choose = (selector: string, shapes: () => readonly ProjectShape[]): Choice => {
      const key = `${regex ?? kind} ${selector}`;
      const choice = this.choices.get(key) ?? { selector, harmed: this.harmedAt(shapes(), stakes) };
      this.choices.set(key, choice);
      return choice;
    };
    const choices: Choice[] = [];
    if (isWidespread && (kind === 'patterns' || kind === 'signedUrls')) choices.push(choose('$', () => [this.shapes.top]));
    const named = namedAncestor(shape);
    const opens = kind === 'headers' || kind === 'decode';
    const start = opens ? shape : named;
    let tail = '';
    for (let at = start, length = 1; at.parent && length <= LONGEST_TAIL; at = at.parent, length++) {
      tail = at.step + tail;
      if (at.key === undefined || (at === named && COMMON_NAME.test(at.key))) continue;
      const selector = length === 1 ? nameSelector(at.key) : `$..${tail.replace(/^\./, '')}`;
      choices.push(choose(selector, () => this.shapes.matching(start, length)));
    }
    return [...choices, choose(shape.selector, () => withWildcards(shape))];
  }

  private harmedAt(shapes: readonly ProjectShape[], stakes: readonly Stake[]): Set<number> {
    const harmed = new Set(stakes.length > 0 ? this.shapes.unlisted : []);
    for (const shape of shapes) for (const stake of stakes) for (const file of shape.stakes.get(stake) ?? []) harmed.add(file);
    return harmed;
  }
}

function targetKind(kind: Rule['kind']): keyof typeof KINDS {
  return kind === 'ids' ? 'created-id' : 'timestamp';
}

function stakesOf(kind: Rule['kind'], regex: string | undefined): Stake[] {
  if (regex !== undefined) return [`/${regex}`];
  const stakes: Partial<Record<Rule['kind'], Stake[]>> = {
    mask: ['data', 'ids'],
    ids: ['data'],
    headers: ['list', 'cover'],
    decode: ['cover'],
  };
  return stakes[kind] ?? [];
}

/** The shapes that a shape's own selector takes, since `[*]` takes an object's members too. */
function withWildcards(shape: ProjectShape): ProjectShape[] {
  const { parent, key } = shape;
  if (!parent) return [shape];
  return withWildcards(parent).flatMap(({ children }) => (key === undefined ? [...children.values()] : (children.get(key) ?? [])));
}

function inReadingOrder(a: Proposal, b: Proposal): number {
  return (
    compareText(a.files?.join() ?? '', b.files?.join() ?? '') ||
    ORDER.indexOf(a.rule.kind) - ORDER.indexOf(b.rule.kind) ||
    compareText(a.reason, b.reason) ||
    compareText(ruleKey(a.rule), ruleKey(b.rule))
  );
}
