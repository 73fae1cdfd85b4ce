// The entry point of the web app, which `index.html` loads. It reads the saved games and rule sets, mounts `App`, and
// registers the service worker.
import { mount } from 'svelte';
import App from './App.svelte';
import { backup } from './state/backup.svelte';
import { installation } from './state/install.svelte';
import { notices, showError } from './state/notices.svelte';
import { ruleSets } from './state/rule-sets.svelte';
import { savedGames } from './state/saved-games.svelte';
import { watchForUpdates } from './state/updates';
import './style.css';

// Event handlers do not catch their own errors. This shows each one as a notice.
addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  showError(event.reason);
});

await Promise.all([savedGames.loaded, ruleSets.loaded]);
mount(App, { target: document.body });
watchForUpdates();

if (installation.hasOwnStorage && backup.isEmpty) {
  const action = { label: 'Paste my games', run: () => backup.paste() };
  notices.show({ text: 'Did you play in the browser before?', action, staysOpen: true });
}
