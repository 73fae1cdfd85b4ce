// Remembers which long tasks were running when the browser killed the tab, so that they do not restart by themselves. A
// `WorkerQueue` marks each task in localStorage while it runs, and a `Query` checks `interruptedTasks`.
//
// A phone kills a tab that takes too much memory, and reloads it. A killed tab gets no `pagehide` event, so its marks
// are still there after the reload.
import { SvelteSet } from 'svelte/reactivity';
import { readLocal, writeLocal } from '../storage/local';

/** The kinds of work that a screen starts by itself. */
const TASKS = ['chances', 'goal', 'reasons', 'review', 'scores', 'tips', 'guide', 'compare'] as const;
export type Task = (typeof TASKS)[number];

const storageKey = (task: Task): string => `running-${task}`;
const running = new Set<Task>();

export const interruptedTasks = new SvelteSet(TASKS.filter((task) => readLocal(storageKey(task))));

export function markRunning(task: Task): void {
  running.add(task);
  writeLocal(storageKey(task), true);
}

export function markEnded(task: Task): void {
  running.delete(task);
  writeLocal(storageKey(task), undefined);
}

addEventListener('pagehide', () => running.forEach(markEnded));
