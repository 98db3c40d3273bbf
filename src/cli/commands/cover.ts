import type { Command } from 'commander';
import { planCover } from '../../project/deny-list/cover';
import { addFieldCommand } from '../field-command';

/** `cover`: "this is noise". */
export function addCover(program: Command): void {
  addFieldCommand(program, 'cover', 'say that fields are noise: add the strictest rules that let them move', planCover);
}
