<!--
  The root component, which `main.ts` mounts. It shows the screen that the URL names, the navigation bar and the
  notices.
-->
<script lang="ts">
  import Icon from './components/Icon.svelte';
  import Notices from './components/Notices.svelte';
  import GamesScreen from './games/GamesScreen.svelte';
  import LearnScreen from './learn/LearnScreen.svelte';
  import PlayScreen from './play/PlayScreen.svelte';
  import RulesScreen from './rules/RulesScreen.svelte';
  import { route } from './state/route.svelte';
  import { capitalize } from './util/format';

  const SCREENS = { play: PlayScreen, games: GamesScreen, learn: LearnScreen, rules: RulesScreen };
  const SCREEN_NAMES = ['play', 'games', 'learn', 'rules'] as const;
  const current = $derived(SCREEN_NAMES.find((name) => name === route.path[0]) ?? 'play');
  const Screen = $derived(SCREENS[current]);
</script>

<svelte:head><title>{capitalize(current)} · Yahtzee coach</title></svelte:head>

<div class="app">
  <!-- Each path gets a new screen, except that the play screen stays mounted from game to game. -->
  {#key current === 'play' || route.path.join()}
    <main><Screen /></main>
  {/key}
  <nav class="no-print" aria-label="Main">
    {#each SCREEN_NAMES as name (name)}
      <a href="#/{name}" aria-current={name === current ? 'page' : undefined}><Icon {name} />{capitalize(name)}</a>
    {/each}
  </nav>
</div>
<Notices />

<style>
  @media screen {
    .app {
      display: flex;
      flex-direction: column;
      height: 100dvh;
      padding: env(safe-area-inset-top) env(safe-area-inset-right) 0 env(safe-area-inset-left);
    }

    main {
      position: relative;
      flex: 1;
      overflow-y: auto;
    }
  }

  nav {
    display: flex;
    justify-content: center;
    padding-bottom: env(safe-area-inset-bottom);
    border-top: 1px solid var(--border);
    background: var(--surface);
  }

  a {
    display: flex;
    flex: 0 1 140px;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    min-height: 48px;
    color: var(--text-muted);
    font-size: 0.75rem;
    outline-offset: -3px;
  }

  a[aria-current] {
    color: var(--accent);
    font-weight: 700;
  }

  @media (max-height: 639px) {
    a {
      min-height: var(--tap-size);
    }
  }

  /* A phone in landscape. */
  @media screen and (max-height: 480px) and (min-width: 560px) {
    .app {
      flex-direction: row-reverse;
    }

    nav {
      flex-direction: column;
      width: 52px;
      border-top: 0;
    }
  }

  @media (min-width: 760px) and (min-height: 481px) {
    nav {
      order: -1;
      border-top: 0;
      border-bottom: 1px solid var(--border);
    }

    a {
      flex-direction: row;
      gap: 8px;
      font-size: 1rem;
    }

    a[aria-current] {
      box-shadow: inset 0 -3px var(--accent);
    }
  }
</style>
