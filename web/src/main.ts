import { mount } from 'svelte';
import App from './App.svelte';
import { backup } from './state/backup.svelte';
import { games } from './state/games.svelte';
import { installation } from './state/install.svelte';
import { notices, report } from './state/notices.svelte';
import { ruleSets } from './state/rule-sets.svelte';
import { watchForUpdates } from './state/updates';
import './style.css';

// Whatever a tap sets off, its refusal is shown.
addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  report(event.reason);
});

await Promise.all([games.loaded, ruleSets.loaded]);
mount(App, { target: document.body });
watchForUpdates();

if (installation.hasOwnStorage && backup.isEmpty) {
  const action = { label: 'Paste my games', run: () => backup.paste() };
  notices.show({ text: 'Did you play in the browser before?', action, stays: true });
}
