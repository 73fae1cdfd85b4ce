<!--
  The games screen. It shows the list at `#/games`, one game's review at `#/games/ID`, and the review of the recent
  games at `#/games/all`.
-->
<script lang="ts">
  import { route } from '../state/route.svelte';
  import { savedGames } from '../state/saved-games.svelte';
  import GameList from './GameList.svelte';
  import GameReview from './GameReview.svelte';
  import Habits from './Habits.svelte';

  const id = $derived(route.path[1] ?? '');
  const game = $derived(savedGames.items.get(id));
</script>

<div class="screen">
  {#if id === 'all' && savedGames.finished.length > 0}
    <Habits />
  {:else if game && !game.isDeleted}
    <GameReview {id} {game} />
  {:else}
    <GameList />
  {/if}
</div>
