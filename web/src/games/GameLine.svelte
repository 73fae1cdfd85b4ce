<script lang="ts">
  import { when } from '../parts/format';
  import type { Game } from '../state/games.svelte';

  let { game }: { game: Game } = $props();
  const { scores, rules, turns, outcome } = $derived(game.summary);
</script>

<span class="grow">
  <b>{scores.map(([name, total]) => `${name}\u00a0${total ?? ''}`).join('\u00a0· ')}</b>
  <small>{when(game.started)} · {rules}{outcome ? '' : ` · turn ${turns[0]} of ${turns[1]}`}</small>
</span>
