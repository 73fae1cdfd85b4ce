// The user's data of one kind, in IndexedDB, with a copy in the memory of each tab.
//
// Every write goes through `change`, which is given the item as it is stored at that moment. So no tab writes over
// what it has not seen. While IndexedDB fails, changes wait in localStorage, and are moved over once it works again.
import { type UseStore, entries, get, promisifyRequest } from 'idb-keyval';
import { SvelteMap } from 'svelte/reactivity';
import { engineFailure } from '../engine/download';
import { forgetSolved } from '../engine/solved';
import { isQuotaError, openStore } from '../storage/database';
import { readLocal, writeLocal } from '../storage/local';
import { notices } from './notices.svelte';
import { Serial } from './serial';

export interface Stored<T> {
  version: number;
  /** It is new with each write, so a tab can tell that another has written since it last read. */
  revision: string;
  item: T;
}

interface Format<T> {
  version: number;
  isItem: (item: Partial<T>) => boolean;
  /** Converts an item of an earlier version. What it refuses, and any later version, is left as it is. */
  upgrade?: (stored: Stored<unknown>) => Promise<T>;
}

/** Gives the item to store, or nothing to leave it as it is. */
type Change<T> = (item: T | undefined) => T | undefined;

export const freshId = (): string =>
  [...crypto.getRandomValues(new Uint32Array(2))].map((it) => it.toString(36)).join('');

let hasWarned = false;

function warnOfStorage(error: unknown): void {
  const state = isQuotaError(error) ? 'is full' : 'is turned off or has failed';
  const text = `This browser’s storage ${state}. Play goes on, but save your games as files before you leave.`;
  if (!hasWarned) notices.show({ text, stays: true });
  hasWarned = true;
}

function warnOfUnread(): void {
  const text =
    'This browser’s storage is turned off or has failed, so your earlier games and rules cannot be shown. ' +
    'Reload, or play on and save your games as files.';
  hasWarned = true;
  notices.show({ text, action: { label: 'Reload', run: () => location.reload() }, stays: true });
}

export class Shelf<T> {
  readonly items = new SvelteMap<string, T>();
  readonly loaded: Promise<void>;
  /** Hears that another tab has changed an item. */
  onchange: ((id: string) => void) | undefined;
  readonly #store: UseStore;
  readonly #tabs: BroadcastChannel;
  readonly #format: Format<T>;
  readonly #revisions: Record<string, string | undefined> = Object.create(null);
  /** The items that IndexedDB has failed to store. One is shared if localStorage has it, where every tab sees it. */
  readonly #unsaved = new SvelteMap<string, { item: T; isShared: boolean }>();
  readonly #unsavedKey: string;
  readonly #queue = new Serial();
  #isLoaded = false;

  constructor(name: string, format: Format<T>) {
    this.#store = openStore(name);
    this.#unsavedKey = `unsaved-${name}`;
    this.#format = format;
    this.#tabs = new BroadcastChannel(`yahtzee-${name}`);
    this.#tabs.onmessage = ({ data }: MessageEvent<string>) =>
      void this.#queue.add(() => this.#reread(data)).catch(warnOfStorage);
    this.loaded = this.#queue.add(() => this.#load()).catch(warnOfUnread);
  }

