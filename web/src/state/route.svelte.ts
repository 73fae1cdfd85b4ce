// The screen, which is all in the address after the #, so that any static host serves it.
import { SvelteURLSearchParams } from 'svelte/reactivity';

/** A sheet adds an entry to the history, with the address of its screen. These are the states of the two. */
const UNDER = 'under a sheet';
const OVER = 'a sheet';
/** The state of any other entry that has been shown. A new entry from a link has none. */
const SHOWN = 'shown';

class Route {
  /** Whether the address was reached by the browser's Back or Forward. */
  isRevisit = false;
  #entry: unknown = history.state;
  #hash = $state(location.hash);
  readonly path = $derived((this.#hash.split('?')[0] ?? '').split('/').slice(1));
  readonly query = $derived(new SvelteURLSearchParams(this.#hash.replace(/^[^?]*/, '')));

  constructor() {
    history.replaceState(history.state ?? SHOWN, '');
    addEventListener('hashchange', () => {
      this.isRevisit = history.state !== null;
      history.replaceState(history.state ?? SHOWN, '');
      this.#hash = location.hash;
    });
    addEventListener('popstate', () => {
      // The entry outlasts a sheet that was closed by hand, and Back must not seem to do nothing.
      if (this.#entry === OVER && history.state === UNDER && !document.querySelector('dialog')) history.back();
      this.#entry = history.state;
    });
  }

  /** Makes the browser's Back stay on this screen, so that it can close a sheet. */
  holdBack(): void {
    if (history.state === OVER) return;
    history.replaceState(UNDER, '');
    history.pushState((this.#entry = OVER), '');
  }

  go(path: string): void {
    if (this.#hash === `#/${path}`) return;
    this.isRevisit = false;
    history.pushState((this.#entry = SHOWN), '', (this.#hash = `#/${path}`));
  }

  replace(path: string): void {
    this.isRevisit = false;
    history.replaceState(history.state, '', (this.#hash = `#/${path}`));
  }
}

export const route = new Route();
