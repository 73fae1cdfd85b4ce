<!--
  Reviews the most recent finished games together, one rule set at a time. The games screen shows it at `#/games/all`.
-->
<script lang="ts">
  import QueryStatus from '../components/QueryStatus.svelte';
  import ScreenTitle from '../components/ScreenTitle.svelte';
  import SegmentedControl from '../components/SegmentedControl.svelte';
  import { GameIndex, latestRecords } from '../state/game-index.svelte';
  import { savedGames } from '../state/saved-games.svelte';
  import Review from './Review.svelte';

  const index = new GameIndex(() => savedGames.finished);
  let chosenKey: string | undefined = $state();

  /** One option for each rule set, with the name from its latest game. Sets that share a name are numbered. */
  const options = $derived.by(() => {
    const keys = [...new Set(index.games.map((game) => game.rules_key))];
    const names = keys.map((key) => index.games.find((game) => game.rules_key === key)?.summary.rules);
    return keys.map((key, position) => {
      const name = names[position];
      const earlierUses = names.slice(0, position).filter((other) => other === name).length;
      return { value: key, label: earlierUses > 0 ? `${name} (${earlierUses + 1})` : `${name}` };
    });
  });
  const key = $derived(chosenKey ?? options[0]?.value);
  const records = $derived(latestRecords(index.games.filter((game) => game.rules_key === key)));
</script>

<ScreenTitle text="Your latest games" back="games" />
<QueryStatus query={index.query} label="Reading the games" />
{#if options.length > 1}<SegmentedControl
    label="Rules"
    {options}
    bind:value={() => key, (value) => (chosenKey = value)}
  />{/if}
{#if records.length > 0}{#key key}<Review {records} />{/key}{/if}
