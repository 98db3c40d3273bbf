import type { Command } from 'commander';
import type { Contract } from '../../core/contract/contract';
import { describeContract } from '../../core/contract/described';
import { openApiOf } from '../../core/contract/openapi';
import type { Problem } from '../../project/host';
import { readContract } from '../../project/read-contract';
import { contractText } from '../../report/contract-text';
import { jsonText } from '../../report/json-report';
import { finish, named, workspaceOf } from '../context';
import { formatOption, print, progressOf } from '../output';

const RENDERERS = {
  text: (contract: Contract): string => contractText(describeContract(contract)),
  json: (contract: Contract, problems: readonly Problem[]): string =>
    jsonText({ ...describeContract(contract), problems }),
  openapi: (contract: Contract): string => jsonText(openApiOf(contract)),
};

/** `contract`: what the recordings show of each endpoint. */
export function addContractCommand(program: Command): void {
  program
    .command('contract')
    .description("print the shape of each endpoint's answers, merged over all recordings")
    .argument('[paths...]', 'only these files and folders; they need not be fixtures')
    .addOption(formatOption(Object.keys(RENDERERS)))
    .action((paths: string[], { format }: { readonly format: keyof typeof RENDERERS }, command: Command) => {
      const workspace = workspaceOf(command);
      const { contract, problems } = readContract(workspace, paths, progressOf('Reading'));
      print(RENDERERS[format](contract, named(workspace, problems)));
      finish(workspace, problems);
    });
}
