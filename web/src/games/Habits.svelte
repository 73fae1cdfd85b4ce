<!-- The latest finished games under one rule set, reviewed together. -->
<script lang="ts">
  import Pending from '../parts/Pending.svelte';
  import Segmented from '../parts/Segmented.svelte';
  import Title from '../parts/Title.svelte';
  import { GameIndex, latestRecords } from '../state/game-index.svelte';
  import { games } from '../state/games.svelte';
  import Review from './Review.svelte';

  const index = new GameIndex(() => games.finished);
  let chosen: string | undefined = $state();

  /** Each set goes by the name in its latest game. Sets that share a name are numbered. */
  const sets = $derived.by(() => {
    const keys = [...new Set(index.games.map((game) => game.rules_key))];
    const names = keys.map((key) => index.games.find((game) => game.rules_key === key)?.summary.rules);
    return keys.map((key, place) => {
      const namesakes = names.slice(0, place).filter((name) => name === names[place]).length;
      return [key, `${names[place]}${namesakes > 0 ? ` (${namesakes + 1})` : ''}`] as const;
    });
  });
  const key = $derived(chosen ?? sets[0]?.[0]);
  const records = $derived(latestRecords(index.games.filter((game) => game.rules_key === key)));
</script>

<Title text="Your latest games" back="games" />
<Pending question={index.question} label="Reading the games" />
{#if sets.length > 1}<Segmented label="Rules" options={sets} bind:value={() => key, (it) => (chosen = it)} />{/if}
{#if records.length > 0}{#key key}<Review {records} />{/key}{/if}
