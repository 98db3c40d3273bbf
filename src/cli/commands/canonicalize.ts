import { basename } from 'node:path';
import { type Command, Option } from 'commander';
import { checkedPrettyText } from '../../core/fingerprint/checked-pretty';
import { streamCanonical } from '../../core/fingerprint/fingerprint';
import { readableForm } from '../../core/fingerprint/readable-form';
import { rfc8785Text } from '../../core/fingerprint/rfc8785';
import { readDocument } from '../../core/json/read';
import { NO_RULES, type RuleSet } from '../../core/rules/rule-set';
import { View } from '../../core/rules/view';
import { isWithin } from '../../project/file-paths';
import { readWhole, rewritePretty } from '../../project/fixtures/fixture-file';
import { STANDARD_INPUT } from '../../project/host';
import { withFile } from '../../project/problem';
import type { Workspace } from '../../project/workspace';
import { UsageError, workspaceOf } from '../context';
import { type InputFile, inputFile } from '../input-file';
import { print } from '../terminal';

interface Options {
  readonly pretty?: boolean;
  readonly write?: boolean;
  readonly content?: boolean;
  readonly rfc8785?: boolean;
  readonly lines?: boolean;
}

/** `canonicalize`: the bytes that are hashed, or a tidy form of them. */
export function addCanonicalize(program: Command): void {
  program
    .command('canonicalize')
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
    .option('--lines', 'read JSON Lines, whatever the name')
    .action((argument: string, options: Options, command: Command) => {
      const workspace = workspaceOf(command);
      const input = inputFile(workspace, argument, options.lines);
      if (options.write && argument === STANDARD_INPUT)
        throw new UsageError('--write needs a file, not standard input');
      withFile(input.file, () => canonicalize(workspace, input, options));
    });
}

function canonicalize(workspace: Workspace, input: InputFile, { pretty, write, content, rfc8785 }: Options): void {
  const { file, lines } = input;
  if (write) {
    rewritePretty(workspace.host, file, lines);
    return;
  }
  const bytes = readWhole(workspace.host, file);
  if (pretty && !content) {
    print(checkedPrettyText(bytes, lines));
    return;
  }
  const document = readDocument(bytes, { lines });
  if (rfc8785) print(rfc8785Text(document));
  else if (pretty) print(readableForm(new View(document, rulesForReading(workspace, input))));
  else streamCanonical(new View(document, content ? input.rules() : NO_RULES), (piece) => print(Buffer.from(piece)));
}

/** Git hands its textconv a temporary copy that keeps only the file's name, so the lock is asked for its path. */
function rulesForReading(workspace: Workspace, input: InputFile): RuleSet {
  const project = workspace.projectOfStray(workspace.resolve(input.file));
  if (input.file === STANDARD_INPUT || isWithin(project.root, input.file)) return input.rules();
  const names = [basename(input.file), basename(input.file).replace(/^\w{6}_/, '')];
  const namesakes = [...(project.lock?.entries.keys() ?? [])].filter((path) => names.includes(basename(path)));
  const candidates = new Set(namesakes.map((path) => project.rulesFor(path)));
  return candidates.size === 1 ? [...candidates][0] : project.rulesFor(names[0]);
}
