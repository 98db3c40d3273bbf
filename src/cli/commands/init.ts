import { createInterface } from 'node:readline';
import type { Command } from 'commander';
import { counted } from '../../core/text/counted';
import type { Addition } from '../../project/deny-list/edit';
import { carryOutInit, planInit } from '../../project/init';
import { describeAddition } from '../additions';
import { finish, workspaceOf } from '../context';
import { print, progressOf, tell } from '../terminal';

interface Options {
  readonly yes?: boolean;
  readonly fixtures?: string[];
}

/** `init`: the deny-list and the lock for a project that has none. */
export function addInit(program: Command): void {
  program
    .command('init')
    .description('write a deny-list with the proposed rules, and accept every new fixture')
    .option('-y, --yes', 'take every proposed rule without asking')
    .option('--fixtures <globs...>', 'where the fixtures are, if not in the usual folders')
    .action(init);
}

async function init({ yes, fixtures }: Options, command: Command): Promise<void> {
  const workspace = workspaceOf(command);
  const plan = planInit(workspace, fixtures, progressOf('Scanning'));
  const denyList = workspace.nameOf(plan.denyListFile);
  const canAsk = process.stdin.isTTY && process.stderr.isTTY && plan.proposed.length > 0;
  const chosen = yes ? plan.proposed : canAsk ? await ask(plan.proposed) : [];
  const { accepted, problems } = carryOutInit(workspace, plan, chosen, progressOf('Accepting'));

  if (plan.exists)
    tell(`${denyList} is already there, and was left as it is. "fixture-guard scan --apply" adds proposed rules.`);
  else print(`Wrote ${denyList} with ${counted(chosen.length, 'rule')}.\n`);
  const left = plan.proposed.length - chosen.length;
  if (left > 0)
    tell(`Left out ${counted(left, 'proposed rule')}: "fixture-guard scan" shows why, and --apply adds them.`);
  finish(workspace, problems);
  print(`Accepted ${counted(accepted.length, 'fixture')}.\n`);
  if (problems.length === 0 && !plan.exists)
    tell('Commit the deny-list and the lock, and run "fixture-guard check" in CI.');
}

async function ask(proposed: readonly Addition[]): Promise<readonly Addition[]> {
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  prompt.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  const answers = prompt[Symbol.asyncIterator]();
  const answer = async (question: string): Promise<string> => {
    prompt.setPrompt(question);
    prompt.prompt();
    const next = await answers.next();
    return next.done ? 'n' : next.value.trim().toLowerCase().charAt(0) || 'y';
  };
  try {
    for (const addition of proposed) tell(`  ${describeAddition(addition)}`);
    const overall = await answer(`Add ${counted(proposed.length, 'rule')}? [Y]es, [n]o, ask for [e]ach: `);
    if (overall !== 'e') return overall === 'y' ? proposed : [];
    const chosen: Addition[] = [];
    for (const addition of proposed) {
      tell(describeAddition(addition));
      if ((await answer('  Add it? [Y/n] ')) === 'y') chosen.push(addition);
    }
    return chosen;
  } finally {
    prompt.close();
  }
}
