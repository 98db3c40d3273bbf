import { createInterface } from 'node:readline';
import type { Command } from 'commander';
import { withRequired } from '../../core/propose/plan';
import { counted } from '../../core/text/tokens';
import { type Addition, isSure, sureAmong } from '../../project/deny-list/addition';
import { type InitPlan, planInit, setUp } from '../../project/init';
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
    .option('-y, --yes', 'take every proposed rule that is not doubtful, without asking')
    .option('--fixtures <globs...>', 'where the fixtures are, if not in the usual folders')
    .action(init);
}

async function init({ yes, fixtures }: Options, command: Command): Promise<void> {
  const workspace = workspaceOf(command);
  const plan = planInit(workspace, fixtures, progressOf('Scanning'));
  const denyList = workspace.nameOf(plan.denyListFile);
  const exists = plan.existing !== undefined;
  const canAsk = process.stdin.isTTY && process.stderr.isTTY && plan.proposed.length > 0;
  const chosen = withRequired(yes ? sureAmong(plan.proposed) : canAsk ? await ask(plan.proposed) : []);
  const options = { chosen, isAllOrNothing: true, takesNested: true, progress: progressOf('Accepting') };
  const { accepted, problems, secrets } = setUp(workspace, plan, options);

  const exclusions = plan.proposed.filter((addition) => 'key' in addition && addition.isUnreadable);
  tellPassedOver(plan);
  finish(workspace, problems);
  if (problems.length > 0 && !exists) {
    tell(
      `Nothing was written.${exclusions.length > 0 ? ' To exclude the files that cannot be read: fixture-guard init --yes' : ''}`,
    );
    return;
  }
  if (exists) tellKept(denyList, plan);
  else print(`Wrote ${denyList} with ${counted(chosen.length, 'rule')}.\n`);
  tellLeftOut(plan.proposed, chosen);
  if (exclusions.length > 0)
    tell(
      `Excluded ${counted(exclusions.length, 'file')} that cannot be read; "fixtures" in the deny-list says which and why.`,
    );
  print(`Accepted ${counted(accepted.length, 'fixture')}.\n`);
  if (secrets > 0)
    print(
      `Found ${counted(secrets, 'secret')}. Before you commit, see "fixture-guard scan", and run "fixture-guard scrub".\n`,
    );
  if (!exists) tell('Commit the deny-list and the lock, and run "fixture-guard check" in CI.');
}

function tellKept(denyList: string, { folders }: InitPlan): void {
  const names = folders.map(({ entry }) => `${entry}/`).join(', ');
  const done = folders.length > 0 ? `now also guards ${names}` : 'was left as it is';
  tell(`${denyList} is already there, and ${done}. "fixture-guard scan --apply" adds proposed rules.`);
}

function tellLeftOut(proposed: readonly Addition[], chosen: readonly Addition[]): void {
  const isLeft = (addition: Addition): boolean => !chosen.includes(addition);
  const sure = sureAmong(proposed).filter(isLeft).length;
  const doubtful = proposed.filter((addition) => !isSure(addition) && isLeft(addition)).length;
  if (sure > 0)
    tell(`Left out ${counted(sure, 'proposed rule')}: "fixture-guard scan" shows why, and --apply adds them.`);
  if (doubtful > 0)
    tell(
      `Left out ${counted(doubtful, 'doubtful rule')}, for which only a name speaks. "fixture-guard scan" lists the fields, and "fixture-guard cover SELECTOR" takes one.`,
    );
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
  const answer = async (question: string, usual = 'y'): Promise<string> => {
    prompt.setPrompt(question);
    prompt.prompt();
    const next = await answers.next();
    return next.done ? 'n' : next.value.trim().toLowerCase().charAt(0) || usual;
  };
  try {
    const sure = sureAmong(proposed);
    const doubtful = proposed.filter((addition) => !isSure(addition));
    for (const addition of sure) tell(`  ${additionLine(addition)}`);
    if (doubtful.length > 0) tell('Doubtful, and added only if you choose them under "each":');
    for (const addition of doubtful) tell(`  ${additionLine(addition)}`);
    const overall = await answer(`Add ${counted(sure.length, 'rule')}? [Y]es, [n]o, ask for [e]ach: `);
    if (overall !== 'e') return overall === 'y' ? sure : [];
    const chosen: Addition[] = [];
    for (const addition of [...sure, ...doubtful]) {
      tell(additionLine(addition));
      const given = isSure(addition) ? await answer('  Add it? [Y/n] ') : await answer('  Add it? [y/N] ', 'n');
      if (given === 'y') chosen.push(addition);
    }
    return chosen;
  } finally {
    prompt.close();
  }
}
