import { appendTo } from '../json/built-value';
import { compareText } from '../json/key-order';
import { type Rule, ruleKey } from '../rules/rule';
import type { View } from '../rules/view';
import { type Need, ruleOf, FileScan, withoutLastItems } from '../scan/file-scan';
import type { Proposal } from '../scan/warning';
import { KINDS } from '../signals/finding';
import { mergedRegex } from '../signals/times-in-text';
import { foldIntoFolders } from './folders';
import { namedAncestor, type ProjectShape, ProjectShapes } from './project-shapes';
import { type Choice, SelectorChoices } from './selector-choices';

/** A generated name or a signature that stands under more names than this gets one rule for the whole file. */
const FEW_NAMES = 3;
/** How much a file in an override adds to the length of a deny-list, where a rule adds 1. */
const COST_OF_A_FILE = 0.5;
const MOST_SHARED_SCOPES = 50;
const ORDER: readonly Rule['kind'][] = ['headers', 'decode', 'mask', 'ids', 'signedUrls', 'patterns'];

/** One kind of rule that some files need at one shape. */
interface Demand extends Pick<Rule, 'kind' | 'regex'> {
  readonly shape: ProjectShape;
  readonly reason: string;
  /** For each file by number, the selectors that are safe in it. */
  readonly files: Map<number, readonly string[]>;
}

/** A selector for a demand, and the files that need it. With no choice, it is fitted to those files. */
interface Selection {
  readonly selector: string;
  readonly demand: Demand;
  readonly choice: Choice | undefined;
  readonly files: ReadonlySet<number>;
}

/** Picks a selector for one file's demand. With none, the file gets its own narrowest. */
type Strategy = (choices: readonly Choice[], file: number) => Choice | undefined;

const isSafeEverywhere = ({ harmed, needsFiles }: Choice): boolean => harmed.size === 0 && !needsFiles;
const widestForFile: Strategy = (choices, file) => choices.find(({ harmed }) => !harmed.has(file));
const widestForProject: Strategy = (choices, file) =>
  choices.find(isSafeEverywhere) ?? choices.find(({ harmed, needsFiles }) => !needsFiles && !harmed.has(file));

/** Merges the warnings of many files into few rules, none of which hides data in any of them. */
export class Proposer {
  private readonly files: string[] = [];
  private readonly shapes = new ProjectShapes();
  /** By regex, or else by kind of rule. */
  private readonly demands = new Map<string, Map<ProjectShape, Demand>>();

  /** Add every fixture, those with no warning too: their data is what keeps a rule narrow. The view is not kept. */
  add(file: string, view: View): void {
    const number = this.files.push(file) - 1;
    const survey = new FileScan(view);
    const find = this.shapes.add(number, survey);
    for (const need of survey.needsOf([...survey.hits.values()].flat())) {
      const { kind, regex, selectors } = need;
      const shape = find(withoutLastItems(need.column));
      const byShape = this.demands.get(regex ?? kind) ?? new Map<ProjectShape, Demand>();
      const demand: Demand = byShape.get(shape) ?? { kind, regex, shape, reason: reasonFor(need), files: new Map() };
      this.demands.set(regex ?? kind, byShape.set(shape, demand));
      demand.files.set(number, [...(demand.files.get(number) ?? []), ...selectors]);
    }
  }

  /** The rules for the whole project, then those for some files. */
  finish(): Proposal[] {
    const regexes = [...this.demands.keys()];
    const byRule = new Map<string, Demand[]>();
    for (const [key, byShape] of this.demands) {
      const merged = mergedRegex(key, regexes);
      for (const demand of byShape.values()) appendTo(byRule, merged, { ...demand, regex: demand.regex && merged });
    }
    const picks = [...byRule.values()].flatMap((demands) => this.meet(demands));
    const scopes = picks.filter(({ choice }) => choice && !isSafeEverywhere(choice)).map(({ files }) => files);
    const widest = scopes.sort((a, b) => b.size - a.size).slice(0, MOST_SHARED_SCOPES);
    return picks
      .map((pick) => this.proposal({ ...pick, files: sharedScope(pick.files, pick.choice?.harmed, widest) }))
      .sort(inReadingOrder);
  }

