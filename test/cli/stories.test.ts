import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { CLI } from '../support/sandbox';
import { describeWithShared, sharedPath } from '../support/shared-data';

describeWithShared('stories of recording again', 'stories', function () {
  this.timeout(600_000);
  for (const topic of ['trust', 'judgement', 'recorders', 'evidence', 'gate']) {
    it(`hold on ${topic}`, () => {
      const { status, stdout } = spawnSync(process.execPath, [sharedPath('stories/run.mjs'), CLI, topic], {
        encoding: 'utf8',
      });
      assert.equal(status, 0, stdout);
    });
  }
});
