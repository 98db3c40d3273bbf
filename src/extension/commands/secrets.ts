import { counted } from '../../core/text/tokens';
import { draftsFor } from '../documents';
import { Refusal, tell, tellNotes, tellProblems } from '../messages';
import { openFolders } from '../worker-thread';
import { takeOffer } from './add-rules';
import { undo } from './restore';
import { afterWriting, type Parts, runTask } from './target';
import { saveBeforeWriting } from './unsaved-work';

/** Puts a placeholder for each secret of one fixture, or of all. */
export async function scrub(parts: Parts, file: string | undefined): Promise<void> {
  if (file === undefined && openFolders().length === 0) throw new Refusal('Open a folder first.');
  await saveBeforeWriting(parts, file === undefined ? openFolders() : [file], () => scrub(parts, file));
  const { scrubbed, count, filters, notes, problems, folders } = await runTask(parts, 'Scrubbing', 'scrub', file);
  await afterWriting(parts);
  tellProblems(problems);
  tellNotes(notes);
  if (scrubbed.length === 0) {
    if (problems.length === 0) tell('There is no secret to scrub.');
    return;
  }
  const done = `Scrubbed ${counted(count, 'secret')} in ${counted(scrubbed.length, 'fixture')}.`;
  const filter = filters.length > 0 ? ` Filter at the source, ${filters[0]}` : '';
  tell(
    `${done} Revoke each that was ever pushed.${filter}`,
    folders.length > 0 ? { Undo: () => undo(parts, 'scrub', folders) } : {},
  );
}

/** Says in the deny-list that the secret at one place of a fixture may be committed. */
export async function allowSecret(parts: Parts, request: { file: string; selector: string }): Promise<void> {
  const planned = await runTask(parts, 'Checking the rule', 'planAllowing', request, await draftsFor([request.file]));
  await takeOffer(parts, `Allow the secret at ${request.selector}`, planned);
}
