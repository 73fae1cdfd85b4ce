<!-- A two-line summary of a saved game: its players and totals, and its date and rules. Lists and reviews show it. -->
<script lang="ts">
  import type { SavedGame } from '../state/saved-games.svelte';
  import { formatDateTime } from '../util/format';

  let { game }: { game: SavedGame } = $props();
  const { players, rules, turns, outcome } = $derived(game.summary);
  const scores = $derived(
    players.map(({ name, total, hasLeft }) => `${name}\u00a0${total ?? ''}${hasLeft ? '\u00a0(left)' : ''}`),
  );
</script>

<span class="grow">
  <b>{scores.join('\u00a0· ')}</b>
  <small>{formatDateTime(game.started)} · {rules}{outcome ? '' : ` · turn ${turns[0]} of ${turns[1]}`}</small>
</span>
