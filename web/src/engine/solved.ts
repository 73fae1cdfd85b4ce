// Solved tables and books. All of them can be solved again, so a failure to store one goes unsaid.
import { clear, del, entries, set } from 'idb-keyval';
import { openStore } from '../storage/database';
import type { Solved } from './types';

const store = openStore('solved');

async function load(): Promise<Solved> {
  const all = await entries<string, unknown>(store);
  return new Map(all.filter((entry): entry is [string, Blob] => entry[1] instanceof Blob));
}

export const solved: Promise<Solved> = load().catch(() => new Map());

export async function keepSolved(name: string, bytes: Blob | null): Promise<void> {
  const all = await solved;
  try {
    if (bytes) await set(name, all.set(name, bytes).get(name), store);
    else if (all.delete(name)) await del(name, store);
  } catch {
    // It still serves this visit.
  }
}

/** Gives up their room to the user's own data. */
export async function forgetSolved(): Promise<void> {
  await clear(store);
}
