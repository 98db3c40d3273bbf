import { counted } from '../../core/text/words';
import { draftsFor } from '../drafts';
import { tell, withProgress } from '../messages';
import { offerRules } from './add-rules';
import { denyListFor, type Parts, type Target } from './target';

/** Offers the short list of rules that would end every warning of a project. */
export async function proposeRules(parts: Parts, target: Target): Promise<void> {
  const file = await denyListFor(parts, target);
  const drafts = await draftsFor();
  const request = await withProgress('Scanning', (options) =>
    parts.worker.run('propose', file, { ...options, drafts }),
  );
  const { length } = request.additions;
  if (length === 0) tell('There is no warning to cover.');
  else offerRules(parts, request, `${counted(length, 'rule')} would cover what is likely to move`);
}
