import { counted } from '../../core/text/counted';
import { mention, Refusal, tell, tellProblems, withProgress } from '../messages';
import { openFolders } from '../worker-thread';
import { fileOf, type Parts, type Target } from './target';
import { saveBeforeWriting } from './unsaved-work';

/** Stores one fixture's fingerprints, or drops its entry if it is missing. */
export async function accept(parts: Parts, target: Target): Promise<void> {
  const file = fileOf(parts, target);
  if (file === undefined) throw new Refusal('Open a fixture first, or choose one in the Fixtures view.');
  await saveBeforeWriting(parts, [file], () => accept(parts, target));
  await store(parts, file);
}

/** Accepts every fixture of the open folders. */
export async function acceptAll(parts: Parts): Promise<void> {
  if (openFolders().length === 0) throw new Refusal('Open a folder first.');
  await saveBeforeWriting(parts, openFolders(), () => acceptAll(parts));
  await store(parts, undefined);
}

async function store({ worker, watch, openFiles, explanations }: Parts, file: string | undefined): Promise<void> {
  const { count, files, repaired, problems } = await withProgress('Accepting', (options) =>
    worker.run('accept', file, options),
  );
  await explanations.close(files);
  watch.refresh(files);
  await openFiles.settled();
  const done = count === 0 ? 'Nothing was accepted.' : `Accepted ${counted(count, 'fixture')}.`;
  if (problems.length > 0) tellProblems(problems, `${done} `);
  else if (repaired) tell(`${done} The merge conflict in the lock is repaired.`);
  else if (count === 0) tell('There is nothing to accept.');
  else mention(done);
}
