import type { Side } from '../../core/diff/likeness';
import { pairRenamed, type Portrait, portraitOf } from '../../core/diff/renamed-files';
import { oncePerObject } from '../../core/json/collections';
import { LimitError } from '../../core/json/input';
import { ruleKey } from '../../core/rules/kinds';
import { type Impact, IMPACTS } from '../../core/rules/rule';
import type { RuleSet } from '../../core/rules/rule-set';
import type { View } from '../../core/rules/view';
import { checkPart } from '../check/check';
import type { Compared, Comparer } from '../check/comparer';
import { pairWithAccepted, projectJudging } from '../check/pairing';
import { passes } from '../check/verdict';
import {
  fingerprintFile,
  type FixtureFile,
  isTooLongToHold,
  toleranceMayApply,
  viewOfFile,
} from '../fixtures/fixture-file';
import type { FileSecret } from '../fixtures/reading';
import type { Selected, Selection } from '../fixtures/selection';
import { counting, type Problem, problemWith, type Progress, toProblem, unlessUnreadable, withFile } from '../host';
import type { Workspace } from '../project';
import { secretsSince } from '../secrets/new-secrets';

/** Two versions of one file, both under the new one's rules. A side is absent where the file is. */
export interface Versions extends Compared {
  /** The new version's file, or where it would be. */
  readonly file: string;
  /** Each throws a `ProblemError` for a side that cannot be read. */
  readonly before: (() => View) | undefined;
  readonly after: (() => View) | undefined;
  /** Both as files, where they may be too long to hold. */
  readonly files?: readonly [FixtureFile, FixtureFile] | undefined;
  /** Whether its new name is a change of its own. */
  readonly isRenamed?: boolean;
  readonly failOn?: readonly Impact[];
  /** Whether the earlier version is the one that the lock stands for. */
  readonly isAgainstLock?: boolean;
}

/** One side of a pair. `source` names it in a problem. */
export function sideOf(fixture: FixtureFile, source = fixture.file): () => View {
  return () => withFile(source, () => viewOfFile(fixture));
}

/** Joins the files that only one side has, where one is the other under a new name. */
export function* withRenames(
  all: Iterable<Versions>,
  isGenerated: (from: Versions, to: Versions) => boolean,
): Generator<Versions> {
  const lone = new Map<string, Versions>();
  for (const versions of all) {
    if (versions.before && versions.after) yield versions;
    else lone.set(versions.name, versions);
  }
  const isMixed = new Set([...lone.values()].map(({ before }) => !before)).size > 1;
  const portraits = (side: Side): Portrait[] =>
    [...lone.values()].flatMap(
      ({ name, [side]: view }) => (view && unlessUnreadable(() => portraitOf(name, view()))) ?? [],
    );
  const renames = isMixed ? pairRenamed(portraits('before'), portraits('after')) : [];
  for (const [newName, oldName] of renames) {
    const [from, to] = [lone.get(oldName), lone.get(newName)];
    const [before, after] = [from?.before, to?.after];
    if (!from || !to || !before || !after) continue;
    lone.delete(oldName);
    lone.set(newName, {
      ...to,
      before: () => before().under(to.project.rulesFor(to.path)),
      earlierRules: otherRules(from.earlierRules ?? from.project.rulesFor(from.path), to.project.rulesFor(to.path)),
      movedFrom: oldName,
      isRenamed: !isGenerated(from, to),
    });
  }
  yield* lone.values();
}

const keyOfRules = oncePerObject(({ rules, ownSchemes }: RuleSet) =>
  JSON.stringify([rules.map(ruleKey).sort(), ownSchemes]),
);

/** The earlier rules, unless they are today's. */
export function otherRules(earlier: RuleSet, today: RuleSet): RuleSet | undefined {
  return keyOfRules(earlier) === keyOfRules(today) ? undefined : earlier;
}

/** Hands each pair to `use`; `problems` takes those that cannot be read, and the rest go on. */
export function forEachPair(pairs: Iterable<Versions>, problems: Problem[], use: (pair: Versions) => void): void {
  for (const pair of pairs) {
    try {
      use(pair);
    } catch (error) {
      problems.push(toProblem(pair.file, error));
    }
  }
}

