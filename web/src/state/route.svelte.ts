// The screen, which is all in the address after the #, so that any static host serves it.
import { SvelteURLSearchParams } from 'svelte/reactivity';

class Route {
  #hash = $state(location.hash);
  readonly path = $derived((this.#hash.split('?')[0] ?? '').split('/').slice(1));
  readonly query = $derived(new SvelteURLSearchParams(this.#hash.replace(/^[^?]*/, '')));

  constructor() {
    addEventListener('hashchange', () => (this.#hash = location.hash));
  }

  go(path: string): void {
    this.#hash = location.hash = `#/${path}`;
  }

  replace(path: string): void {
    history.replaceState(null, '', (this.#hash = `#/${path}`));
  }
}

export const route = new Route();