  /** For each name, takes the shorter of two plans: paths for the whole project, or wide rules for some files. */
  private meet(demands: readonly Demand[]): Selection[] {
    const choices = new SelectorChoices(this.shapes, demands[0]);
    const byName = new Map<string | undefined, Demand[]>();
    for (const demand of demands) appendTo(byName, namedAncestor(demand.shape).key, demand);
    const isWidespread =
      byName.size > FEW_NAMES &&
      [KINDS['generated-name'], KINDS['signed-url']].some((reason) => reason === demands[0].reason);
    const choicesFor = ({ shape }: Demand): Choice[] => [
      ...(isWidespread ? [choices.everything()] : []),
      ...choices.for(shape),
    ];
    return (isWidespread ? [demands] : [...byName.values()]).flatMap((named) => {
      const [general, scoped] = [widestForProject, widestForFile].map((strategy) => plan(named, choicesFor, strategy));
      return this.lengthOf(scoped) + 1 < this.lengthOf(general) ? scoped : general;
    });
  }

  private lengthOf(picks: readonly Selection[]): number {
    return picks.reduce((sum, pick) => sum + 1 + (this.proposal(pick).files?.length ?? 0) * COST_OF_A_FILE, 0);
  }

  private proposal({ selector, demand, choice, files }: Selection): Proposal {
    const proposal = { rule: ruleOf(demand, selector), reason: demand.reason };
    if (choice && isSafeEverywhere(choice)) return proposal;
    const paths = (numbers: ReadonlySet<number>): string[] => [...numbers].map((number) => this.files[number]);
    const mayFold = choice && !choice.needsFiles;
    return {
      ...proposal,
      files: mayFold ? foldIntoFolders(paths(files), paths(choice.harmed)) : paths(files).sort(compareText),
    };
  }
}

function plan(demands: readonly Demand[], choicesFor: (demand: Demand) => Choice[], strategy: Strategy): Selection[] {
  const picks = new Map<string, Selection & { readonly files: Set<number> }>();
  for (const demand of demands) {
    const choices = choicesFor(demand);
    for (const [file, own] of demand.files) {
      const choice = strategy(choices, file);
      for (const selector of choice ? [choice.selector] : own) {
        const pick = picks.get(selector) ?? { selector, demand, choice, files: new Set<number>() };
        picks.set(selector, pick);
        pick.files.add(file);
      }
    }
  }
  return [...picks.values()];
}

/** A rule joins the first override that lists all its files and none that it would harm, so few lists are written. */
function sharedScope(
  files: ReadonlySet<number>,
  harmed: ReadonlySet<number> | undefined,
  scopes: readonly ReadonlySet<number>[],
): ReadonlySet<number> {
  const fits = (scope: ReadonlySet<number>): boolean =>
    [...files].every((file) => scope.has(file)) && [...scope].every((file) => harmed?.has(file) === false);
  return scopes.find(fits) ?? files;
}

function reasonFor({ kind, finding }: Need): string {
  if (!finding) return kind === 'headers' ? 'HTTP headers' : 'encoded body';
  return KINDS[finding.target && kind === 'ids' ? 'created-id' : finding.kind];
}

function inReadingOrder(a: Proposal, b: Proposal): number {
  return (
    compareLists(a.files ?? [], b.files ?? []) ||
    ORDER.indexOf(a.rule.kind) - ORDER.indexOf(b.rule.kind) ||
    compareText(a.reason, b.reason) ||
    compareText(ruleKey(a.rule), ruleKey(b.rule))
  );
}

function compareLists(a: readonly string[], b: readonly string[]): number {
  const differs = a.findIndex((file, index) => file !== b[index]);
  return differs < 0 || differs >= b.length ? a.length - b.length : compareText(a[differs], b[differs]);
}
