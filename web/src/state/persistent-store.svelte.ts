// A reactive map that is saved in IndexedDB and kept in step across browser tabs. `savedGames` and `ruleSets` extend
// `PersistentStore`. Components read `items`, which is this tab's copy in memory.
//
// Every write goes through `change`, whose callback receives the item as it is stored at that moment, so a tab never
// overwrites a change that it has not seen. While IndexedDB fails, changes wait in localStorage. They move to IndexedDB
// once it works again.
import { type UseStore, entries, get, promisifyRequest } from 'idb-keyval';
import { SvelteMap } from 'svelte/reactivity';
import { clearCache } from '../engine/cache';
import { engineFailure } from '../engine/download';
import { isQuotaError, openStore } from '../storage/database';
import { readLocal, writeLocal } from '../storage/local';
import { SerialQueue } from '../util/serial-queue';
import { notices } from './notices.svelte';

export interface Stored<T> {
  version: number;
  /** A random id that changes with each write, so a tab can tell that another tab has written since it last read. */
  revision: string;
  item: T;
}

interface Format<T> {
  version: number;
  isItem: (item: Partial<T>) => boolean;
  /** Converts an item from an earlier version. An item that it rejects, or one from a later version, is left alone. */
  upgrade?: (stored: Stored<unknown>) => Promise<T>;
}

/** Returns the item to store, or `undefined` to leave the stored item unchanged. */
type Change<T> = (item: T | undefined) => T | undefined;

export const randomId = (): string =>
  [...crypto.getRandomValues(new Uint32Array(2))].map((word) => word.toString(36)).join('');

let hasWarned = false;

function warnOfStorageFailure(error: unknown): void {
  const state = isQuotaError(error) ? 'is full' : 'is turned off or has failed';
  const text = `This browser’s storage ${state}. Play goes on, but save your games as files before you leave.`;
  if (!hasWarned) notices.show({ text, staysOpen: true });
  hasWarned = true;
}

function warnOfLoadFailure(): void {
  const text =
    'This browser’s storage is turned off or has failed, so your earlier games and rules cannot be shown. ' +
    'Reload, or play on and save your games as files.';
  hasWarned = true;
  notices.show({ text, action: { label: 'Reload', run: () => location.reload() }, staysOpen: true });
}

export class PersistentStore<T> {
  readonly items = new SvelteMap<string, T>();
  readonly loaded: Promise<void>;
  /** Called when another tab has changed an item. */
  onchange: ((id: string) => void) | undefined;
  readonly #store: UseStore;
  readonly #channel: BroadcastChannel;
  readonly #format: Format<T>;
  readonly #revisions: Record<string, string | undefined> = Object.create(null);
  /** The items that IndexedDB has failed to store. `isShared` means that localStorage has it, so all tabs see it. */
  readonly #unsaved = new SvelteMap<string, { item: T; isShared: boolean }>();
  readonly #unsavedKey: string;
  readonly #queue = new SerialQueue();
  #isLoaded = false;

  constructor(name: string, format: Format<T>) {
    this.#store = openStore(name);
    this.#unsavedKey = `unsaved-${name}`;
    this.#format = format;
    this.#channel = new BroadcastChannel(`yahtzee-${name}`);
    this.#channel.onmessage = ({ data }: MessageEvent<string>) =>
      void this.#queue.add(() => this.#reread(data)).catch(warnOfStorageFailure);
    this.loaded = this.#queue.add(() => this.#load()).catch(warnOfLoadFailure);
  }

