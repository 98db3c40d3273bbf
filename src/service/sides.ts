import { readableForm } from '../core/fingerprint/readable-form';
import { shapeToSelector } from '../core/json/paths';
import type { View } from '../core/rules/view';
import { acceptedVersions } from '../project/check/accepted-version';
import { type FileWarning, warningsOf } from '../project/check/warnings';
import { viewOfBytes, viewOfFile } from '../project/fixtures/fixture-file';
import { GitError, gitOf } from '../project/host';
import { resolvedEntries } from '../project/lock/conflict';
import { ProblemError, problemWith, withFile } from '../project/problem';
import type { Project } from '../project/project';
import { withUsableRules } from './inspect';
import { type Mark, MOST_WARNINGS, warningMessage } from './marks';
import type { OpenFolders } from './open-folders';

/** A fixture's earlier and current content, canonical, opened and with noise masked. An absent side is empty. */
export interface Sides {
  readonly before: string;
  readonly after: string;
  /** The fixture's warnings, placed in `after`. */
  readonly marks: readonly Mark[];
}

/** The two sides of Explain: the accepted version, or the one where HEAD left `branch`, and the current one. */
export function sidesOf(open: OpenFolders, file: string, branch?: string): Sides {
  const project = withUsableRules(open).workspaceOf(file).projectOf(file);
  const path = project.pathOf(file);
  return withFile(file, () => {
    const current = project.host.stat(file) && viewOfFile(project.host, file, project.rulesFor(path));
    const earlier = branch === undefined ? acceptedView(project, path) : committedView(project, path, branch);
    const [before, after] = [earlier, current].map((view) => (view ? readableForm(view, true) : ''));
    return {
      before,
      after,
      marks: current ? placeWarnings(after, warningsOf(path, current), current.document.lines) : [],
    };
  });
}

/** The commit that a review against a branch starts from, as a pull request's does. Throws a `GitError`. */
export function reviewBase({ host, root }: Project, branch: string): string {
  return gitOf(host).forkPoint(root, branch) ?? branch;
}

function acceptedView(project: Project, path: string): View | undefined {
  const entry = resolvedEntries(project, project.lock).get(path);
  if (!entry) return undefined;
  const [search] = acceptedVersions(project, new Map([[path, entry]]));
  if ('version' in search) return search.version.view;
  throw new ProblemError([problemWith(project.fileAt(path), `its accepted version cannot be shown: ${search.whyNot}`)]);
}

function committedView(project: Project, path: string, branch: string): View | undefined {
  const { root, host } = project;
  const git = gitOf(host);
  const base = reviewBase(project, branch);
  const ids = git.committed(root, base, [path]).map(({ id }) => id);
  for (const bytes of git.read(root, ids)) {
    if (!bytes) throw new GitError('this clone lacks that version; fetch it first');
    return withFile(`${project.fileAt(path)} (${branch})`, () => viewOfBytes(path, bytes, project.rulesFor(path)));
  }
  return undefined;
}

/** The readable form has one member or item to a line, so a line's indent and name give its path. */
function placeWarnings(text: string, warnings: readonly FileWarning[], isLines: boolean): Mark[] {
  const byShape = new Map(warnings.map((warning) => [shapeToSelector(warning.places[0].path), warning]));
  const marks: Mark[] = [];
  const path: (string | number)[] = [];
  for (const [index, line] of (warnings.length > 0 ? text.split('\n') : []).entries()) {
    const [head = '', margin = '', key = ''] = /^( *)(?:("[^"\\]*(?:\\.[^"\\]*)*"): )?/.exec(line) ?? [];
    const depth = margin.length / 2 + Number(isLines);
    if (depth === 0 || !/[^\]}]/.test(line.charAt(head.length))) continue;
    path.splice(depth - 1, Infinity, key ? (JSON.parse(key) as string) : 0);
    const warning = byShape.get(shapeToSelector(path));
    if (!warning) continue;
    const start = { line: index + 1, column: head.length + 1 };
    const end = { line: index + 1, column: line.length + Number(!line.endsWith(',')) };
    marks.push({ range: { start, end }, severity: 'warning', code: warning.kind, message: warningMessage(warning) });
    if (marks.length === MOST_WARNINGS) break;
  }
  return marks;
}
