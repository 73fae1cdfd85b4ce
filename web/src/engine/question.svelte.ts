// A question that follows the state of a component. It gives no answer but the one to what it asks now.
import { onDestroy } from 'svelte';
import { sentence } from '../state/notices.svelte';
import { fromLine, toLine } from './ask';
import type { Job, Lane } from './lane';
import type { Ask, Reply, Request } from './types';

type Outcome<A extends Ask> = { line: string; reply?: Reply<A>; error?: string };

export class Question<A extends Ask> {
  /** The part that is done of a long task. */
  progress: number | undefined = $state();
  isStopped = $state(false);
  readonly #line: string | undefined;
  readonly #lane: () => Lane;
  readonly #jobs = new WeakSet<Job>();
  #outcome: Outcome<A> | undefined = $state.raw();

  /** Nothing is asked while `request` gives nothing. */
  constructor(ask: A, request: () => Request<A> | undefined, lane: Lane | (() => Lane)) {
    this.#lane = typeof lane === 'function' ? lane : () => lane;
    this.#line = $derived.by(() => {
      const keys = request();
      return keys && toLine(ask, keys);
    });
    const current = $derived(this.#lane());
    $effect(() => (this.#line && !this.isStopped ? this.#send(this.#line, current) : undefined));
    let used: Lane;
    $effect(() => void (used = current));
    onDestroy(() => used?.abandon(this.#jobs, false));
  }

  get reply(): Reply<A> | undefined {
    return this.#outcome?.line === this.#line ? this.#outcome?.reply : undefined;
  }

  get error(): string | undefined {
    return this.#outcome?.line === this.#line ? this.#outcome?.error : undefined;
  }

  get isPending(): boolean {
    return this.#line !== undefined && this.#outcome?.line !== this.#line;
  }

  stop(): void {
    this.isStopped = true;
    this.#lane().abandon(this.#jobs, true);
  }

  /** Returns what withdraws it. */
  #send(line: string, lane: Lane): () => void {
    let isWanted = true;
    const settle = (reply: () => Reply<A>): void => {
      this.progress = undefined;
      try {
        if (isWanted) this.#outcome = { line, reply: reply() };
      } catch (error) {
        this.#outcome = { line, error: sentence(error) };
      }
    };
    const job: Job = {
      input: line,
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
