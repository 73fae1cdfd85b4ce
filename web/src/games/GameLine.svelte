<script lang="ts">
  import { when } from '../parts/format';
  import type { Game } from '../state/games.svelte';

  let { game }: { game: Game } = $props();
  const { players, rules, turns, outcome } = $derived(game.summary);
  const scores = $derived(
    players.map(({ name, total, hasLeft }) => `${name}\u00a0${total ?? ''}${hasLeft ? '\u00a0(left)' : ''}`),
  );
</script>

<span class="grow">
  <b>{scores.join('\u00a0· ')}</b>
  <small>{when(game.started)} · {rules}{outcome ? '' : ` · turn ${turns[0]} of ${turns[1]}`}</small>
</span>
