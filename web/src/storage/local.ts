// Small values in localStorage, whose writes take effect at once. Where it is full or turned off, they are not kept.

const keyOf = (name: string): string => `yahtzee-${name}`;

export function readLocal<T>(name: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(keyOf(name)) ?? 'null') ?? undefined;
  } catch {
    return undefined;
  }
}

/** `undefined` removes the value. Returns whether the change is stored. */
export function writeLocal(name: string, value: unknown): boolean {
  try {
    if (value === undefined) localStorage.removeItem(keyOf(name));
    else localStorage.setItem(keyOf(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
