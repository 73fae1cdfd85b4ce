// A worker and its queue. A slow job holds up its own lane and no other.
import wasm from './generated/engine_bg.wasm?url';
import { keepSolved, solved } from './solved';
import type { FromWorker, ToWorker } from './types';

/** WebAssembly gives memory back only with its worker. */
const MOST_IDLE_MS = 60_000;

// Not every host knows the type of the file.
const headers = { 'content-type': 'application/wasm' };
const module = fetch(wasm).then(({ body }) => WebAssembly.compileStreaming(new Response(body, { headers })));

export interface Job {
  input: ToWorker['input'];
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

  constructor(readonly isResident: boolean) {}

  add(job: Job): void {
    this.#waiting.push(job);
    if (this.#isAbandoned) this.#end();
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
    if (atOnce || this.#waiting.length > 0) this.#end();
    void this.#next();
  }

  #end(): void {
    this.#worker?.terminate();
    this.#worker = this.#running = undefined;
    this.#isAbandoned = false;
  }

  async #next(): Promise<void> {
    if (this.#running) return;
    clearTimeout(this.#idle);
    const job = (this.#running = this.#waiting.shift());
    if (!job) {
      if (!this.isResident) this.#idle = setTimeout(() => this.#end(), MOST_IDLE_MS);
      return;
    }
    const worker = (this.#worker ??= new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));
    const fail = (text: string): void => this.#hear(job, { kind: 'failure', text });
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.#hear(job, data);
    worker.onerror = () => fail('the engine did not load; reload the page');
    try {
      worker.postMessage({ module: await module, solved: await solved, input: job.input } satisfies ToWorker);
    } catch {
      fail('the engine did not start; reload the page, or try a browser from 2023 or later');
    }
  }

  #hear(job: Job, message: FromWorker): void {
    if (message.kind === 'solved') return void keepSolved(message.name, message.bytes);
    if (job !== this.#running) return;
    if (message.kind === 'progress') return job.onprogress?.(message.done);
    this.#running = undefined;
    this.#isAbandoned = false;
    if (message.kind === 'answer') job.onanswer(message.text);
    else {
      this.#end();
      job.onfailure(message.text);
    }
    void this.#next();
  }
}

export const lanes = {
  /** Taps, which solve nothing unless a bot is to move. */
  table: new Lane(true),
  /** Advice for score, which needs the table alone. */
  advice: new Lane(true),
  /** What takes a second or so. */
  light: new Lane(false),
  /** What may need the opening book, or a search. */
  heavy: new Lane(false),
};
