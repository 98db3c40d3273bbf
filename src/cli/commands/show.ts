import type { Command } from 'commander';
import { viewOfFile } from '../../project/fixtures/fixture-file';
import { withFile } from '../../project/host';
import { readableLines, textOfLines } from '../../report/readable/readable';
import { type FormatFlags, ruledInput, withFormatFlags } from '../arguments';
import { workspaceOf } from '../context';
import { print } from '../output';

/** `show`: a recording as people read it. */
export function addShow(program: Command): void {
  withFormatFlags(program.command('show'), 'the file')
    .description('print each exchange as an HTTP message, with its body opened and secrets shortened')
    .argument('<file>', 'the file; - is stdin')
    .action((argument: string, options: FormatFlags, command: Command) => {
      const input = ruledInput(workspaceOf(command), argument, options);
      print(withFile(input.file, () => textOfLines(readableLines(viewOfFile(input)))));
    });
}
