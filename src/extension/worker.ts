// The project layer is synchronous, so all of it runs here, off the extension host's thread.
import { parentPort } from 'node:worker_threads';
import { diskHost, hostForOneRun } from '../node/disk-host';
import { preferGit } from '../node/git/run';
import { ProblemError, type Progress } from '../project/host';
import type { Job } from '../service/job';
import { OpenFolders } from '../service/open-folders';
import { Survey } from '../service/survey';
import { tasks } from '../service/tasks/tasks';
import type { Reply, Request, TextPieces } from './protocol';

/** Each message takes a turn of the host's thread. */
const PROGRESS_EVERY_MS = 200;

class Cancelled extends Error {}

const survey = new Survey((batch) => reply({ kind: 'batch', batch }));

parentPort?.on('message', (request: Request) => {
  const { id } = request;
  try {
    reply({ kind: 'done', id, output: run(request) });
  } catch (error) {
    if (error instanceof Cancelled) reply({ kind: 'cancelled', id });
    else if (error instanceof ProblemError) reply({ kind: 'refused', id, problems: error.problems });
    else reply({ kind: 'failed', id, error });
  }
});

function run(request: Request): unknown {
  const { name, input, folders, trusted, gitPaths, drafts } = request;
  const progress = progressOf(request);
  progress(0, 0);
  preferGit(gitPaths);
  const texts = new Map([...drafts].map(([file, snapshot]) => [file, textOf(snapshot)]));
  // What is half typed will not be seen again, and has no place in the cache.
  const host = hostForOneRun(diskHost({ trusted }), texts.size === 0);
  const open = new OpenFolders(host, folders, texts);
  const task = tasks[name] as (job: Job, input: unknown) => unknown;
  try {
    return task(
      { open, progress, survey, interim: (output) => reply({ kind: 'interim', id: request.id, output }) },
      input,
    );
  } finally {
    host.finish();
  }
}

function progressOf({ id, cancelled }: Request): Progress {
  let told = performance.now();
  return (done, total) => {
    if (Atomics.load(cancelled, 0) !== 0) throw new Cancelled();
    if (performance.now() - told < PROGRESS_EVERY_MS) return;
    told = performance.now();
    reply({ kind: 'progress', id, done, total });
  };
}

function textOf(snapshot: TextPieces): string {
  return snapshot.map((piece) => (typeof piece === 'string' ? piece : Buffer.from(piece).toString())).join('');
}

function reply(message: Reply): void {
  parentPort?.postMessage(message);
}
