import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { isMainThread, MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import type { FileNotes } from '../core/explain/explainer';
import type { ReadingJob } from '../project/host';

/** A thread has to compile the reader anew, which pays only for this much work. */
const BYTES_PER_THREAD = 4 * 1024 * 1024;
/** A thread is given more only between the first thread's own files, so it must have a few in hand. */
const JOBS_IN_HAND = 16;

/** Each thread compiles the same code, which less inlining halves, and no core is spare to help collect garbage. */
const FLAGS_FOR_BUSY_CORES = '--max-inlined-bytecode-size-cumulative=100 --no-parallel-scavenge';
/** A document lives only as long as its job, so with room for a few, little is ever copied by the collector. */
const THREAD_LIMITS = { maxYoungGenerationSizeMb: 192 };

/** What a thread answers. A job that it could not do has no value. */
export type JobResult = readonly [key: string, value?: string, pairKey?: string, explained?: FileNotes];

/** Threads that read fixtures ahead of the first. That one never waits: what it needs before it is done, it does itself. */
export class ReadingThreads {
  private waiting = new Map<string, ReadingJob>();
  private readonly threads: { readonly worker: Worker; readonly port: MessagePort; inHand: number }[] = [];

  constructor(private readonly take: (result: JobResult) => void) {}

  /** Puts some jobs first in line, each in place of any with its key. */
  add(jobs: readonly ReadingJob[]): void {
    this.waiting = new Map([...jobs.map((job) => [job.key, job] as const), ...this.waiting]);
    for (const job of jobs) this.waiting.set(job.key, job);
    const bytes = jobs.reduce((sum, job) => sum + job.bytes.length + (job.earlier?.bytes.length ?? 0), 0);
    const wanted = Math.min(availableParallelism() - 1, Math.floor(bytes / BYTES_PER_THREAD));
    // The editor's process is not ours to tune.
    if (wanted > 0 && isMainThread) setFlagsFromString(FLAGS_FOR_BUSY_CORES);
    while (this.threads.length < wanted) {
      const { port1: port, port2 } = new MessageChannel();
      const worker = new Worker(join(__dirname, 'reading-worker.js'), {
        workerData: port2,
        transferList: [port2],
        resourceLimits: THREAD_LIMITS,
      });
      // A thread that fails only leaves its jobs to the first.
      worker.on('error', () => undefined).unref();
      this.threads.push({ worker, port, inHand: 0 });
    }
    this.poll();
  }

  /** Forgets a job that has been done. */
  drop(key: string): void {
    this.waiting.delete(key);
  }

  /** Takes in what the threads have found, and gives them more. */
  poll(): void {
    for (const thread of this.threads) {
      for (let got = receiveMessageOnPort(thread.port); got; got = receiveMessageOnPort(thread.port)) {
        this.take(got.message as JobResult);
        thread.inHand--;
      }
      for (const job of this.waiting.values()) {
        if (thread.inHand === JOBS_IN_HAND) break;
        // A Buffer may be a part of a much larger one, all of which would be sent.
        const [bytes, old] = [job.bytes, job.earlier?.bytes ?? []].map((part) => new Uint8Array(part));
        const earlier = job.earlier && { ...job.earlier, bytes: old };
        thread.port.postMessage({ ...job, bytes, earlier }, [bytes.buffer, old.buffer]);
        thread.inHand++;
        this.drop(job.key);
      }
    }
  }

  stop(): void {
    for (const { worker } of this.threads.splice(0)) void worker.terminate();
  }
}
