// Tracks whether the browser may delete the saved games, and offers to install the web app, which prevents that.
// `BackupPanel` reads `installation` to decide what to show.
//
// Safari deletes a site's storage after seven days of use without a visit to the site, unless the site is on the Home
// Screen. Other browsers delete storage that is not persistent when the disk is nearly full.

/** Chrome's `beforeinstallprompt` event. */
type InstallPromptEvent = Event & { prompt(): Promise<unknown> };

class Installation {
  /** Only Apple's WebKit has `navigator.standalone`. There an installed app starts with empty storage. */
  readonly isApple = 'standalone' in navigator;
  readonly isInstalled =
    matchMedia('(display-mode: standalone)').matches || Reflect.get(navigator, 'standalone') === true;
  #isPersistent: boolean | undefined = $state();
  #hasAsked = false;
  #promptEvent: InstallPromptEvent | undefined;

  constructor() {
    void this.#updatePersistence(navigator.storage?.persisted?.());
    addEventListener('beforeinstallprompt', (event) => (this.#promptEvent = event as InstallPromptEvent));
    addEventListener('appinstalled', () => void this.#updatePersistence(navigator.storage?.persist?.()));
  }

  /** Whether the browser may delete the games, and installing the app would help. */
  get isNeeded(): boolean {
    return this.#isPersistent === false && !this.isInstalled;
  }

  /** Whether this is an installed app that does not share the browser's storage. */
  get hasOwnStorage(): boolean {
    return this.isApple && this.isInstalled;
  }

  /** Firefox shows the user a prompt, so call this only when there is something to lose. */
  askForPersistence(): void {
    if (!this.#hasAsked) void this.#updatePersistence(navigator.storage?.persist?.());
    this.#hasAsked = true;
  }

  /** Shows the browser's own installation dialog. Returns false if the browser has none. */
  prompt(): boolean {
    const promptEvent = this.#promptEvent;
    this.#promptEvent = undefined;
    void promptEvent?.prompt();
    return !!promptEvent;
  }

  async #updatePersistence(isPersistent: Promise<boolean> | undefined): Promise<void> {
    this.#isPersistent = (await isPersistent?.catch(() => false)) ?? false;
  }
}

export const installation = new Installation();
