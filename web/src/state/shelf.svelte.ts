// The user's data of one kind: in memory at once, in IndexedDB a moment later, and from there in every other tab.
import { type UseStore, createStore, entries, get, update } from 'idb-keyval';
import { SvelteMap } from 'svelte/reactivity';
import { forgetSolved } from '../engine/solved';
import { notices } from './notices.svelte';

/** Of what is stored. An item of another version is left as it is. */
const VERSION = 1;

interface Stored<T> {
  version: number;
  /** It is new with each write, so a tab can tell that another has written since it last read. */
  revision: string;
  item: T;
}

export const freshId = (): string =>
  [...crypto.getRandomValues(new Uint32Array(2))].map((it) => it.toString(36)).join('');

let hasWarned = false;

function warnOfStorage(): void {
  const text =
    'This browser’s storage is full or turned off. Play goes on, but save your games as files before you leave.';
  if (!hasWarned) notices.show({ text, stays: true });
  hasWarned = true;
}

export class Shelf<T> {
  readonly items = new SvelteMap<string, T>();
  readonly loaded: Promise<void>;
  /** Hears that another tab has changed an item. */
  onchange: ((id: string) => void) | undefined;
  readonly #store: UseStore;
  readonly #tabs: BroadcastChannel;
  readonly #isItem: (item: Partial<T>) => boolean;
  readonly #revisions: Record<string, string | undefined> = Object.create(null);
  /** The items that only this tab's memory holds. */
  readonly #unsaved: Record<string, T | undefined> = Object.create(null);
  #writes: Promise<void> = Promise.resolve();

  constructor(name: string, isItem: (item: Partial<T>) => boolean) {
    this.#store = createStore(`yahtzee-${name}`, name);
    this.#isItem = isItem;
    this.#tabs = new BroadcastChannel(`yahtzee-${name}`);
    this.#tabs.onmessage = ({ data }: MessageEvent<string>) => void this.#reread(data).catch(warnOfStorage);
    this.loaded = this.#load().catch(warnOfStorage);
  }

  put(id: string, item: T): void {
    this.items.set(id, item);
    this.#unsaved[id] = item;
    this.#writes = this.#writes.then(() =>
      this.#flush()
        .catch(() => forgetSolved().then(() => this.#flush()))
        .catch(warnOfStorage),
    );
  }

  async #load(): Promise<void> {
    const unread = (await entries<string, Stored<T>>(this.#store)).filter(([id, stored]) => !this.#adopt(id, stored));
    if (unread.length > 0) {
      notices.show({ text: 'Something that is stored here is damaged, or from a newer page. It is left as it is.' });
    }
  }

  async #reread(id: string): Promise<void> {
    const stored = await get<Stored<T>>(id, this.#store);
    if (!this.#unsaved[id] && this.#adopt(id, stored)) this.onchange?.(id);
  }

  #adopt(id: string, stored: Stored<T> | undefined): boolean {
    if (stored?.version !== VERSION || !stored.item || !this.#isItem(stored.item)) return false;
    this.#revisions[id] = stored.revision;
    this.items.set(id, stored.item);
    return true;
  }

  async #flush(): Promise<void> {
    for (const [id, item] of Object.entries(this.#unsaved)) {
      if (item) await this.#write(id, item);
    }
  }

  /** Where two tabs have changed one item, both versions stay. */
  async #write(id: string, item: T): Promise<void> {
    const stored = { version: VERSION, revision: freshId(), item };
    let displaced: Stored<T> | undefined;
    const swap = (old: Stored<T> | undefined): Stored<T> => {
      if (old && old.revision !== this.#revisions[id]) displaced = old;
      return stored;
    };
    await update(id, swap, this.#store);
    this.#revisions[id] = stored.revision;
    if (this.#unsaved[id] === item) this.#unsaved[id] = undefined;
    hasWarned = false;
    this.#tabs.postMessage(id);
    if (displaced) {
      this.put(freshId(), displaced.item);
      notices.show({ text: 'Another tab changed this at the same time. Both versions are kept.' });
    }
  }
}
