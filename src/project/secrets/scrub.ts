import type { ExchangePart } from '../../core/recorders/table';
import type { View } from '../../core/rules/view';
import { Placeholders, Scrubber } from '../../core/scan/scrub';
import { Unwritable } from '../../core/secrets/rewriter';
import { entryChangesFor } from '../check/accept';
import { checkPart, lockProblemOf } from '../check/check';
import { projectJudging } from '../check/pairing';
import { passes } from '../check/verdict';
import { withDrafts } from '../draft-host';
import { discover, namesIn } from '../fixtures/discovery';
import { readAhead, readingOf } from '../fixtures/reading';
import type { Selected, Selection } from '../fixtures/selection';
import {
  counting,
  gitOf,
  ifGitAnswers,
  type Problem,
  ProblemError,
  problemWith,
  type Progress,
  toProblem,
} from '../host';
import { asOnlyWriter, type EntryChanges, prepareLock } from '../lock/entries';
import { forEachView, type Project, type Workspace } from '../project';
import { UndoStore } from '../restore/undo-store';

/** What scrubbing did. It holds no secret. */
export interface ScrubResult {
  /** The fixtures that were rewritten, each as reports name it, with how many secrets it held. */
  readonly scrubbed: readonly { readonly name: string; readonly count: number }[];
  /** How many different secrets those were. */
  readonly count: number;
  /** How the recorders are told to filter them. */
  readonly filters: readonly string[];
  /** The fixtures whose replay may break. */
  readonly notes: readonly Problem[];
  /** The fixtures that were left as they are. */
  readonly problems: readonly Problem[];
  /** Outside a repository there is no place to keep the old bytes. */
  readonly canUndo: boolean;
}

const SENT_IN: Readonly<Partial<Record<ExchangePart, string>>> = {
  url: 'URL',
  requestBody: 'body',
  requestHeaders: 'headers',
};

/** Puts a placeholder for each secret of the selected files, wherever it recurs in them. All is written, or nothing. */
export function scrubSelection(workspace: Workspace, selection: Selection, progress?: Progress): ScrubResult {
  const { host, folder } = workspace;
  const problems = [
    ...selection.problems,
    ...selection.unmatched,
    ...selection.parts.flatMap(({ project }) => lockProblemOf(project) ?? []),
  ];
  // With a bad deny-list or lock, it is not known what is allowed and what passes.
  const parts = problems.length > 0 ? [] : selection.parts;
  const git = gitOf(host);
  const canUndo = ifGitAnswers(() => git.locate(folder)) !== undefined;

  const placeholders = new Placeholders();
  const filters = new Set<string>();
  for (const { project, paths } of parts) {
    readAhead(project, paths, true);
    for (const path of counting(paths, progress)) {
      try {
        const { secrets = [], view } = readingOf(project.fixtureAt(path), true);
        if (secrets.length > 0) placeholders.add(view());
        for (const { filter } of secrets) if (filter !== undefined) filters.add(filter);
      } catch (error) {
        problems.push(toProblem(project.fileAt(path), error));
      }
    }
  }

  const bySecret = placeholders.finish();
  const scrubber = new Scrubber(bySecret);
  const contents = new Map<string, Buffer>();
  const scrubbed: ScrubResult['scrubbed'][number][] = [];
  const notes: Problem[] = [];
  const gone = new Set<string>();
  for (const { project, paths } of bySecret.size > 0 ? parts : []) {
    const scrub = (path: string, view: View): void => {
      const { file, format } = project.fixtureAt(path);
      const done = scrubber.scrub(view, format, (side) => host.readOnce(project.fileAt(side)));
      if (!done) return;
      contents.set(file, done.bytes);
      for (const [side, bytes] of done.sideFiles) contents.set(project.fileAt(side), bytes);
      const count = [...done.secrets].filter((secret) => !placeholders.isInner(secret));
      for (const secret of count) gone.add(secret);
      scrubbed.push({ name: workspace.nameOf(file), count: Math.max(1, count.length) });
      const sentIn = [...done.matchedParts].map((part) => SENT_IN[part]).join(' and ');
      const reason = `a secret was in a request's ${sentIn}; if the test matches requests on that, replay breaks until it sends the placeholder`;
      if (sentIn !== '') notes.push(problemWith(file, reason));
    };
    forEachView(
      project,
      paths,
      (path, view) => {
        try {
          scrub(path, view);
        } catch (error) {
          if (!(error instanceof Unwritable)) throw error;
          problems.push(
            problemWith(
              project.fileAt(path),
              `it was left as it is, since ${error.message}; filter the secret and record again`,
            ),
          );
        }
      },
      progress,
    );
  }

  if (contents.size > 0) write(workspace, parts, contents, canUndo);
  return { scrubbed, count: gone.size, filters: [...filters], notes, problems, canUndo };
}

function write(
  workspace: Workspace,
  parts: readonly Selected[],
  contents: Map<string, Buffer>,
  canUndo: boolean,
): void {
  const { host } = workspace;
  const locks = parts.flatMap(({ project }) => {
    const changes = entriesAfter(workspace, project, contents);
    return changes.size > 0 ? { project, lock: prepareLock(project, changes) } : [];
  });
  const read = new Map([...contents.keys()].map((file) => [file, host.readOnce(file)]));
  const writeAll = (): void => {
    for (const [file, bytes] of read)
      if (!host.read(file).equals(bytes))
        throw new ProblemError([problemWith(file, 'it changed meanwhile, so nothing was scrubbed')]);
    const writes = [...contents, ...locks.map(({ lock }) => lock())];
    if (canUndo) new UndoStore(workspace, 'scrub').replace(writes);
    else host.write(writes);
  };
  locks.reduce(
    (task, { project }) =>
      (): void =>
        asOnlyWriter(project, task),
    writeAll,
  )();
}

/** A fixture that passed goes on passing. No other entry moves, so scrubbing accepts no change. */
function entriesAfter(workspace: Workspace, project: Project, contents: ReadonlyMap<string, Buffer>): EntryChanges {
  if (!project.lock) return new Map();
  const isRewritten = (path: string): boolean =>
    [project.fileAt(path), ...namesIn(project.fixtureAt(path))].some((file) => contents.has(file));
  const paths = discover(project).paths.filter(isRewritten);
  const after = withDrafts(project.host, new Map(contents));
  const passing = [...checkPart(workspace, { project, paths, includes: () => false, unsure: false })].flatMap(
    ([path, verdict]) => {
      if (!passes(verdict.status)) return [];
      const { content, raw } = readingOf(projectJudging(project, path).fixtureAt(path, after));
      return { ...verdict, toStore: { content, raw } };
    },
  );
  return entryChangesFor(workspace, project, passing);
}
