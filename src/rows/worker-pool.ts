import { Worker } from 'node:worker_threads';
import type { RowReading } from './row-sets';
import type { Answers, Task, TaskOf } from './worker';

/** With a task waiting behind the one at hand, a thread never idles while the main one is busy. */
const TASKS_PER_THREAD = 8;

interface Thread {
  readonly worker: Worker;
  /** Settles the thread's tasks, in the order in which it was given them. */
  readonly waiting: { resolve(answer: unknown): void; reject(error: Error): void }[];
  failure?: Error;
}

/** Threads that read rows. Each starts when there is first work for it. */
export class WorkerPool {
  private readonly threads: Thread[] = [];

  constructor(
    private readonly workerFile: string,
    private readonly reading: RowReading,
    private readonly size: number,
  ) {}

  /** The answers to tasks, in the tasks' order. Only a few are under way at once, so memory stays bounded. */
  async *run<Kind extends Task['kind']>(
    tasks: Iterable<TaskOf<Kind>> | AsyncIterable<TaskOf<Kind>>,
  ): AsyncGenerator<Answers[Kind]> {
    const underWay: Promise<unknown>[] = [];
    for await (const task of tasks) {
      const answer = this.start(task);
      // A failure is thrown when its turn comes, and must not count as unhandled until then.
      answer.catch(() => undefined);
      underWay.push(answer);
      if (underWay.length >= TASKS_PER_THREAD * this.size) yield (await underWay.shift()) as Answers[Kind];
    }
    for (const answer of underWay) yield (await answer) as Answers[Kind];
  }

  async close(): Promise<void> {
    await Promise.all(this.threads.splice(0).map(({ worker }) => worker.terminate()));
  }

  private start(task: Task): Promise<unknown> {
    const freest = this.threads.toSorted((a, b) => a.waiting.length - b.waiting.length).at(0);
    const thread = freest && (freest.waiting.length === 0 || this.threads.length === this.size) ? freest : this.spawn();
    if (thread.failure) return Promise.reject(thread.failure);
    return new Promise((resolve, reject) => {
      thread.waiting.push({ resolve, reject });
      thread.worker.postMessage(task);
    });
  }

  private spawn(): Thread {
    const thread: Thread = { worker: new Worker(this.workerFile, { workerData: this.reading }), waiting: [] };
    thread.worker.on('message', (answer) => thread.waiting.shift()?.resolve(answer));
    thread.worker.on('error', (error) => (thread.failure = error));
    // Answers that were sent before a failure arrive before the exit.
    thread.worker.on('exit', () => {
      thread.failure ??= new Error('a worker thread stopped');
      for (const task of thread.waiting.splice(0)) task.reject(thread.failure);
    });
    this.threads.push(thread);
    return thread;
  }
}
