import { type Contracts, kindOf, kindsIn, type Wanted } from '../contract/breaks';
import { addContract, contractOf, standsAlone } from '../contract/contract';
import { isNamedKind } from '../contract/shape';
import type { Comparison } from '../diff/compare';
import { DEFAULT_LIMITS, type Difference, type Limits, type Place } from '../diff/place';
import { fingerprintDocument } from '../fingerprint/fingerprint';
import { fileBytesOf, rangesIn, spanOf } from '../json/spans';
import type { Path } from '../json/value';
import type { Tolerance } from '../rules/rule';
import type { View } from '../rules/view';
import { exactly, fieldOf, pathShapeOf, shownPath } from '../text/path-shapes';
import type { Change, Explanation, FileOutcome } from './change';
import { Grouping } from './grouping';
import { ofCause } from './impact/assessment';
import type { Newcomers } from './impact/bodies';
import type { ChangeCause } from './impact/causes';
import { contradictions, fieldOfSteps } from './impact/verdicts';
import { forEachJudged, newRuleFinder } from './judged-changes';
import { type Judged, type Noted, NotedChange } from './noted-change';
import { AGAINST_CONTRACT, showChange } from './shown-change';

/** A log's line must stay short, and `stats` only shows the paths that change most. */
const MOST_SHAPES = 200;

const NOWHERE: Place = { parent: undefined, step: undefined, name: '', before: undefined, after: undefined };

/** What else is known of a file that is compared. */
export interface FileContext {
  readonly movedFrom?: string | undefined;
  /** Both versions under the rules that the earlier one had, where those are other rules. Only what both hide is hidden. */
  readonly underEarlierRules?: readonly [before: View, after: View] | undefined;
  /** Is shown each change under today's rules, with the key of its group. */
  readonly onChange?: ((judged: Judged, groupKey: string) => void) | undefined;
}

/** What comparing one file under today's rules found. */
export interface FileComparison extends Comparison, Pick<FileOutcome, 'counts'> {
  readonly tolerances: readonly Tolerance[];
  /** The shapes of the first paths that changed. They hold no value. */
  readonly changedPaths: readonly string[];
  /** The side files that hold a change. */
  readonly changedSideFiles: readonly string[];
  /** How many more changes the earlier rules show. */
  readonly hidden: number;
}

/** One file's comparison as plain data, with each change that could be listed. */
export interface FileNotes {
  readonly outcome: FileOutcome;
  readonly comparison: FileComparison;
  readonly changes: readonly (readonly [Noted, Change | undefined])[];
  readonly contracts: Contracts;
  readonly arrivals: readonly Arrival[];
}

/** Newcomers, with the change that lists the first of them. */
type Arrival = readonly [Newcomers, Change];

/** Adds to the contracts what other fixtures show of some answers. */
export type RestOfSuite = (wanted: Wanted, contracts: Contracts) => void;

/** Explains the changes across some files, one file at a time. It keeps no document. */
export class Explainer {
  private readonly limits: Limits;
  private readonly grouping: Grouping;
  private readonly files: FileOutcome[] = [];
  private readonly contracts: Contracts = { accepted: {}, present: {} };
  private readonly arrivals: Arrival[] = [];
  private noted: [Noted, Change | undefined][] | undefined = undefined;

  constructor(limits: Partial<Limits> = {}) {
    this.limits = { ...DEFAULT_LIMITS, ...limits };
    this.grouping = new Grouping(this.limits);
  }

