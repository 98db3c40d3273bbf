import type { Contracts, Wanted } from '../../core/contract/breaks';
import { addContract, contractOf } from '../../core/contract/contract';
import type { Limits } from '../../core/diff/place';
import { type ChangeGroup, type Explanation, groupsByFile } from '../../core/explain/change';
import { Explainer, type FileComparison } from '../../core/explain/explainer';
import { collectInto, foldedKeys, type GroupedChange } from '../../core/propose/evidence';
import { hidingListed, type TriedFile, triedFile, triedOnChanges } from '../../core/propose/offer-trial';
import type { Offer, PlanLimits, Proposal } from '../../core/propose/plan';
import { Planner } from '../../core/propose/planner';
import type { RuleSet } from '../../core/rules/rule-set';
import type { View } from '../../core/rules/view';
import { offersForGroups, type ProjectPlan, spareNamesOf } from '../deny-list/addition';
import { discover } from '../fixtures/discovery';
import { type Progress, unlessUnreadable } from '../host';
import { forEachView, type Project } from '../project';
import { addRestOfSuite, hasWanted } from './rest-of-suite';
import type { Verdict } from './verdict';

/** Changed fixtures are held until their offers are tried, so this bounds memory. */
const MOST_BYTES_TO_TRY = 512 * 1024 * 1024;

/** What a project's changed fixtures have shown. */
interface Evidence {
  readonly planner: Planner;
  readonly seen: Set<string>;
  readonly files: TriedFile[];
}

/** A fixture whose two versions are compared. */
export interface Compared {
  readonly project: Project;
  /** From the project's folder. */
  readonly path: string;
  /** As reports name it. */
  readonly name: string;
  readonly movedFrom?: string | undefined;
  /** The rules that its earlier version had, where those are others. */
  readonly earlierRules?: RuleSet | undefined;
}

/** Explains the changes of a run, across projects. With `learns`, it also keeps the evidence for new rules. */
export class Comparer {
  readonly explainer: Explainer;
  private readonly planners = new Map<Project, Evidence>();
  /** The projects whose locks say what was accepted, each with the fixtures that the explainer has been shown. */
  private readonly suites = new Map<Project, Set<string>>();
  private readonly equals: (readonly [view: () => View, wasRecordedAgain: boolean])[] = [];
  private heldBytes = 0;
  /** Counting a file's data takes longer than its diff, so the last one's waits until a rule is wanted. */
  private countLast: (() => void) | undefined;
  private finished: Explanation | undefined;

  constructor(
    readonly learns = false,
    readonly limits: Partial<Limits> = {},
  ) {
    this.explainer = new Explainer(limits);
  }

  /** What was compared so far. Ask once all files are in: whether a change is folded depends on the others. */
  get explanation(): Explanation {
    return (this.finished ??= this.explainer.finish((wanted, contracts) => this.addRest(wanted, contracts)));
  }

  /** Notes a fixture that the explainer is shown against the lock. Those that it is not shown count by their entries. */
  noteAgainstLock(project: Project, path: string): void {
    this.suites.set(project, (this.suites.get(project) ?? new Set<string>()).add(path));
  }

  /** Notes a fixture whose content did not change, for the contract to read if it must. */
  noteEqual(view: () => View, wasRecordedAgain: boolean): void {
    this.equals.push([view, wasRecordedAgain]);
  }

  compare({ project, path, name, movedFrom, earlierRules }: Compared, before: View, after: View): FileComparison {
    this.catchUp();
    const changes: GroupedChange[] = [];
    const comparison = this.explainer.add(name, before, after, {
      movedFrom,
      underEarlierRules: earlierRules && [before.under(earlierRules), after.under(earlierRules)],
      onChange: this.learns ? collectInto(changes) : undefined,
    });
    if (changes.length === 0) return comparison;
    const evidence: Evidence = this.planners.get(project) ?? {
      planner: new Planner('changes'),
      seen: new Set(),
      files: [],
    };
    this.planners.set(project, evidence);
    evidence.seen.add(path);
    this.heldBytes += before.document.bytes.length + after.document.bytes.length;
    if (this.heldBytes <= MOST_BYTES_TO_TRY) evidence.files.push(triedFile(path, before, after, changes));
    this.countLast = (): void => evidence.planner.add(path, after, changes);
    return comparison;
  }

  /** The verdicts with their impacts. One whose changes were not all told apart has none. */
  withImpacts(verdicts: readonly Verdict[]): Verdict[] {
    const groups = groupsByFile(this.explanation);
    return verdicts.map((verdict) => {
      const own =
        verdict.method === 'fingerprint' || verdict.note !== undefined
          ? undefined
          : groups.get(verdict.movedTo ?? verdict.path);
      if (!own) return verdict;
      return {
        ...verdict,
        impacts: [...new Set(own.map(({ impact }) => impact))],
        causes: [...new Set(own.map(({ cause }) => cause))],
      };
    });
  }

  /** The rules that would cover the fold in each project, checked against all of its fixtures and then tried. */
  plans(limits: Partial<PlanLimits> = {}, progress?: Progress): ProjectPlan[] {
    const folded = foldedKeys(this.explanation.groups);
    if (folded.size === 0) return [];
    this.catchUp();
    return [...this.planners].map(([project, { planner, seen, files }]) => {
      const rest = discover(project).paths.filter((path) => !seen.has(path));
      for (const path of rest) seen.add(path);
      forEachView(project, rest, (path, view) => planner.add(path, view), progress);
      const plan = planner.finish({ spareNames: spareNamesOf(project, 'changes'), ...limits }, folded);
      return { project, ...triedOnChanges(plan, files, folded) };
    });
  }

  /** What is on offer for each group in the fold; nothing unless it `learns`. */
  offers(progress?: Progress): Map<ChangeGroup, Offer> {
    return offersForGroups(this.plans({}, progress), this.learns ? this.explanation.groups : []);
  }

  /** Those of some other proposals that would hide a listed change; none unless it `learns`. */
  harmfulAmong(project: Project, proposals: readonly Proposal[]): Set<Proposal> {
    return hidingListed(proposals, this.planners.get(project)?.files ?? [], foldedKeys(this.explanation.groups));
  }

  private addRest(wanted: Wanted, contracts: Contracts): void {
    for (const [project, seen] of this.suites) addRestOfSuite(project, seen, wanted, contracts);
    for (const [read, wasRecordedAgain] of this.equals) {
      const view = unlessUnreadable(read);
      if (!view || !hasWanted(wanted, { view: () => view })) continue;
      const contract = contractOf(view, '');
      addContract(contracts.accepted, contract);
      if (wasRecordedAgain) addContract(contracts.present, contract);
    }
  }

  private catchUp(): void {
    const count = this.countLast;
    this.countLast = undefined;
    count?.();
  }
}
