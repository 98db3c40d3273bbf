import type { WorkspaceSetup } from '../../host/scenario';
import { writeFiles } from '../../support/files';

export default function prepare(folder: string): WorkspaceSetup {
  writeFiles(folder, {
    'empty.code-workspace': { folders: [] },
    'fixtures/a.json': { name: 'Fern', requestId: '8d1f0c2e-3b4a-4c5d-8e6f-7a8b9c0d1e2f' },
    // A stand-in for the worker that dies at one task and answers any other.
    'mortal-worker.js': `const { parentPort } = require('node:worker_threads');
      parentPort.on('message', ({ id, input }) => {
        if (input === 'fatal') throw new Error('out of luck');
        parentPort.postMessage({ kind: 'done', id, output: true });
      });`,
  });
  return { workspaceFile: 'empty.code-workspace' };
}
