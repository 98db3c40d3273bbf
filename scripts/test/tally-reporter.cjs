const { writeFileSync } = require('node:fs');
const { reporters } = require('mocha');

/** Mocha's usual report, which also leaves its counts in the file that FIXTURE_GUARD_TALLY names. */
module.exports = class TallyReporter extends reporters.Spec {
  constructor(runner, options) {
    super(runner, options);
    runner.once('end', () => {
      const { passes: passed, failures: failed, pending: skipped } = runner.stats;
      writeFileSync(process.env.FIXTURE_GUARD_TALLY, JSON.stringify({ passed, failed, skipped }));
    });
  }
};