  /** Compares one file's two versions. */
  add(
    file: string,
    before: View,
    after: View,
    { movedFrom, underEarlierRules, onChange }: FileContext = {},
  ): FileComparison {
    const counts = noChanges();
    const listed: Change[] = [];
    const seen = new Set<string>();
    const shapes = new Set<string>();
    const sideFiles = new Set<string | undefined>();
    const tolerances = new Set<Tolerance>();
    const firsts = new Map<Path, Judged>();
    let hasClaims = false as boolean;
    const take = (judged: Judged): string => {
      const { key, change } = this.group(file, judged);
      if (change?.span) listed.push(change);
      hasClaims ||= judged.assessment.claim !== undefined;
      return key;
    };
    const { newcomers, ...comparison } = forEachJudged(
      file,
      before,
      after,
      this.limits,
      (judged) => {
        const { op, path, place } = judged.difference;
        sideFiles.add(after.sideFiles.pathOf((place.after ?? place.parent?.after ?? after.root).value));
        counts[op]++;
        if (op === 'added' && !judged.noise) firsts.set(path, judged);
        if (underEarlierRules) seen.add(JSON.stringify(path));
        if (shapes.size < MOST_SHAPES) shapes.add(exactly(pathShapeOf(path)));
        const key = take(judged);
        onChange?.(judged, key);
      },
      (_, tolerance) => tolerances.add(tolerance),
    );
    const own = { ...counts };
    let hidden = 0;
    if (underEarlierRules) {
      let ruleHiding: ((difference: Difference) => string) | undefined;
      forEachJudged(file, ...underEarlierRules, this.limits, (judged) => {
        const { difference } = judged;
        if (seen.has(JSON.stringify(difference.path))) return;
        ruleHiding ??= newRuleFinder([before, after], underEarlierRules[1].rules);
        hidden++;
        counts[difference.op]++;
        take({ ...judged, hiddenBy: ruleHiding(difference) });
      });
    }
    const note = comparison.equal && hidden === 0 ? whyEqual(before, after, comparison) : undefined;
    const { method, toleratedCount: tolerated } = comparison;
    this.files.push({
      file,
      ...(movedFrom !== undefined && { movedFrom }),
      method,
      counts,
      ...(note && { note }),
      ...(tolerated > 0 && { tolerated }),
    });
    for (const each of newcomers) {
      const judged = firsts.get(each.path);
      if (!judged) continue;
      const { exchange, status, difference } = judged;
      const change = {
        file,
        path: each.path,
        ...(exchange !== undefined && { exchange, status }),
        span: spanOf(difference.place.after ?? after.root),
      };
      listed.push(change);
      this.arrivals.push([each, change]);
    }
    const isOfUse = hasClaims || newcomers.length > 0 || !standsAlone(before) || !standsAlone(after);
    if ((!comparison.equal || hidden > 0) && isOfUse) this.addSamples(file, before, after);
    locate(listed, after);
    return {
      ...comparison,
      counts: own,
      tolerances: [...tolerances],
      changedPaths: [...shapes],
      changedSideFiles: [...sideFiles].flatMap((path) => path ?? []),
      hidden,
    };
  }

  /** Compares its only file, for another explainer to `take`. That one would list no change that this one does not. */
  explainAlone(file: string, before: View, after: View): FileNotes | undefined {
    const changes = (this.noted = []);
    const comparison = this.add(file, before, after);
    return comparison.equal || !this.grouping.hasRoomFor(0)
      ? undefined
      : { outcome: this.files[0], comparison, changes, contracts: this.contracts, arrivals: this.arrivals };
  }

  /** Does what `add` would have done, unless so many changes are listed that some must make room. */
  take({ outcome, comparison, changes, contracts, arrivals }: FileNotes): FileComparison | undefined {
    if (!this.grouping.hasRoomFor(changes.length)) return undefined;
    for (const [noted, shown] of changes) this.grouping.add(outcome.file, noted, () => shown);
    this.files.push(outcome);
    for (const side of ['accepted', 'present'] as const) addContract(this.contracts[side], contracts[side]);
    for (const arrival of arrivals) this.arrivals.push(arrival);
    return comparison;
  }

  /** Takes a file that only one side has. */
  addLone(file: string, op: 'added' | 'removed', view: View | undefined): void {
    const place = { ...NOWHERE, [op === 'removed' ? 'before' : 'after']: view?.root };
    const change = this.addWhole(file, { op, path: [], place }, `fixture-${op}`, `fixture ${op}`, 'aligned');
    if (!view) return;
    if (change?.span) locate([change], view);
    if (standsAlone(view)) return;
    const contract = contractOf(view, file);
    addContract(this.contracts[op === 'added' ? 'present' : 'accepted'], contract);
    if (op === 'removed') return;
    for (const [answers, { endpoint, statusClass, body }] of Object.entries(contract))
      this.arrivals.push([
        { answers, steps: [], path: [], shape: body },
        { file, path: [], ...(statusClass && { exchange: endpoint }) },
      ]);
  }

  /** Takes a file whose name changed, where that is a change. */
  addRename(file: string, movedFrom: string): void {
    const difference = { op: 'moved', path: [], place: NOWHERE } as const;
    const { change } = this.group(file, {
      difference,
      assessment: ofCause(difference, 'fixture-renamed', 'fixture', 'fixture renamed'),
    });
    if (change) Object.assign(change, { note: `from ${movedFrom}` });
  }

