// The service worker, which keeps the app for offline use, and the change to a new version of it.
import { registerSW } from 'virtual:pwa-register';
import { notices } from './notices.svelte';

export function watchForUpdates(): void {
  /** Whether the next service worker to take control is of another version than this tab. */
  let isNextNewer = !!navigator.serviceWorker?.controller;
  // A new version deletes the old one's files as it takes control, so every tab reloads then.
  navigator.serviceWorker?.addEventListener('controllerchange', () => {
    if (isNextNewer) location.reload();
    isNextNewer = true;
  });
  // The library may announce one update twice. Reusing one notice keeps its button from being replaced mid-tap.
  const notice = { text: 'A new version is ready.', action: { label: 'Reload', run: () => activate() }, stays: true };
  const activate = registerSW({
    onNeedRefresh() {
      isNextNewer = true;
      notices.show(notice);
    },
    // The library's own reload would leave out a tab that is on its first visit.
    onNeedReload() {},
  });
}
