import { basename } from 'node:path';
import { type Command, Option } from 'commander';
import { streamCanonical } from '../../core/fingerprint/fingerprint';
import { checkedPrettyText, readableForm } from '../../core/fingerprint/readable-form';
import { rfc8785Text } from '../../core/fingerprint/rfc8785';
import type { RuleSet } from '../../core/rules/rule-set';
import { isWithin } from '../../project/file-paths';
import { type FixtureFile, readWhole, rewritePretty, viewOfFile } from '../../project/fixtures/fixture-file';
import { STANDARD_INPUT } from '../../project/host';
import { withFile } from '../../project/problem';
import type { Workspace } from '../../project/workspace';
import { type FormatFlags, plainInput, ruledInput, withFormatFlags } from '../arguments';
import { UsageError, workspaceOf } from '../context';
import { print } from '../terminal';

interface Options extends FormatFlags {
  readonly pretty?: boolean;
  readonly write?: boolean;
  readonly content?: boolean;
  readonly rfc8785?: boolean;
}

/** `canonicalize`: the bytes that are hashed, or a tidy form of them. */
export function addCanonicalize(program: Command): void {
  withFormatFlags(program.command('canonicalize'), 'the file')
    .description('print the exact bytes that are hashed')
    .argument('<file>', 'the file; - is stdin')
    .option('--pretty', 'sort keys and indent, keeping spellings and comments')
    .addOption(new Option('--write', 'as --pretty, in place').conflicts(['content', 'rfc8785']))
    .option('--content', 'apply the rules')
    .addOption(
      new Option('--rfc8785', 'follow RFC 8785 to the letter, rounding numbers to doubles').conflicts([
        'content',
        'pretty',
      ]),
    )
    .action((argument: string, options: Options, command: Command) => {
      const workspace = workspaceOf(command);
      const input = (options.content ? ruledInput : plainInput)(workspace, argument, options);
      const rules = (options.content && options.pretty ? rulesOfCopy(workspace, input.file) : undefined) ?? input.rules;
      if (options.write && argument === STANDARD_INPUT)
        throw new UsageError('--write needs a file, not standard input');
      withFile(input.file, () => canonicalize({ ...input, rules }, options));
    });
}

function canonicalize(input: FixtureFile, { pretty, write, content, rfc8785 }: Options): void {
  const { host, file, format } = input;
  if (write) rewritePretty(host, file, format);
  else if (pretty && !content) print(checkedPrettyText(readWhole(host, file), format));
  else if (rfc8785) print(rfc8785Text(viewOfFile(input).document));
  else if (pretty) print(readableForm(viewOfFile(input)));
  else streamCanonical(viewOfFile(input), (piece) => print(Buffer.from(piece)));
}

/** Git and other viewers hand over a temporary copy that keeps only the file's name, so the lock is asked for its path. */
function rulesOfCopy(workspace: Workspace, file: string): RuleSet | undefined {
  const project = workspace.projectOfStray(workspace.resolve(file));
  if (file === STANDARD_INPUT || isWithin(project.root, file)) return undefined;
  const names = [basename(file), basename(file).replace(/^\w{6}_/, '')];
  const candidates = new Set(
    [...project.entryPaths].filter((path) => names.includes(basename(path))).map((path) => project.rulesFor(path)),
  );
  return candidates.size === 1 ? [...candidates][0] : project.rulesFor(names[0]);
}
