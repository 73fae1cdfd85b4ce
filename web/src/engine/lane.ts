// A worker and its queue. A slow job holds up its own lane and no other.
import { DOWNLOAD_FAILED, compiled } from './download';
import { keepSolved, solved } from './solved';
import { type Task, markEnded, markRunning } from './tasks';
import type { FromWorker, ToWorker } from './types';

const MIB = 1 << 20;
/** WebAssembly frees memory only when its worker ends. A worker that is not resident ends after a job this large. */
const GROWN_BYTES = 64 * MIB;
/** Such a worker also ends after this time without a job. */
const MOST_IDLE_MS = 60_000;

export interface Job {
  input: ToWorker['input'];
  task?: Task | undefined;
  onanswer(text: string): void;
  onfailure(text: string): void;
  onprogress?(done: number): void;
}

export class Lane {
  #worker: Worker | undefined;
  #running: Job | undefined;
  #waiting: Job[] = [];
  #isAbandoned = false;
  #idle: ReturnType<typeof setTimeout> | undefined;

  /** The engine refuses, before it starts, any work that needs more than `maxMemory` bytes. */
  constructor(
    readonly maxMemory: number,
    readonly isResident = false,
  ) {}

  add(job: Job): void {
    this.#waiting.push(job);
    if (this.#isAbandoned) this.#endWorker();
    void this.#next();
  }

  /** A job that is running goes on, since what it solves serves the next of its kind. */
  withdraw(job: Job): void {
    this.#waiting = this.#waiting.filter((other) => other !== job);
  }

  /** Nobody needs what is running now, so it gives way to any other job, or ends `atOnce`. */
  abandon(jobs: WeakSet<Job>, atOnce: boolean): void {
    if (this.isResident || !this.#running || !jobs.has(this.#running)) return;
    this.#isAbandoned = true;
    if (atOnce || this.#waiting.length > 0) this.#endWorker();
    void this.#next();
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

  async #next(): Promise<void> {
    if (this.#running) return;
    clearTimeout(this.#idle);
    const job = (this.#running = this.#waiting.shift());
    if (!job) {
      if (!this.isResident) this.#idle = setTimeout(() => this.#endWorker(), MOST_IDLE_MS);
      return;
    }
    if (job.task) markRunning(job.task);
    const fail = (text: string): void => this.#hear(job, { kind: 'failure', text });
    try {
      const worker = (this.#worker ??= new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.#hear(job, data);
      worker.onerror = () => fail(DOWNLOAD_FAILED);
      const { maxMemory } = this;
      worker.postMessage({
        module: await compiled,
        solved: await solved,
        maxMemory,
        input: job.input,
      } satisfies ToWorker);
    } catch (error) {
      fail(error instanceof Error ? error.message : String(error));
    }
  }

  #hear(job: Job, message: FromWorker): void {
    if (message.kind === 'solved') return void keepSolved(message.name, message.bytes);
    if (job !== this.#running) return;
    if (message.kind === 'progress') return job.onprogress?.(message.done);
    if (message.kind === 'failure' || (message.memory > GROWN_BYTES && !this.isResident)) this.#endWorker();
    else this.#endJob();
    if (message.kind === 'answer') job.onanswer(message.text);
    else job.onfailure(message.text);
    void this.#next();
  }
}

export const lanes = {
  /** Taps, which solve nothing. */
  table: new Lane(64 * MIB, true),
  /** Advice for score and the bots' turns. The largest table of any rules fits. */
  advice: new Lane(64 * MIB, true),
  /** All other work that the user has not asked for. It runs one job at a time, so that the tab stays under 256 MB. */
  light: new Lane(40 * MIB),
  /** Work that the user has asked for, which may need the opening book or a search. */
  heavy: new Lane(512 * MIB),
};
