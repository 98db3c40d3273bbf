import { type Command, Option } from 'commander';
import { streamCanonical } from '../../core/fingerprint/fingerprint';
import { checkedPrettyText, prettyContentForm, rfc8785Text } from '../../core/fingerprint/other-forms';
import { type FixtureFile, readWhole, rewritePretty, viewOfFile } from '../../project/fixtures/fixture-file';
import { STANDARD_INPUT, withFile } from '../../project/host';
import { type FormatFlags, plainInput, ruledInput, withFormatFlags } from '../arguments';
import { UsageError, workspaceOf } from '../context';
import { print } from '../output';

interface Options extends FormatFlags {
  readonly pretty?: boolean;
  readonly write?: boolean;
  readonly content?: boolean;
  readonly rfc8785?: boolean;
}

/** `canonicalize`: the bytes that are hashed, or a tidy form of them. */
export function addCanonicalize(program: Command): void {
  const rounding = new Option('--rfc8785', 'follow RFC 8785 to the letter, rounding numbers to doubles');
  withFormatFlags(program.command('canonicalize'), 'the file')
    .description('print the exact bytes that are hashed')
    .argument('<file>', 'the file; - is stdin')
    .option('--pretty', 'sort keys and indent, keeping spellings and comments')
    .addOption(new Option('--write', 'as --pretty, in place').conflicts(['content', 'rfc8785']))
    .option('--content', 'apply the rules')
    .addOption(rounding.conflicts(['content', 'pretty']))
    .action((argument: string, options: Options, command: Command) => {
      const input = (options.content ? ruledInput : plainInput)(workspaceOf(command), argument, options);
      if (options.write && argument === STANDARD_INPUT)
        throw new UsageError('--write needs a file, not standard input');
      withFile(input.file, () => canonicalize(input, options));
    });
}

function canonicalize(input: FixtureFile, { pretty, write, content, rfc8785 }: Options): void {
  const { host, file, format } = input;
  if (write) rewritePretty(host, file, format);
  else if (pretty && !content) print(checkedPrettyText(readWhole(host, file), format));
  else if (rfc8785) print(rfc8785Text(viewOfFile(input).document));
  else if (pretty) print(prettyContentForm(viewOfFile(input)));
  else streamCanonical(viewOfFile(input), (piece) => print(Buffer.from(piece)));
}
