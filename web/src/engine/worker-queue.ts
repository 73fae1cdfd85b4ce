// Runs the engine's requests in web workers. A `WorkerQueue` owns one worker and gives it one job at a time. `queues`
// has one for each kind of work, so that a slow job delays only jobs of its own kind. `ask` and `Query` add the jobs.
import { cacheFiles, saveCacheFile } from './cache';
import { DOWNLOAD_FAILED, compiledEngine } from './download';
import { type Task, markEnded, markRunning } from './tasks';
import type { FromWorker, ToWorker } from './types';

const MIB = 1 << 20;
/** WebAssembly frees memory only when its worker ends, so a temporary worker ends after a job that needs more. */
const MAX_RETAINED_BYTES = 64 * MIB;
/** A temporary worker also ends after this time without a job. */
const MAX_IDLE_MS = 60_000;

export interface Job {
  input: ToWorker['input'];
  task?: Task | undefined;
  onanswer(text: string): void;
  onfailure(text: string): void;
  onprogress?(done: number): void;
}

export class WorkerQueue {
  #worker: Worker | undefined;
  #running: Job | undefined;
  #waiting: Job[] = [];
  #isAbandoned = false;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  /**
   * The engine refuses any work that needs more than `maxMemory` bytes. A permanent worker ends only when it fails. Any
   * other worker is temporary.
   */
  constructor(
    readonly maxMemory: number,
    readonly isPermanent = false,
  ) {}

  add(job: Job): void {
    this.#waiting.push(job);
    if (this.#isAbandoned) this.#endWorker();
    void this.#startNextJob();
  }

  /** Removes a waiting job. A running job continues, because later jobs can use what it solves. */
  remove(job: Job): void {
    this.#waiting = this.#waiting.filter((other) => other !== job);
  }

  /**
   * Marks the running job as unwanted, if it is one of `jobs`. Its worker ends as soon as another job is waiting, or
   * immediately if `atOnce` is set.
   */
  abandon(jobs: WeakSet<Job>, atOnce: boolean): void {
    if (this.isPermanent || !this.#running || !jobs.has(this.#running)) return;
    this.#isAbandoned = true;
    if (atOnce || this.#waiting.length > 0) this.#endWorker();
    void this.#startNextJob();
  }

  #endJob(): void {
    if (this.#running?.task) markEnded(this.#running.task);
    this.#running = undefined;
    this.#isAbandoned = false;
  }

  #endWorker(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#endJob();
  }

  async #startNextJob(): Promise<void> {
    if (this.#running) return;
    clearTimeout(this.#idleTimer);
    const job = this.#waiting.shift();
    this.#running = job;
    if (!job) {
      if (!this.isPermanent) this.#idleTimer = setTimeout(() => this.#endWorker(), MAX_IDLE_MS);
      return;
    }
    if (job.task) markRunning(job.task);
    const fail = (text: string): void => this.#handleMessage(job, { kind: 'failure', text });
    try {
      this.#worker ??= new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
      const worker = this.#worker;
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.#handleMessage(job, data);
      worker.onerror = () => fail(DOWNLOAD_FAILED);
      worker.postMessage({
        module: await compiledEngine,
        cacheFiles: await cacheFiles,
        maxMemory: this.maxMemory,
        input: job.input,
      } satisfies ToWorker);
    } catch (error) {
      fail(error instanceof Error ? error.message : String(error));
    }
  }

  #handleMessage(job: Job, message: FromWorker): void {
    if (message.kind === 'cache-file') {
      void saveCacheFile(message.name, message.bytes);
      return;
    }
    if (job !== this.#running) return;
    if (message.kind === 'progress') return job.onprogress?.(message.done);
    if (message.kind === 'failure' || (message.memory > MAX_RETAINED_BYTES && !this.isPermanent)) this.#endWorker();
    else this.#endJob();
    if (message.kind === 'answer') job.onanswer(message.text);
    else job.onfailure(message.text);
    void this.#startNextJob();
  }
}

export const queues = {
  /** Requests that solve nothing, such as entering a die. */
  instant: new WorkerQueue(64 * MIB, true),
  /** Advice that maximises the score, and the bots' turns. Only the first turns of a large game do not fit. */
  advice: new WorkerQueue(64 * MIB, true),
  /** All other work that starts by itself. It shares one worker, so that the browser tab stays under 256 MB. */
  light: new WorkerQueue(96 * MIB),
  /** Work that the user has asked for, such as a goal, a comparison or a search. */
  heavy: new WorkerQueue(512 * MIB),
};
