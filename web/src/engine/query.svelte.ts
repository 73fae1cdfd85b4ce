// A reactive request to the engine. A component creates a `Query` during its initialisation, with a function that
// builds the request from its state. The query is sent again whenever the request changes, and it never exposes the
// reply to an earlier request. `QueryStatus` shows its progress or its error.
import { onDestroy, untrack } from 'svelte';
import { errorSentence } from '../util/format';
import { EngineError, decodeReply, encodeRequest } from './ask';
import { type Task, interruptedTasks } from './tasks';
import type { Reply, Request, RequestName } from './types';
import { type Job, type WorkerQueue, queues } from './worker-queue';

interface Result<A extends RequestName> {
  /** The encoded request that this result answers. */
  input: string;
  reply?: Reply<A>;
  error?: string;
  /** Whether the request needs more memory than the light queue allows. */
  isTooLarge?: boolean;
}

interface Options {
  /**
   * Set this for work that a screen starts by itself. Such work waits for the user's consent if it is too large for the
   * light queue, or if the browser killed the tab when it last ran. A query without a task answers a tap, so it moves
   * to the heavy queue without asking.
   */
  task?: Task;
  /** Identifies what the query is about. A query that the user has stopped resumes when this value changes. */
  subject?: () => string;
}

export class Query<A extends RequestName> {
  /** The fraction of a long job that is done. */
  progress: number | undefined = $state();
  readonly #task: Task | undefined;
  readonly #input: string | undefined;
  readonly #queue: WorkerQueue;
  readonly #jobs = new WeakSet<Job>();
  #result: Result<A> | undefined = $state.raw();
  #isStoppedByUser = $state(false);
  #isAllowedMemory = $state(false);
  #refreshCount = $state(0);

  /** Nothing is sent while `request` returns `undefined`. */
  constructor(
    name: A,
    request: () => Request<A> | undefined,
    queue: WorkerQueue | (() => WorkerQueue),
    options: Options = {},
  ) {
    this.#task = options.task;
    this.#input = $derived.by(() => {
      const fields = request();
      return fields && encodeRequest(name, fields);
    });
    this.#queue = $derived.by(() => {
      if (this.#isAllowedMemory) return queues.heavy;
      return typeof queue === 'function' ? queue() : queue;
    });
    const subject = $derived(options.subject?.());
    $effect.pre(() => {
      if (subject !== undefined) this.#isStoppedByUser = false;
    });
    $effect(() => {
      void this.#refreshCount;
      if (this.#input && !this.isStopped) return this.#send(this.#input, this.#queue);
    });
    let lastQueue: WorkerQueue | undefined;
    $effect(() => {
      lastQueue = this.#queue;
    });
    onDestroy(() => lastQueue?.abandon(this.#jobs, false));
  }

  get #current(): Result<A> | undefined {
    return this.#result?.input === this.#input ? this.#result : undefined;
  }

  get reply(): Reply<A> | undefined {
    return this.#current?.reply;
  }

  get error(): string | undefined {
    return this.#current?.error;
  }

  get isPending(): boolean {
    return this.#input !== undefined && !this.#current;
  }

  /** Whether the query is waiting for `allowMemory`. */
  get isTooLarge(): boolean {
    return !!this.#current?.isTooLarge;
  }

  /** Whether the tab was killed while this kind of work last ran. */
  get wasInterrupted(): boolean {
    return !!this.#task && interruptedTasks.has(this.#task);
  }

  get isStopped(): boolean {
    return this.#isStoppedByUser || this.wasInterrupted;
  }

  stop(): void {
    this.#isStoppedByUser = true;
    this.#queue.abandon(this.#jobs, true);
  }

  resume(): void {
    this.#isStoppedByUser = false;
    if (this.#task) interruptedTasks.delete(this.#task);
  }

  /** Sends the same request again, because another worker has added to the cache. */
  refresh(): void {
    this.#refreshCount = untrack(() => this.#refreshCount) + 1;
  }

  /** Sends the request again, on the heavy queue. */
  allowMemory(): void {
    this.#isAllowedMemory = true;
    this.#result = undefined;
  }

  /** Returns a function that cancels the job. */
  #send(input: string, queue: WorkerQueue): () => void {
    let isWanted = true;
    const finish = (readReply: () => Reply<A>): void => {
      this.progress = undefined;
      if (!isWanted) return;
      try {
        this.#result = { input, reply: readReply() };
      } catch (error) {
        const isTooLarge = queue === queues.light && error instanceof EngineError && error.kind === 'limit';
        if (!isTooLarge) this.#result = { input, error: errorSentence(error) };
        else if (this.#task) this.#result = { input, isTooLarge };
        else this.allowMemory();
      }
    };
    const job: Job = {
      input,
      task: this.#task,
      onanswer: (json) => finish(() => decodeReply(json)),
      onfailure: (text) =>
        finish(() => {
          throw new Error(text);
        }),
      onprogress: (done) => (this.progress = done),
    };
    this.#jobs.add(job);
    queue.add(job);
    return () => {
      isWanted = false;
      queue.remove(job);
    };
  }
}