  /** Takes a file whose versions were too large to hold, and of which only the fingerprints were compared. */
  addByFingerprint(file: string, equal: boolean): void {
    if (equal) this.files.push({ file, method: 'fingerprint', counts: noChanges() });
    else
      this.addWhole(
        file,
        { op: 'changed', path: [], place: NOWHERE, cause: 'limit' },
        'value-changed',
        'fixture changed',
        'fingerprint',
      );
  }

  /** `rest` is asked only if some change takes the contract to judge. */
  finish(rest?: RestOfSuite): Explanation {
    const { claims } = this.grouping;
    const answers = new Set([...claims, ...this.arrivals.map(([newcomers]) => newcomers)].map((each) => each.answers));
    const possible = this.arrivals.flatMap(([{ shape, steps }]) => [
      ...steps,
      ...kindsIn({ '': { body: shape } }).keys(),
    ]);
    const kinds = new Set([...claims.flatMap((claim) => kindOf(claim) ?? []), ...possible.filter(isNamedKind)]);
    if (answers.size > 0) rest?.({ answers, kinds }, this.contracts);
    this.addContradictions();
    const groups = this.grouping.finish(this.contracts);
    const truncated = groups.some(({ count, changes }) => changes.length < count);
    return { equal: groups.length === 0, truncated, groups, files: [...this.files] };
  }

  private addSamples(file: string, before: View, after: View): void {
    addContract(this.contracts.accepted, contractOf(before, file));
    addContract(this.contracts.present, contractOf(after, file));
  }

  /** Lists what only the contract shows of the records and answers that came. */
  private addContradictions(): void {
    for (const [newcomers, change] of this.arrivals.splice(0)) {
      for (const [path, assessment, { cause, answers, steps, now }] of contradictions(newcomers, this.contracts)) {
        // All of a new answer is added, and has been listed so.
        if (assessment.impact !== 'breaking' && newcomers.steps.length === 0) continue;
        const noted = { assessment, op: assessment.op, exchange: change.exchange, selector: assessment.anyDepth };
        const shown = {
          ...change,
          path: shownPath(path),
          ...(change.exchange && { field: fieldOfSteps(steps) }),
          note: AGAINST_CONTRACT,
          claim: { cause, answers, steps, now },
        };
        this.grouping.add(change.file, noted, () => shown);
      }
    }
  }

  private group(file: string, judged: Judged): ReturnType<Grouping['add']> {
    const noted = new NotedChange(judged);
    const added = this.grouping.add(file, noted, () => {
      const { difference, status, depth } = judged;
      const field = depth === undefined ? '' : fieldOf(difference.path.slice(depth));
      return { ...showChange(file, difference), ...(status !== undefined && { status }), ...(field && { field }) };
    });
    this.noted?.push([noted.plain, added.change]);
    return added;
  }

  private addWhole(
    file: string,
    difference: Difference,
    cause: ChangeCause,
    title: string,
    method: FileOutcome['method'],
  ): Change | undefined {
    this.files.push({ file, method, counts: { ...noChanges(), [difference.op]: 1 } });
    return this.group(file, { difference, assessment: ofCause(difference, cause, 'fixture', title) }).change;
  }
}

function noChanges(): Record<Difference['op'], number> {
  return { removed: 0, retyped: 0, added: 0, changed: 0, moved: 0 };
}

/** Gives changes their lines and columns. */
function locate(changes: readonly Change[], { document }: View): void {
  if (changes.length === 0) return;
  const starts = changes.map(({ span }) => ({ start: span?.start ?? 0, end: (span?.start ?? 0) + 1 }));
  rangesIn(document, starts).forEach(({ start }, at) => Object.assign(changes[at], start));
}

function whyEqual(
  { document: before, rules }: View,
  { document: after, sideFiles }: View,
  { toleratedCount }: Comparison,
): string | undefined {
  if (toleratedCount > 0) return 'numbers moved, but within their tolerance';
  if (fileBytesOf(before).equals(fileBytesOf(after))) return undefined;
  const sameData =
    rules.start.reach === 0 ||
    (sideFiles.found.length === 0 && fingerprintDocument(before) === fingerprintDocument(after));
  return sameData ? 'only spelling or key order differs' : 'only noise that the rules cover differs';
}
