<!-- The latest finished games under one rule set, reviewed together. -->
<script lang="ts">
  import Segmented from '../parts/Segmented.svelte';
  import Title from '../parts/Title.svelte';
  import { games } from '../state/games.svelte';
  import Review from './Review.svelte';

  const names = $derived([...new Set(games.finished.map(([, game]) => game.summary.rules))]);
  let rules = $derived(names[0]);
</script>

<Title text="Your latest games" back="games" />
{#if names.length > 1}
  <Segmented label="Rules" options={names.map((name) => [name, name] as const)} bind:value={rules} />
{/if}
{#key rules}<Review records={games.recent(({ summary }) => !!summary.outcome && summary.rules === rules)} />{/key}
