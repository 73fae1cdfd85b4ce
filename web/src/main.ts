import { mount } from 'svelte';
import { registerSW } from 'virtual:pwa-register';
import App from './App.svelte';
import { games } from './state/games.svelte';
import { notices, report } from './state/notices.svelte';
import { ruleSets } from './state/rule-sets.svelte';
import './style.css';

// Whatever a tap sets off, its refusal is shown.
addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  report(event.reason);
});

await Promise.all([games.loaded, ruleSets.loaded]);
mount(App, { target: document.body });

const update = registerSW({
  onNeedRefresh: () =>
    notices.show({ text: 'A new version is ready.', action: { label: 'Reload', run: () => update() }, stays: true }),
});
