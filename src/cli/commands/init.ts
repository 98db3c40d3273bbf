import { createInterface } from 'node:readline';
import type { Command } from 'commander';
import { withRequired } from '../../core/propose/plan';
import { counted } from '../../core/text/tokens';
import type { Addition } from '../../project/deny-list/addition';
import { carryOutInit, type InitPlan, planInit } from '../../project/init';
import { additionLine, finish, workspaceOf } from '../context';
import { print, progressOf, tell } from '../output';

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
  const chosen = withRequired(yes ? plan.proposed : canAsk ? await ask(plan.proposed) : []);
  const { accepted, problems } = carryOutInit(workspace, plan, chosen, progressOf('Accepting'));

  const exclusions = plan.proposed.filter((addition) => 'key' in addition && addition.isUnreadable);
  tellPassedOver(plan);
  finish(workspace, problems);
  if (problems.length > 0 && !plan.exists) {
    tell(
      `Nothing was written.${exclusions.length > 0 ? ' To exclude the files that cannot be read: fixture-guard init --yes' : ''}`,
    );
    return;
  }
  if (plan.exists)
    tell(`${denyList} is already there, and was left as it is. "fixture-guard scan --apply" adds proposed rules.`);
  else print(`Wrote ${denyList} with ${counted(chosen.length, 'rule')}.\n`);
  const left = plan.proposed.length - chosen.length;
  if (left > 0)
    tell(`Left out ${counted(left, 'proposed rule')}: "fixture-guard scan" shows why, and --apply adds them.`);
  if (exclusions.length > 0)
    tell(
      `Excluded ${counted(exclusions.length, 'file')} that cannot be read; "fixtures" in the deny-list says which and why.`,
    );
  print(`Accepted ${counted(accepted.length, 'fixture')}.\n`);
  if (!plan.exists) tell('Commit the deny-list and the lock, and run "fixture-guard check" in CI.');
}

function tellPassedOver({ passedOver }: InitPlan): void {
  const total = passedOver.reduce((sum, [, count]) => sum + count, 0);
  // One line has room for the five commonest.
  const kinds = passedOver.slice(0, 5).map(([extension, count]) => `${count} ${extension || 'with no extension'}`);
  if (total > 0)
    tell(
      `Passed over ${counted(total, 'file')} in fixture folders (${kinds.join(', ')}). --fixtures can name any JSON or YAML.`,
    );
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
    for (const addition of proposed) tell(`  ${additionLine(addition)}`);
    const overall = await answer(`Add ${counted(proposed.length, 'rule')}? [Y]es, [n]o, ask for [e]ach: `);
    if (overall !== 'e') return overall === 'y' ? proposed : [];
    const chosen: Addition[] = [];
    for (const addition of proposed) {
      tell(additionLine(addition));
      if ((await answer('  Add it? [Y/n] ')) === 'y') chosen.push(addition);
    }
    return chosen;
  } finally {
    prompt.close();
  }
}
