import type { Command } from 'commander';
import { planKeep } from '../../project/deny-list/keep';
import { addFieldCommand } from '../field-command';

/** `keep`: "this is data". */
export function addKeep(program: Command): void {
  addFieldCommand(program, 'keep', 'say that fields are data: narrow or remove the rules that hide them', planKeep);
}
