// The entry of a thread that reads fixtures ahead of the first.
import { type MessagePort, workerData } from 'node:worker_threads';
import { compileRules, type RuleSet } from '../core/rules/rule-set';
import { explainJob } from '../project/check/explain-ahead';
import { doJob } from '../project/fixtures/reading';
import type { ReadingJob } from '../project/host';
import type { JobResult } from './reading-threads';

const port = workerData as MessagePort;
const compiled = new Map<string, RuleSet>();

port.on('message', (job: ReadingJob) => port.postMessage(resultOf(job)));

function resultOf(job: ReadingJob): JobResult {
  const spelt = JSON.stringify(job.rules);
  const rules = compiled.get(spelt) ?? compileRules(...job.rules);
  compiled.set(spelt, rules);
  try {
    const { value, view } = doJob(job, rules);
    return [job.key, value, job.earlier?.key, explainJob(job, rules, view)];
  } catch {
    // The first thread reads it again, and says what is wrong.
    return [job.key];
  }
}