  /** Resolves to whether the item was changed. Either way, `items` then has it as it stands. */
  change(id: string, change: Change<T>): Promise<boolean> {
    const write = async (): Promise<boolean> => {
      if (!this.#isLoaded) await this.#load();
      await this.#saveUnsaved();
      return this.#write(id, (stored) => (!stored || this.#adopt(id, stored) ? change(this.items.get(id)) : undefined));
    };
    return this.#queue.add(() =>
      write()
        .catch((error: unknown) => (isQuotaError(error) ? forgetSolved().then(write) : Promise.reject(error)))
        .catch((error: unknown) => this.#changeUnsaved(id, change, error)),
    );
  }

  async #load(): Promise<void> {
    await this.#saveUnsaved().catch(warnOfStorage);
    let hasUnread = false;
    for (const [id, stored] of await entries<string, Stored<T>>(this.#store)) {
      if (!this.#unsaved.has(id) && !this.#adopt(id, stored) && !(await this.#upgrade(id, stored))) hasUnread = true;
    }
    this.#isLoaded = true;
    // An upgrade needs the engine.
    if (hasUnread && !(await engineFailure)) {
      notices.show({ text: 'Something that is stored here is damaged, or from a newer page. It is left as it is.' });
    }
  }

  async #reread(id: string): Promise<void> {
    const stored = await get<Stored<T>>(id, this.#store);
    this.#readUnsaved();
    if (this.#unsaved.has(id)) return;
    if (this.#adopt(id, stored) || (await this.#upgrade(id, stored))) this.onchange?.(id);
  }

  #adopt(id: string, stored: Stored<T> | undefined): boolean {
    if (stored?.version !== this.#format.version || !stored.item || !this.#format.isItem(stored.item)) return false;
    if (this.#revisions[id] !== stored.revision) this.items.set(id, stored.item);
    this.#revisions[id] = stored.revision;
    return true;
  }

  /** Returns whether the item can be used now. */
  async #upgrade(id: string, old: Stored<unknown> | undefined): Promise<boolean> {
    const isEarlier = old && old.version < this.#format.version;
    const item = isEarlier && (await this.#format.upgrade?.(old).catch(() => undefined));
    if (!item) return false;
    this.#revisions[id] = old.revision;
    // Another tab may have upgraded it meanwhile.
    const replace = (stored: Stored<T> | undefined) => (this.#adopt(id, stored) ? undefined : item);
    await this.#write(id, replace).catch((error: unknown) => this.#changeUnsaved(id, () => item, error));
    return true;
  }

  /** Reads an item and writes what `replace` makes of it, in one transaction. Returns whether it wrote. */
  async #write(id: string, replace: (stored: Stored<T> | undefined) => T | undefined): Promise<boolean> {
    const written = await this.#store('readwrite', async (store) => {
      const item = replace(await promisifyRequest<Stored<T> | undefined>(store.get(id)));
      if (!item) return;
      const stored = { version: this.#format.version, revision: freshId(), item };
      // Some browsers report a full disk on the request, and others only on the transaction.
      await Promise.all([promisifyRequest(store.put(stored, id)), promisifyRequest(store.transaction)]);
      return stored;
    });
    if (!written) return false;
    this.#adopt(id, written);
    hasWarned = false;
    this.#tabs.postMessage(id);
    return true;
  }

  #changeUnsaved(id: string, change: Change<T>, error: unknown): boolean {
    warnOfStorage(error);
    this.#readUnsaved();
    const item = change(this.items.get(id));
    if (!item) return false;
    this.items.set(id, item);
    this.#setUnsaved(id, item);
    return true;
  }

  /** The copy in localStorage has the revision that the item was made from. */
  #setUnsaved(id: string, item: T | undefined): void {
    const stored = item && { version: this.#format.version, revision: this.#revisions[id], item };
    const isShared = writeLocal(this.#unsavedKey, { ...readLocal<object>(this.#unsavedKey), [id]: stored });
    if (item) this.#unsaved.set(id, { item, isShared });
    else this.#unsaved.delete(id);
  }

  /** Takes the shared items as they stand now. Another tab, or an earlier visit, may have changed or stored them. */
  #readUnsaved(): void {
    for (const [id, { isShared }] of this.#unsaved) if (isShared) this.#unsaved.delete(id);
    for (const [id, stored] of Object.entries(readLocal<Record<string, Stored<T>>>(this.#unsavedKey) ?? {})) {
      if (this.#unsaved.has(id) || !this.#adopt(id, stored)) continue;
      this.items.set(id, stored.item);
      this.#unsaved.set(id, { item: stored.item, isShared: true });
    }
  }

  /** Where another tab has changed such an item meanwhile, both versions stay. */
  async #saveUnsaved(): Promise<void> {
    this.#readUnsaved();
    for (const [id, { item }] of [...this.#unsaved]) {
      const isSaved = await this.#write(id, (stored) => (stored?.revision === this.#revisions[id] ? item : undefined));
      if (!isSaved) {
        await this.#write(freshId(), () => item);
        notices.show({ text: 'Another tab changed this at the same time. Both versions are kept.', stays: true });
      }
      this.#setUnsaved(id, undefined);
    }
  }
}
