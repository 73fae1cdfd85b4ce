<script lang="ts">
  import { games } from '../state/games.svelte';
  import { route } from '../state/route.svelte';
  import GameList from './GameList.svelte';
  import GameReview from './GameReview.svelte';
  import Habits from './Habits.svelte';

  const id = $derived(route.path[1] ?? '');
  const game = $derived(games.items.get(id));
</script>

<div class="page">
  {#if id === 'all' && games.finished.length > 0}
    <Habits />
  {:else if game && !game.isDeleted}
    <GameReview {id} {game} />
  {:else}
    <GameList />
  {/if}
</div>
