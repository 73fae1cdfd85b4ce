// A question that follows the state of a component. It gives no answer but the one to what it asks now.
import { onDestroy } from 'svelte';
import { sentence } from '../state/notices.svelte';
import { Refused, fromLine, toLine } from './ask';
import { type Job, type Lane, lanes } from './lane';
import { type Task, interrupted } from './tasks';
import type { Ask, Reply, Request } from './types';

interface Outcome<A extends Ask> {
  line: string;
  reply?: Reply<A>;
  error?: string;
  /** Whether the light lane has refused it for its memory. */
  isTooLarge?: boolean;
}

interface Options {
  /**
   * Names work that a screen starts as it opens. It waits for the user if the light lane is too small for it, or if it
   * has killed the tab.
   * A question without a task answers a tap, and moves to the heavy lane when it has to.
   */
  task?: Task;
  /** What the question is about. A stop holds until this changes. */
  subject?: () => string;
}

export class Question<A extends Ask> {
  /** The part that is done of a long task. */
  progress: number | undefined = $state();
  readonly #task: Task | undefined;
  readonly #line: string | undefined;
  readonly #lane: Lane;
  readonly #jobs = new WeakSet<Job>();
  #outcome: Outcome<A> | undefined = $state.raw();
  #isStoppedByUser = $state(false);
  #isAllowedMemory = $state(false);

  /** Nothing is asked while `request` gives nothing. */
  constructor(ask: A, request: () => Request<A> | undefined, lane: Lane | (() => Lane), options: Options = {}) {
    this.#task = options.task;
    this.#line = $derived.by(() => {
      const keys = request();
      return keys && toLine(ask, keys);
    });
    this.#lane = $derived(this.#isAllowedMemory ? lanes.heavy : typeof lane === 'function' ? lane() : lane);
    const subject = $derived(options.subject?.());
    $effect.pre(() => {
      if (subject !== undefined) this.#isStoppedByUser = false;
    });
    $effect(() => (this.#line && !this.isStopped ? this.#send(this.#line, this.#lane) : undefined));
    let used: Lane;
    $effect(() => void (used = this.#lane));
    onDestroy(() => used?.abandon(this.#jobs, false));
  }

  get #current(): Outcome<A> | undefined {
    return this.#outcome?.line === this.#line ? this.#outcome : undefined;
  }

  get reply(): Reply<A> | undefined {
    return this.#current?.reply;
  }

  get error(): string | undefined {
    return this.#current?.error;
  }

  get isPending(): boolean {
    return this.#line !== undefined && !this.#current;
  }

  /** Whether it waits for `allowMemory`. */
  get isTooLarge(): boolean {
    return !!this.#current?.isTooLarge;
  }

  /** Whether the tab was killed while this kind of work last ran. */
  get wasInterrupted(): boolean {
    return !!this.#task && interrupted.has(this.#task);
  }

  get isStopped(): boolean {
    return this.#isStoppedByUser || this.wasInterrupted;
  }

  stop(): void {
    this.#isStoppedByUser = true;
    this.#lane.abandon(this.#jobs, true);
  }

  resume(): void {
    this.#isStoppedByUser = false;
    if (this.#task) interrupted.delete(this.#task);
  }

  /** Asks again, on the heavy lane. */
  allowMemory(): void {
    this.#isAllowedMemory = true;
    this.#outcome = undefined;
  }

  /** Returns what withdraws it. */
  #send(line: string, lane: Lane): () => void {
    let isWanted = true;
    const settle = (reply: () => Reply<A>): void => {
      this.progress = undefined;
      if (!isWanted) return;
      try {
        this.#outcome = { line, reply: reply() };
      } catch (error) {
        if (lane !== lanes.light || !(error instanceof Refused) || error.kind !== 'limit') {
          this.#outcome = { line, error: sentence(error) };
        } else if (this.#task) this.#outcome = { line, isTooLarge: true };
        else this.allowMemory();
      }
    };
    const job: Job = {
      input: line,
      task: this.#task,
      onanswer: (text) => settle(() => fromLine(text)),
      onfailure: (error) => settle(() => fromLine(JSON.stringify({ error }))),
      onprogress: (done) => (this.progress = done),
    };
    this.#jobs.add(job);
    lane.add(job);
    return () => {
      isWanted = false;
      lane.withdraw(job);
    };
  }
}
