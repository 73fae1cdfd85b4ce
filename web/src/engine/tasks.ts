// Remembers which long tasks were running when the tab was killed, so that they do not start again by themselves.
//
// A phone kills a tab that takes too much memory, and reloads it. A killed tab gets no `pagehide`, so its marks stay.
import { SvelteSet } from 'svelte/reactivity';
import { readLocal, writeLocal } from '../storage/local';

/** The work that a screen starts as it opens. */
const TASKS = ['chances', 'goal', 'reasons', 'review', 'scores', 'tips', 'guide', 'compare'] as const;
export type Task = (typeof TASKS)[number];

const keyOf = (task: Task): string => `running-${task}`;
const running = new Set<Task>();

export const interrupted = new SvelteSet(TASKS.filter((task) => readLocal(keyOf(task))));

export function markRunning(task: Task): void {
  running.add(task);
  writeLocal(keyOf(task), true);
}

export function markEnded(task: Task): void {
  running.delete(task);
  writeLocal(keyOf(task), undefined);
}

addEventListener('pagehide', () => running.forEach(markEnded));
