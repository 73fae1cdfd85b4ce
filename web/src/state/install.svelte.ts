// Whether the browser will keep the games, and the installation of the app, which makes it do so.
//
// Safari deletes a site's storage after seven days of use without a visit to the site, unless the site is on the Home
// Screen. Other browsers delete storage that is not persistent when the disk is nearly full.

/** Chrome's `beforeinstallprompt` event. */
type InstallOffer = Event & { prompt(): Promise<unknown> };

class Installation {
  /** Only Apple's WebKit has `navigator.standalone`. There an installed app starts with empty storage. */
  readonly isApple = 'standalone' in navigator;
  readonly isInstalled =
    matchMedia('(display-mode: standalone)').matches || Reflect.get(navigator, 'standalone') === true;
  #isPersistent: boolean | undefined = $state();
  #hasAsked = false;
  #offer: InstallOffer | undefined;

  constructor() {
    void this.#learn(navigator.storage?.persisted?.());
    addEventListener('beforeinstallprompt', (event) => (this.#offer = event as InstallOffer));
    addEventListener('appinstalled', () => void this.#learn(navigator.storage?.persist?.()));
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
    if (!this.#hasAsked) void this.#learn(navigator.storage?.persist?.());
    this.#hasAsked = true;
  }

  /** Shows the browser's own dialog. Returns false if it has none. */
  prompt(): boolean {
    const offer = this.#offer;
    this.#offer = undefined;
    void offer?.prompt();
    return !!offer;
  }

  async #learn(isPersistent: Promise<boolean> | undefined): Promise<void> {
    this.#isPersistent = (await isPersistent?.catch(() => false)) ?? false;
  }
}

export const installation = new Installation();