  /** Resolves to whether the item was changed. In both cases `items` then holds its current value. */
  change(id: string, change: Change<T>): Promise<boolean> {
    const write = async (): Promise<boolean> => {
      if (!this.#isLoaded) await this.#load();
      await this.#saveUnsaved();
      return this.#write(id, (stored) => {
        const isUnreadable = stored && !this.#acceptStored(id, stored);
        return isUnreadable ? undefined : change(this.items.get(id));
      });
    };
    const clearCacheAndRetry = async (error: unknown): Promise<boolean> => {
      if (!isQuotaError(error)) throw error;
      await clearCache();
      return write();
    };
    return this.#queue.add(() =>
      write()
        .catch(clearCacheAndRetry)
        .catch((error: unknown) => this.#changeUnsaved(id, change, error)),
    );
  }

  async #load(): Promise<void> {
    await this.#saveUnsaved().catch(warnOfStorageFailure);
    let hasUnreadableItem = false;
    for (const [id, stored] of await entries<string, Stored<T>>(this.#store)) {
      if (this.#unsaved.has(id)) continue;
      const isReadable = this.#acceptStored(id, stored) || (await this.#upgrade(id, stored));
      if (!isReadable) hasUnreadableItem = true;
    }
    this.#isLoaded = true;
    // An upgrade needs the engine. If the engine did not load, the item may not be damaged.
    if (hasUnreadableItem && !(await engineFailure)) {
      notices.show({ text: 'Something that is stored here is damaged, or from a newer page. It is left as it is.' });
    }
  }

  async #reread(id: string): Promise<void> {
    const stored = await get<Stored<T>>(id, this.#store);
    this.#readUnsaved();
    if (this.#unsaved.has(id)) return;
    if (this.#acceptStored(id, stored) || (await this.#upgrade(id, stored))) this.onchange?.(id);
  }

  /** Copies a stored item into `items` if it is valid and of the current version. Returns whether it is. */
  #acceptStored(id: string, stored: Stored<T> | undefined): boolean {
    if (stored?.version !== this.#format.version || !stored.item || !this.#format.isItem(stored.item)) return false;
    if (this.#revisions[id] !== stored.revision) this.items.set(id, stored.item);
    this.#revisions[id] = stored.revision;
    return true;
  }

  /** Converts and saves an item from an earlier version. Returns whether the item is then usable. */
  async #upgrade(id: string, old: Stored<unknown> | undefined): Promise<boolean> {
    const isEarlier = old && old.version < this.#format.version;
    const item = isEarlier && (await this.#format.upgrade?.(old).catch(() => undefined));
    if (!item) return false;
    this.#revisions[id] = old.revision;
    // Another tab may have upgraded it meanwhile.
    const replace = (stored: Stored<T> | undefined) => (this.#acceptStored(id, stored) ? undefined : item);
    await this.#write(id, replace).catch((error: unknown) => this.#changeUnsaved(id, () => item, error));
    return true;
  }

  /** Reads an item and writes the result of `replace`, in one transaction. Returns whether it wrote. */
  async #write(id: string, replace: (stored: Stored<T> | undefined) => T | undefined): Promise<boolean> {
    const written = await this.#store('readwrite', async (store) => {
      const item = replace(await promisifyRequest<Stored<T> | undefined>(store.get(id)));
      if (!item) return;
      const stored = { version: this.#format.version, revision: randomId(), item };
      // Some browsers report a full disk on the request, and others only on the transaction.
      await Promise.all([promisifyRequest(store.put(stored, id)), promisifyRequest(store.transaction)]);
      return stored;
    });
    if (!written) return false;
    this.#acceptStored(id, written);
    hasWarned = false;
    this.#channel.postMessage(id);
    return true;
  }

  /** Applies a change in memory and in localStorage, after IndexedDB has failed with `error`. */
  #changeUnsaved(id: string, change: Change<T>, error: unknown): boolean {
    warnOfStorageFailure(error);
    this.#readUnsaved();
    const item = change(this.items.get(id));
    if (!item) return false;
    this.items.set(id, item);
    this.#setUnsaved(id, item);
    return true;
  }

  /** Sets or removes an unsaved item. Its copy in localStorage carries the revision that it was made from. */
  #setUnsaved(id: string, item: T | undefined): void {
    const stored = item && { version: this.#format.version, revision: this.#revisions[id], item };
    const isShared = writeLocal(this.#unsavedKey, { ...readLocal<object>(this.#unsavedKey), [id]: stored });
    if (item) this.#unsaved.set(id, { item, isShared });
    else this.#unsaved.delete(id);
  }

  /** Reads the shared items again, because another tab or an earlier visit may have changed or saved them. */
  #readUnsaved(): void {
    for (const [id, { isShared }] of this.#unsaved) if (isShared) this.#unsaved.delete(id);
    for (const [id, stored] of Object.entries(readLocal<Record<string, Stored<T>>>(this.#unsavedKey) ?? {})) {
      if (this.#unsaved.has(id) || !this.#acceptStored(id, stored)) continue;
      this.items.set(id, stored.item);
      this.#unsaved.set(id, { item: stored.item, isShared: true });
    }
  }

  /** Moves the unsaved items to IndexedDB. If another tab has changed one meanwhile, both versions are kept. */
  async #saveUnsaved(): Promise<void> {
    this.#readUnsaved();
    for (const [id, { item }] of [...this.#unsaved]) {
      const isSaved = await this.#write(id, (stored) => (stored?.revision === this.#revisions[id] ? item : undefined));
      if (!isSaved) {
        await this.#write(randomId(), () => item);
        notices.show({ text: 'Another tab changed this at the same time. Both versions are kept.', staysOpen: true });
      }
      this.#setUnsaved(id, undefined);
    }
  }
}
