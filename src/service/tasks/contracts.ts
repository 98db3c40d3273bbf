import { describeContract } from '../../core/contract/described';
import { Review } from '../../project/compare/review';
import { selectFixtures } from '../../project/fixtures/selection';
import { withFile } from '../../project/host';
import { readAcceptedContract, readContract } from '../../project/read-contract';
import { contractText } from '../../report/contract-text';
import { printable } from '../../report/safe-text';
import { withUsableRules } from '../inspect';
import type { Job } from '../job';

/** Which contract to show: a folder's own, the one that was accepted, or the one where HEAD left a branch. */
export interface ContractRequest {
  readonly folder: string;
  readonly side: 'current' | 'earlier';
  readonly branch?: string | undefined;
}

/** What `contract` prints, with a remark on each file that could not be read. */
export function contract({ open, progress }: Job, { folder, side, branch }: ContractRequest): string {
  const workspace = withUsableRules(open).workspaceOf(folder);
  const { contract: read, problems } = withFile(folder, () => {
    if (side === 'current') return readContract(workspace, [], progress);
    if (branch === undefined) return readAcceptedContract(workspace, progress);
    return readContract(
      new Review(workspace, selectFixtures(workspace, [folder]), branch, [folder]).base,
      [],
      progress,
    );
  });
  const remarks = problems.map(({ file, reason }) => `// ${printable(`${workspace.nameOf(file)}: ${reason}`)}\n`);
  return remarks.join('') + contractText(describeContract(read));
}
