<script lang="ts">
  import { when } from '../parts/format';
  import type { Game } from '../state/games.svelte';

  let { game }: { game: Game } = $props();
  const { scores, rules, turns, outcome } = $derived(game.summary);
</script>

<span class="grow">
  <b>{scores.map(([name, total]) => `${name} ${total ?? ''}`).join(' · ')}</b>
  <small>{when(game.started)} · {rules}{outcome ? '' : ` · turn ${turns[0]} of ${turns[1]}`}</small>
</span>
