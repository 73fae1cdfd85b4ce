// The cache of solved tables and opening books, in IndexedDB. A `WorkerQueue` sends `cacheFiles` to its worker with
// each job, and calls `saveCacheFile` for each file that the worker writes or removes. Every file can be solved again,
// so a failure to store one is not reported.
import { clear, del, entries, set } from 'idb-keyval';
import { openStore } from '../storage/database';
import type { CacheFiles } from './types';

const store = openStore('solved');

async function load(): Promise<CacheFiles> {
  const all = await entries<string, unknown>(store);
  return new Map(all.filter((entry): entry is [string, Blob] => entry[1] instanceof Blob));
}

export const cacheFiles: Promise<CacheFiles> = load().catch(() => new Map());

/** Deletes the file if `bytes` is null. */
export async function saveCacheFile(name: string, bytes: Blob | null): Promise<void> {
  const files = await cacheFiles;
  try {
    if (bytes) {
      files.set(name, bytes);
      await set(name, bytes, store);
    } else if (files.delete(name)) {
      await del(name, store);
    }
  } catch {
    // The copy in memory still works until the tab is closed.
  }
}

/** Frees disk space for the user's own data. */
export async function clearCache(): Promise<void> {
  await clear(store);
}
