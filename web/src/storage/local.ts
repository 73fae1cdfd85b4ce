// Reads and writes small JSON values in localStorage, where a write takes effect at once. Neither `readLocal` nor
// `writeLocal` throws: if the storage is full or turned off, the value is not kept.

const storageKey = (name: string): string => `yahtzee-${name}`;

export function readLocal<T>(name: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(storageKey(name)) ?? 'null') ?? undefined;
  } catch {
    return undefined;
  }
}

/** `undefined` removes the value. Returns whether the change is stored. */
export function writeLocal(name: string, value: unknown): boolean {
  try {
    if (value === undefined) localStorage.removeItem(storageKey(name));
    else localStorage.setItem(storageKey(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
