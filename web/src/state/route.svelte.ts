// The router. The whole route is in the URL after the `#`, so any static host can serve the web app. Screens read
// `route.path`, and navigate with `route.go` and `route.replace`.
import { SvelteURLSearchParams } from 'svelte/reactivity';

// The values of `history.state`. An open dialog adds a history entry with the same URL as its screen, so that Back
// closes the dialog. A new entry from a link has no state.
/** The entry of a screen on which a dialog was opened. */
const UNDER_DIALOG = 'under a sheet';
/** The entry that a dialog has added. */
const DIALOG = 'a sheet';
/** Any other entry that has been shown. */
const SHOWN = 'shown';

class Route {
  /** Whether the user reached this URL with the browser's Back or Forward. */
  isRevisit = false;
  #entryState: unknown = history.state;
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
      // A dialog that the user has closed leaves its entry behind. Skip it, or Back would seem to do nothing.
      const hasLeftDialogEntry = this.#entryState === DIALOG && history.state === UNDER_DIALOG;
      if (hasLeftDialogEntry && !document.querySelector('dialog')) history.back();
      this.#entryState = history.state;
    });
  }

  /** Adds the history entry that lets Back close a dialog without leaving the screen. */
  pushDialogEntry(): void {
    if (history.state === DIALOG) return;
    history.replaceState(UNDER_DIALOG, '');
    this.#entryState = DIALOG;
    history.pushState(DIALOG, '');
  }

  go(path: string): void {
    if (this.#hash === `#/${path}`) return;
    this.isRevisit = false;
    this.#entryState = SHOWN;
    this.#hash = `#/${path}`;
    history.pushState(SHOWN, '', this.#hash);
  }

  replace(path: string): void {
    this.isRevisit = false;
    this.#hash = `#/${path}`;
    history.replaceState(history.state, '', this.#hash);
  }
}

export const route = new Route();
