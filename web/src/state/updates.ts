// Registers the service worker, which caches the web app for offline use. When a new version is ready, a notice offers
// to reload. `main.ts` calls `watchForUpdates` once.
import { registerSW } from 'virtual:pwa-register';
import { notices } from './notices.svelte';

export function watchForUpdates(): void {
  /** Whether the next service worker to take control has a different version from this tab. */
  let isNextNewer = !!navigator.serviceWorker?.controller;
  // A new version deletes the old one's files as it takes control, so every tab reloads then.
  navigator.serviceWorker?.addEventListener('controllerchange', () => {
    if (isNextNewer) location.reload();
    isNextNewer = true;
  });
  // The library may announce one update twice. Reusing one notice keeps its button from being replaced mid-tap.
  const notice = {
    text: 'A new version is ready.',
    action: { label: 'Reload', run: () => activate() },
    staysOpen: true,
  };
  const activate = registerSW({
    onNeedRefresh() {
      isNextNewer = true;
      notices.show(notice);
    },
    // The listener above reloads instead, because the library would skip a tab that is on its first visit.
    onNeedReload() {},
  });
}
