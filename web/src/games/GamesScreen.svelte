<script lang="ts">
  import Title from '../parts/Title.svelte';
  import { games } from '../state/games.svelte';
  import { route } from '../state/route.svelte';
  import GameList from './GameList.svelte';
  import GameReview from './GameReview.svelte';
  import Review from './Review.svelte';

  const id = $derived(route.path[1] ?? '');
  const game = $derived(games.items.get(id));
</script>

<div class="page">
  {#if id === 'all' && games.listed.length > 0}
    <Title text="Your latest games" back="games" />
    <Review records={games.recent(() => true)} />
  {:else if game}
    <GameReview {id} {game} />
  {:else}
    <GameList />
  {/if}
</div>