/** Gives every change in these pairs to a comparer, and says whether any fails. `secrets` takes those of changed files. */
export function explainPairs(
  comparer: Comparer,
  pairs: Iterable<Versions>,
  problems: Problem[],
  {
    failOn,
    secrets,
  }: { readonly failOn?: readonly Impact[] | undefined; readonly secrets?: FileSecret[] | undefined } = {},
): boolean {
  const { explainer } = comparer;
  const gates = new Map<string, readonly Impact[]>();
  forEachPair(pairs, problems, (pair) => {
    const { name, before, after, files, movedFrom, project, path } = pair;
    // As in `check`, a file that cannot be explained always fails.
    let isExplained = !files?.some(isTooLongToHold);
    if (pair.isAgainstLock) comparer.noteAgainstLock(project, path);
    if (files && !isExplained) explainer.addByFingerprint(name, streamsMatch(files));
    else if (before && after) {
      const [old, fresh] = [before(), after()];
      const { method, equal, hidden } = comparer.compare(pair, old, fresh);
      secrets?.push(...secretsSince(name, old, fresh));
      isExplained = method !== 'fingerprint';
      if (equal && hidden === 0) comparer.noteEqual(after, !old.document.bytes.equals(fresh.document.bytes));
    } else if (before) explainer.addLone(name, 'removed', before());
    else if (after) {
      const fresh = after();
      explainer.addLone(name, 'added', fresh);
      secrets?.push(...secretsSince(name, undefined, fresh));
    }
    if (pair.isRenamed && movedFrom !== undefined) explainer.addRename(name, movedFrom);
    gates.set(name, isExplained ? (failOn ?? pair.failOn ?? project.failOnFor(path)) : IMPACTS);
  });
  return comparer.explanation.groups.some(({ impact, files }) =>
    files.some((file) => gates.get(file)?.includes(impact) ?? true),
  );
}

function streamsMatch(files: readonly [FixtureFile, FixtureFile]): boolean {
  const [before, after] = files.map((fixture) => withFile(fixture.file, () => fingerprintFile(fixture)));
  if (before === after || !toleranceMayApply(files[1])) return before === after;
  throw new LimitError(
    'a tolerance cannot be settled in JSON Lines past 2 GiB; "reconcile" compares such files by key',
  );
}

/** The selected fixtures that differ from their accepted versions; `problems` takes those that cannot be given. */
export function* pairsAgainstAccepted(
  workspace: Workspace,
  { parts }: Pick<Selection, 'parts'>,
  problems: Problem[],
  progress?: Progress,
): Generator<Versions> {
  for (const part of parts) {
    try {
      yield* pairsOfPart(workspace, part, problems, progress);
    } catch (error) {
      problems.push(toProblem(part.project.lockFile, error));
    }
  }
}

function* pairsOfPart(
  workspace: Workspace,
  part: Selected,
  problems: Problem[],
  progress?: Progress,
): Generator<Versions> {
  const { project } = part;
  const verdicts = checkPart(workspace, part, { progress });
  const pair = (path: string, before: Versions['before']): Versions => {
    const file = project.fileAt(path);
    const after =
      verdicts.get(path)?.status === 'missing' ? undefined : sideOf(projectJudging(project, path).fixtureAt(path));
    return { name: workspace.nameOf(file), file, project, path, before, after, isAgainstLock: true };
  };
  const differing: string[] = [];
  for (const [path, { status, problem, movedFrom, movedTo, current, stored }] of verdicts) {
    const isPaired = movedTo !== undefined && verdicts.has(project.pathOf(workspace.resolve(movedTo)));
    if (status === 'invalid' && problem) problems.push(problem);
    else if (status === 'new' && movedFrom === undefined) yield pair(path, undefined);
    else if (!passes(status) && !isPaired && current?.raw !== stored?.raw) differing.push(path);
  }
  for (const found of pairWithAccepted(project, counting(differing, progress))) {
    const { path } = found;
    const { status, movedFrom } = verdicts.get(path) ?? {};
    if ('whyNot' in found) {
      const reason = `it differs from its accepted version, which cannot be shown: ${found.whyNot}`;
      problems.push(problemWith(project.fileAt(path), reason));
    } else
      yield { ...pair(path, found.before), earlierRules: found.earlierRules(), movedFrom, isRenamed: status === 'new' };
  }
}
