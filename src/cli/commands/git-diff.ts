import type { Command } from 'commander';
import { Comparer } from '../../project/check/comparer';
import { explainPairs, sideOf } from '../../project/compare/versions';
import { type Problem, ProblemError } from '../../project/host';
import type { Workspace } from '../../project/project';
import { printable } from '../../report/safe-text';
import { textReport } from '../../report/text-report';
import { workspaceOf } from '../context';
import { print, wantsColour } from '../output';

// Git passes a path, and a file, a hash and a mode for each side; in a conflict, only the path.
const WORDS_OF_A_PAIR = 7;
// The mode of a side that is absent. Its file is `/dev/null`, or on Windows `nul`.
const ABSENT = '.';
const ORDINARY_FILE = /^(?:100\d+|\.)$/;

/** `git-diff`: a diff driver for git. Git gives up at a driver that fails, so this one says why and goes on. */
export function addGitDiff(program: Command): void {
  program
    .command('git-diff')
    .description('a diff driver for git: set diff.<name>.command to "fixture-guard git-diff"')
    .argument('<words...>', "what git passes: the path, then each side's file, hash and mode")
    .allowUnknownOption()
    .action(gitDiff);
}

function gitDiff(words: string[], _options: object, command: Command): void {
  const [oldPath, oldFile, , oldMode, newFile, , newMode, path = oldPath] = words;
  print(`${printable(`diff --fixture-guard a/${oldPath} b/${path}`)}\n`);
  try {
    if (words.length < WORDS_OF_A_PAIR) print('It has a merge conflict.\n\n');
    else if (![oldMode, newMode].every((mode) => ORDINARY_FILE.test(mode))) print('It is a link or a submodule.\n\n');
    else {
      const copies = [oldMode === ABSENT ? undefined : oldFile, newMode === ABSENT ? undefined : newFile];
      print(`${explain(workspaceOf(command), path, copies)}\n`);
    }
  } catch (error) {
    print(`${printable(`Not compared, so use --no-ext-diff to see it. ${(error as Error).message}`)}\n\n`);
  }
}

function explain(workspace: Workspace, name: string, copies: readonly (string | undefined)[]): string {
  const file = workspace.resolve(name);
  const project = workspace.projectOf(file);
  const path = project.pathOf(file);
  // Git hands over one file at a time, so a side file has its own turn.
  const [before, after] = copies.map((copy, side) => {
    if (copy === undefined) return undefined;
    const fixture = { ...project.fixtureAt(path), file: workspace.resolve(copy), sideFiles: undefined };
    return sideOf(fixture, `${'ab'[side]}/${name}`);
  });
  const problems: Problem[] = [];
  const comparer = new Comparer();
  explainPairs(comparer, [{ name, file, project, path, before, after }], problems);
  if (problems.length > 0) throw new ProblemError(problems);
  return textReport({ explanation: comparer.explanation, problems }, { colour: wantsColour(), verbose: true });
}
