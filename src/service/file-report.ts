import { checkPart } from '../project/check/check';
import { Comparer } from '../project/check/comparer';
import type { Verdict } from '../project/check/verdict';
import { withDrafts } from '../project/draft-host';
import { lostDenyList, type Selected } from '../project/fixtures/selection';
import { type Problem, type Progress, toProblem } from '../project/host';
import { acceptedPathsOf } from '../project/lock/entries';
import { lockText } from '../project/lock/lock';
import { Project, type Workspace } from '../project/project';
import { type Fixable, fixablesOf } from './fixes';
import { type Mark, markAt, packedBodyMarks, problemMark, secretMark, speltOut, TOP, warningMarks } from './marks';
import { type Standing, standingOf, uncheckedStanding, type Unsaved } from './standing';

/** All that the editor shows about one file: a fixture, a deny-list or a lock. It is plain data. */
export interface FileReport {
  readonly file: string;
  /** A fixture's warnings come first. */
  readonly marks: readonly Mark[];
  /** For a fixture. */
  readonly standing?: Standing;
  /** For a fixture that is open: one for each warning's mark. */
  readonly fixables?: readonly Fixable[];
  /** For a fixture that is open: the folder of its deny-list and lock. */
  readonly root?: string;
}

/** Reports on the fixtures of one project, against its lock as it was when this was made. */
export class Reporter {
  readonly acceptedPaths: readonly string[] = [];
  /** Why the lock cannot be read. Fixtures still get their warnings. */
  readonly lockProblem: Problem | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly project: Project,
    private readonly progress?: Progress,
  ) {
    try {
      this.acceptedPaths = [...acceptedPathsOf(project).keys()];
      this.lockProblem = lostDenyList(project).at(0);
    } catch (error) {
      this.lockProblem = toProblem(project.lockFile, error);
    }
  }

  /** The reports of the fixtures that are there, and of the entries in `absent`. */
  reports(paths: readonly string[], absent: ReadonlySet<string> = new Set()): FileReport[] {
    return this.verdicts(paths, absent).map((verdict) => this.reportOf(verdict));
  }

  /** The report of a fixture that is open. One that is gone and has no entry has none. */
  openReport(path: string, unsaved: Unsaved): FileReport | undefined {
    const { project } = this;
    const verdict = this.verdicts(project.host.stat(project.fileAt(path)) ? [path] : [], new Set([path])).at(0);
    return (
      verdict && {
        ...this.reportOf(verdict, unsaved),
        fixables: fixablesOf(path, speltOut(verdict.warnings), verdict.warnings),
        root: project.root,
      }
    );
  }

  private verdicts(paths: readonly string[], absent: ReadonlySet<string>): Verdict[] {
    const { workspace, progress } = this;
    // Against a lock that cannot be read, every fixture is checked as a new one, for its warnings.
    const { host, root, denyListFile, lockFile } = this.project;
    const project = this.lockProblem
      ? new Project(withDrafts(host, new Map([[lockFile, lockText(new Map())]])), root, denyListFile)
      : this.project;
    const part: Selected = { project, paths, includes: (path) => absent.has(path), unsure: false };
    const comparer = new Comparer(false, { examples: 1 });
    return comparer.withImpacts([...checkPart(workspace, part, { warnings: true, comparer, progress }).values()]);
  }

  private reportOf(verdict: Verdict, unsaved?: Unsaved): FileReport {
    const { file, path, status, problem, warnings, secrets = [] } = verdict;
    const standing =
      this.lockProblem && status !== 'invalid'
        ? uncheckedStanding(path, this.lockProblem, warnings.length)
        : standingOf(verdict, unsaved);
    const marks = [
      ...warningMarks(speltOut(warnings)),
      ...packedBodyMarks(warnings),
      ...secrets.map(secretMark),
      ...this.statusMarks(standing),
      ...(problem ? [problemMark(problem)] : []),
    ];
    return { file, standing, marks };
  }

  /** Until there is a lock every fixture is new, and saying so of each would bury the warnings. */
  private statusMarks({ status, detail, fails: failed }: Standing): Mark[] {
    if (status === 'changed') return [markAt(TOP, failed ? 'error' : 'information', status, detail)];
    const isListed = status === 'stale' || (status === 'new' && this.project.lock !== undefined);
    return isListed ? [markAt(TOP, 'information', status, detail)] : [];
  }
}
